#pragma once

#include <sys/types.h>

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "common/core/descriptor.hpp"

namespace quintet::cli::judge {

/// How to start a program. No shell sees any of it.
struct Launch {
  std::vector<std::string> words;
  std::vector<std::pair<std::string, std::string>> environment{};
  /// It is a driver: its input is descriptor 3 and its output descriptor 4, where a solution's
  /// prints cannot reach. The first line of output says that it has started.
  bool is_driver = false;
  std::uint64_t stack_bytes = 0;  ///< 0 leaves the limit as it is.
  std::string if_missing{};       ///< What the user should do if it cannot be started.
};

/// A running program. No process of it outlives this object, nor Quintet if that is killed: a
/// keeper process in between adopts all that the program forks, and ends them.
class Child {
 public:
  struct Ending {
    int status = 0;  ///< As `waitpid` gives it.
    std::uint64_t peak_bytes = 0;
  };

  /// Throws: IoError if the program cannot be started.
  explicit Child(const Launch& launch);
  ~Child();
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;

  [[nodiscard]] pid_t keeper() const { return keeper_; }

  /// Requires: `ended` is readable.
  [[nodiscard]] Ending ending() const;

  // Our ends of its pipes. None blocks.
  Descriptor input;
  Descriptor output;
  Descriptor messages;
  Descriptor ended;  ///< Readable once the program and all its processes have gone.

 private:
  void stop();

  pid_t keeper_ = 0;
};

}  // namespace quintet::cli::judge
