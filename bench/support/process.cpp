#include "support/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>

#include "common/core/stopwatch.hpp"
#include "support/report.hpp"

namespace quintet::bench {

std::string command_path() {
  return std::filesystem::canonical("/proc/self/exe").parent_path().parent_path() / "bin/quintet";
}

std::filesystem::path scratch_path(const std::string& name) {
  return std::filesystem::canonical("/proc/self/exe").parent_path() / name;
}

ProcessCost run_process(const std::vector<std::string>& arguments) {
  std::vector<char*> argv;
  argv.reserve(arguments.size() + 1);
  for (const std::string& argument : arguments) argv.push_back(const_cast<char*>(argument.c_str()));
  argv.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  const Stopwatch watch;
  pid_t child = 0;
  int status = -1;
  rusage usage{};
  if (posix_spawnp(&child, argv[0], &actions, nullptr, argv.data(), environ) == 0) {
    wait4(child, &status, 0, &usage);
  }
  const double seconds = watch.seconds();
  posix_spawn_file_actions_destroy(&actions);
  require(status == 0, arguments[0] + " runs and succeeds");
  return {seconds, static_cast<std::uint64_t>(usage.ru_maxrss) * 1024};
}

}  // namespace quintet::bench
