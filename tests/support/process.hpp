#pragma once

#include <sys/types.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/core/stopwatch.hpp"
#include "scratch_folder.hpp"

// The one way in which tests and benchmarks run a program.

namespace quintet::test {

struct Finished {
  int exit = 0;  ///< 128 + N after death by signal N.
  std::string out;
  std::string err;
  double seconds = 0;
  /// Never less than the caller's own peak, which Linux carries over.
  std::uint64_t peak_bytes = 0;
};

/// A running program. It is killed if it outlives this.
class Process {
 public:
  struct DiscardOutput {};

  /// Keeps its output in files. `environment` holds NAME=VALUE entries to add.
  explicit Process(const std::vector<std::string>& command, const std::string& input = "",
                   const std::vector<std::string>& environment = {});
  /// Makes no file, which would add to the time of a short run.
  Process(const std::vector<std::string>& command, DiscardOutput);
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  [[nodiscard]] pid_t id() const { return id_; }
  [[nodiscard]] bool is_running() const;
  void send_signal(int number) const;
  Finished wait();

 private:
  /// `streams` are the paths of its standard input, output and error. Those left out are ours.
  void start(std::vector<std::string> words, const std::vector<std::string>& streams);

  std::optional<ScratchFolder> folder_;
  Stopwatch watch_;
  pid_t id_ = 0;
};

}  // namespace quintet::test
