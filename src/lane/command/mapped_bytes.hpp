#pragma once

#include <csignal>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "common/command/input_file.hpp"

namespace quintet::cli {

/// A stretch of a regular file, read in place from the system's cache. That spares a copy which
/// takes as long as the scan itself. Requires: a `MappingGuard` exists while the bytes are read.
class MappedBytes {
 public:
  /// Maps `count` bytes from `offset`, or fewer where the file ends.
  MappedBytes(const InputFile& file, std::uint64_t offset, std::size_t count);
  MappedBytes(const MappedBytes&) = delete;
  MappedBytes& operator=(const MappedBytes&) = delete;
  ~MappedBytes();

  /// Not every file system can map its files.
  [[nodiscard]] bool has_failed() const { return has_failed_; }
  [[nodiscard]] std::string_view view() const { return bytes_; }

 private:
  std::string_view pages_;
  std::string_view bytes_;
  bool has_failed_ = false;
};

/// The system reports a mapped file that is cut short, or a failing disk, by SIGBUS. While this
/// exists, that ends the program as any other failed read does: with a message and exit code 2.
class MappingGuard {
 public:
  MappingGuard();
  MappingGuard(const MappingGuard&) = delete;
  MappingGuard& operator=(const MappingGuard&) = delete;
  ~MappingGuard();

 private:
  struct sigaction previous_{};
};

}  // namespace quintet::cli
