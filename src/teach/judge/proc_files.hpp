// Reading Linux's /proc. Nothing here allocates, so a process may use it straight after `fork`.

#pragma once

#include <dirent.h>
#include <sys/types.h>

#include <array>
#include <cstdint>
#include <string_view>

#include "common/core/descriptor.hpp"

namespace quintet::cli::judge {

/// A short file about one process, such as "status". It is empty once the process has gone.
class ProcessFile {
 public:
  ProcessFile(pid_t process, std::string_view name);

  /// 0 if the label is not there.
  [[nodiscard]] std::uint64_t number_after(std::string_view label) const;

 private:
  std::array<char, 8192> text_{};
};

/// 0 once the process has gone.
pid_t parent_of(pid_t process);

/// The numbers that name the entries of a folder, such as the processes in /proc.
class NumberedEntries {
 public:
  explicit NumberedEntries(const char* folder);

  /// 0 after the last.
  int next();

  [[nodiscard]] int descriptor() const { return folder_.get(); }

 private:
  Descriptor folder_;
  alignas(dirent64) std::array<char, 8192> entries_;
  ssize_t filled_ = 0;
  ssize_t position_ = 0;
};

}  // namespace quintet::cli::judge
