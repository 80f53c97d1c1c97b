#pragma once

#include <sys/mman.h>

#include <string>
#include <string_view>

#include "common/core/descriptor.hpp"
#include "target.hpp"

namespace quintet::fuzz {

/// For readers that take a path.
class MemoryFile {
 public:
  explicit MemoryFile(std::string_view bytes) : file_(memfd_create("input", MFD_CLOEXEC)) {
    require(write_all(file_.get(), bytes));
  }

  [[nodiscard]] std::string path() const { return "/proc/self/fd/" + std::to_string(file_.get()); }

 private:
  Descriptor file_;
};

}  // namespace quintet::fuzz
