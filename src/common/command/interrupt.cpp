#include "common/command/interrupt.hpp"

#include <atomic>
#include <csignal>
#include <ctime>
#include <tuple>

#include "common/core/descriptor.hpp"

namespace quintet::cli {
namespace {

std::atomic<int> first_signal = 0;
std::atomic<std::time_t> first_signal_time = 0;

void end_with_message(int number) {
  std::ignore = write_all(STDERR_FILENO, "error: interrupted\n");
  end_by_signal(number);
}

void on_interrupt(int number) {
  const std::time_t now = std::time(nullptr);
  if (first_signal == 0) {
    first_signal_time = now;
    first_signal = number;
  } else if (now - first_signal_time > 1) {  // `timeout` sends its one signal twice.
    end_by_signal(number);
  }
}

}  // namespace

void end_by_signal(int number) {
  std::signal(number, SIG_DFL);
  std::raise(number);
}

void announce_interrupts() {
  if (std::signal(SIGINT, end_with_message) == SIG_IGN) std::signal(SIGINT, SIG_IGN);
}

void catch_interrupts() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action{};
    sigaction(number, nullptr, &action);
    if (number == SIGHUP && action.sa_handler == SIG_IGN) continue;  // Under nohup.
    action = {};
    action.sa_handler = on_interrupt;  // With no SA_RESTART, a waiting read wakes up.
    sigaction(number, &action, nullptr);
  }
}

int interrupting_signal() { return first_signal.load(std::memory_order_relaxed); }

}  // namespace quintet::cli
