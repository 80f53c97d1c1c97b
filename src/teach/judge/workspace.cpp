#include "teach/judge/workspace.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <cstdlib>
#include <cstring>

#include "common/core/descriptor.hpp"
#include "common/text/encoding.hpp"
#include "quintet/error.hpp"

namespace quintet::cli::judge {

Workspace::Workspace() {
  const char* const chosen = std::getenv("TMPDIR");
  const std::string parent = chosen != nullptr && *chosen != '\0' ? chosen : "/tmp";
  std::string pattern = std::filesystem::absolute(parent) / "quintet-judge-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) {
    throw IoError(fmt::format("cannot make a folder in {}: {}; set TMPDIR to another place",
                              notation::quote(parent), std::strerror(errno)));
  }
  path_ = pattern;
}

Workspace::~Workspace() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string Workspace::write(std::string_view name, std::string_view content) const {
  std::string file = path_ / name;
  const Descriptor descriptor(open(file.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600));
  if (!descriptor || !write_all(descriptor.get(), content)) {
    throw IoError(fmt::format("cannot write {}: {}", notation::quote(file), std::strerror(errno)));
  }
  return file;
}

}  // namespace quintet::cli::judge
