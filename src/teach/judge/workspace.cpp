#include "teach/judge/workspace.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <cstdlib>
#include <cstring>

#include "common/core/descriptor.hpp"
#include "common/text/encoding.hpp"
#include "quintet/error.hpp"

namespace quintet::cli::judge {

namespace {

std::filesystem::path temporary_folder() {
  const char* const chosen = std::getenv("TMPDIR");
  return std::filesystem::absolute(chosen != nullptr && *chosen != '\0' ? chosen : "/tmp")
      .lexically_normal();
}

void fill_file(const Descriptor& file, const std::string& path, std::string_view content) {
  if (!file || !write_all(file.get(), content)) {
    throw IoError(fmt::format("cannot write {}: {}", notation::quote(path), std::strerror(errno)));
  }
}

}  // namespace

Workspace::Workspace() {
  const std::string parent = temporary_folder();
  std::string pattern = temporary_folder() / "quintet-judge-XXXXXX";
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

void Workspace::write(std::string_view name, std::string_view content) const {
  const std::string path = path_ / name;
  fill_file(Descriptor(open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600)), path,
            content);
}

std::string save_for_the_user(std::string_view stem, std::string_view content) {
  constexpr std::string_view kExtension = ".txt";
  std::string path = temporary_folder() / fmt::format("{}-XXXXXX{}", stem, kExtension);
  const Descriptor file(mkstemps(path.data(), kExtension.size()));
  fill_file(file, path, content);
  return path;
}

}  // namespace quintet::cli::judge
