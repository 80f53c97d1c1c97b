#include "common/core/staged_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <linux/magic.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "common/core/descriptor.hpp"
#include "quintet/error.hpp"

namespace quintet {

namespace fs = std::filesystem;

fs::path link_target(const fs::path& path) {
  constexpr int kMostLinks = 40;  // As the kernel allows.
  fs::path target = path;
  std::error_code ignored;
  for (int links = 0; fs::is_symlink(target, ignored); ++links) {
    if (links == kMostLinks) {
      throw IoError(fmt::format("cannot write '{}': {}", path.string(),
                                std::generic_category().message(ELOOP)));
    }
    // Such a link names whatever file the shell has opened, which may be a log to append to.
    struct statfs system{};
    if (statfs((target.parent_path() / ".").c_str(), &system) == 0 &&
        system.f_type == PROC_SUPER_MAGIC) {
      throw InputError(fmt::format("cannot write '{}': it is an open stream, not a regular file",
                                   path.string()));
    }
    target = target.parent_path() / fs::read_symlink(target);
  }
  return target;
}

// Renaming onto a link would replace the link and leave the user's file stale.
StagedFile::StagedFile(const fs::path& destination, Overwrite overwrite)
    : destination_(link_target(destination)), overwrite_(overwrite) {
  require_replaceable(destination_);
  std::string folder = (destination_.parent_path() / ".quintet-partial-XXXXXX").string();
  if (mkdtemp(folder.data()) == nullptr) fail(errno);
  folder_ = folder;
}

StagedFile::~StagedFile() {
  if (descriptor_ >= 0) close(descriptor_);
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

void StagedFile::append(std::string_view bytes) {
  if (descriptor_ < 0) descriptor_ = open(path().c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
  if (descriptor_ < 0 || !write_all(descriptor_, bytes)) fail(errno);
}

void StagedFile::prepare() {
  if (!prepared_.empty()) return;
  if (descriptor_ >= 0 && close(std::exchange(descriptor_, -1)) != 0) fail(errno);
  std::vector<fs::path> files(fs::directory_iterator(folder_), {});
  if (std::erase(files, path()) == 0) fail(ENOENT);
  files.push_back(path());  // Last, so that whoever sees it finds its companions too.

  const fs::path target_folder = destination_.parent_path();
  for (const fs::path& file : files) {
    const fs::path target = target_folder / file.filename();
    require_replaceable(target);
    const Descriptor written(open(file.c_str(), O_RDONLY | O_CLOEXEC));
    if (!written || fsync(written.get()) != 0) fail(errno);
    // A private file stays private. Where this fails, the file system has no permissions.
    std::error_code ignored;
    if (const fs::file_status old = fs::status(target, ignored); fs::exists(old)) {
      fs::permissions(file, old.permissions() & fs::perms::all, ignored);
    }
  }
  prepared_ = std::move(files);
}

void StagedFile::commit() {
  prepare();
  for (const fs::path& file : prepared_) {
    if (rename(file.c_str(), (destination_.parent_path() / file.filename()).c_str()) != 0)
      fail(errno);
  }
}

void StagedFile::require_replaceable(const fs::path& target) const {
  if (!target.has_filename()) {
    throw InputError(fmt::format("'{}' is no name for a file to write", target.string()));
  }
  std::error_code ignored;
  const fs::file_status status = fs::status(target, ignored);
  if (!fs::exists(fs::symlink_status(target, ignored))) return;
  if (fs::exists(status) && !fs::is_regular_file(status)) {
    throw InputError(fmt::format("cannot write '{}': it is not a regular file", target.string()));
  }
  if (overwrite_ == Overwrite::no) {
    throw InputError(fmt::format("'{}' exists; add --overwrite to replace it", target.string()));
  }
}

void StagedFile::fail(int error_number) const {
  throw IoError(fmt::format("cannot write '{}': {}", destination_.string(),
                            std::generic_category().message(error_number)));
}

}  // namespace quintet
