#include "app/system/large_stack.hpp"

#include <pthread.h>

#include <future>
#include <system_error>

namespace isomarch {

void with_large_stack(size_t bytes, const std::function<void()>& work) {
  std::packaged_task<void()> task(work);
  const auto run = [](void* argument) -> void* {
    (*static_cast<std::packaged_task<void()>*>(argument))();
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, bytes);
  pthread_t thread{};
  const int error = pthread_create(&thread, &attributes, run, &task);
  pthread_attr_destroy(&attributes);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start a thread");
  pthread_join(thread, nullptr);
  task.get_future().get();
}

}  // namespace isomarch
