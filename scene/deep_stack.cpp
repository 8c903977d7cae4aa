#include "scene/deep_stack.hpp"

#include "scene/limits.hpp"

#include <pthread.h>

#include <future>
#include <system_error>

namespace isomarch {

void with_deep_stack(const std::function<void()>& work) {
  constexpr size_t bytes_per_level = 16'384;  // Only address space, until it is used.
  std::packaged_task<void()> task(work);
  const auto run = [](void* argument) -> void* {
    (*static_cast<std::packaged_task<void()>*>(argument))();
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, bytes_per_level * limits::node_nesting);
  pthread_t thread{};
  const int error = pthread_create(&thread, &attributes, run, &task);
  pthread_attr_destroy(&attributes);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start a thread");
  pthread_join(thread, nullptr);
  task.get_future().get();
}

}  // namespace isomarch
