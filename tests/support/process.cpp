#include "process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <stdexcept>
#include <utility>

namespace quintet::test {

Process::Process(const std::vector<std::string>& command, const std::string& input,
                 const std::vector<std::string>& environment) {
  std::vector<std::string> words = command;
  if (!environment.empty()) {
    words.insert(words.begin(), environment.begin(), environment.end());
    words.insert(words.begin(), "env");
  }
  folder_.emplace();
  start(words, {folder_->write("in", input), folder_->write("out", ""), folder_->write("err", "")});
}

Process::Process(const std::vector<std::string>& command, DiscardOutput) {
  start(command, {"/dev/null", "/dev/null"});
}

void Process::start(std::vector<std::string> words, const std::vector<std::string>& streams) {
  std::vector<char*> argv;
  argv.reserve(words.size() + 1);
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int i = 0; i < std::ssize(streams); ++i) {
    posix_spawn_file_actions_addopen(&actions, i, streams[i].c_str(), i == 0 ? O_RDONLY : O_WRONLY,
                                     0);
  }
  // A shell starts background jobs with Ctrl-C ignored, and children would inherit that.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t all;
  sigfillset(&all);
  posix_spawnattr_setsigdefault(&attributes, &all);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
  watch_ = {};
  const int error = posix_spawnp(&id_, argv[0], &actions, &attributes, argv.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::runtime_error("cannot start " + words[0]);
}

Process::~Process() {
  if (id_ == 0) return;
  send_signal(SIGKILL);
  waitpid(id_, nullptr, 0);
}

bool Process::is_running() const {
  siginfo_t info{};
  return id_ != 0 && waitid(P_PID, id_, &info, WEXITED | WNOHANG | WNOWAIT) == 0 &&
         info.si_pid == 0;
}

void Process::send_signal(int number) const {
  if (id_ != 0) kill(id_, number);
}

Finished Process::wait() {
  int status = 0;
  rusage usage{};
  wait4(std::exchange(id_, 0), &status, 0, &usage);
  const double seconds = watch_.seconds();
  return {WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status),
          folder_ ? read_file(*folder_ / "out") : "", folder_ ? read_file(*folder_ / "err") : "",
          seconds, static_cast<std::uint64_t>(usage.ru_maxrss) * 1024};
}

}  // namespace quintet::test
