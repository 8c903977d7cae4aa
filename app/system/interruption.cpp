#include "app/system/interruption.hpp"

#include <chrono>
#include <csignal>
#include <thread>

namespace isomarch {
namespace {

std::atomic<bool> interrupted = false;
std::atomic<bool> has_work = false;
std::atomic<int> first_signal = 0;

void wait_for_signals(sigset_t signals) {
  using namespace std::chrono_literals;
  int number = 0;
  sigwait(&signals, &number);
  first_signal = number;
  interrupted = true;
  std::thread([] {
    std::this_thread::sleep_for(1s);
    if (!has_work) die_of_interruption();
  }).detach();
  // Wrappers such as `timeout` pass one signal on twice.
  const auto earliest_repeat = std::chrono::steady_clock::now() + 500ms;
  while (sigwait(&signals, &number) == 0) {
    if (number == SIGINT && std::chrono::steady_clock::now() > earliest_repeat) die_of_interruption();
  }
}

}  // namespace

void survive_failed_writes() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

// A thread waits for the signals, because the compilers inside drivers replace handlers with their own.
const std::atomic<bool>& catch_interruptions() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  struct sigaction hang_up {};
  sigaction(SIGHUP, nullptr, &hang_up);
  if (hang_up.sa_handler != SIG_IGN) sigaddset(&signals, SIGHUP);  // As it is under `nohup`.
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  std::thread(wait_for_signals, signals).detach();
  return interrupted;
}

void have_work_to_save() { has_work = true; }

void die_of_interruption() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, first_signal);
  std::signal(first_signal, SIG_DFL);
  pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
  std::raise(first_signal);
  std::_Exit(128 + first_signal);  // The first process of a container ignores even that.
}

}  // namespace isomarch
