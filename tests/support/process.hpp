#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

#include "support/files.hpp"

namespace quintet::test {

struct Finished {
  int exit = 0;  ///< 128 + N after death by signal N.
  std::string out;
  std::string err;
};

/// A program that runs with its output kept in files. It is killed if it outlives this.
class Process {
 public:
  /// `environment` holds NAME=VALUE entries to add.
  explicit Process(const std::vector<std::string>& command, const std::string& input = "",
                   const std::vector<std::string>& environment = {});
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  [[nodiscard]] pid_t id() const { return id_; }
  [[nodiscard]] bool is_running() const;
  void send_signal(int number) const;
  Finished wait();

 private:
  ScratchFolder streams_;
  pid_t id_ = 0;
};

}  // namespace quintet::test
