#include "terrain/command/raster_source.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <ranges>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "common/command/console.hpp"
#include "common/core/descriptor.hpp"
#include "common/text/text.hpp"
#include "quintet/error.hpp"

namespace quintet::cli {
namespace {

[[noreturn]] void fail_to_copy_input() {
  throw IoError(fmt::format("cannot keep a temporary copy of the grid (TMPDIR chooses where): {}",
                            std::generic_category().message(errno)));
}

}  // namespace

TemporaryFolder::TemporaryFolder() {
  std::error_code ignored;
  // A container with a read-only root still has /dev/shm.
  for (const std::filesystem::path& place :
       {std::filesystem::temp_directory_path(ignored), std::filesystem::path("/dev/shm")}) {
    std::string folder = place / "quintet-XXXXXX";
    if (place.empty() || mkdtemp(folder.data()) == nullptr) continue;
    path_ = folder;
    return;
  }
  fail_to_copy_input();
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path TemporaryFolder::write(const std::filesystem::path& name,
                                             std::string_view bytes) const {
  std::filesystem::path path = path_ / name;
  const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
  if (!file || !write_all(file.get(), bytes)) fail_to_copy_input();
  return path;
}

std::vector<std::filesystem::path> RasterSource::originals_of(
    const std::vector<std::filesystem::path>& files) const {
  std::vector<std::filesystem::path> originals;
  if (!copied_file.empty()) originals.push_back(copied_file);
  for (const std::filesystem::path& file : files) {
    const auto holds_it = [&](const Copy& copy) {
      return file.parent_path() == copy.folder->path();
    };
    if (std::ranges::none_of(copies, holds_it)) {
      originals.push_back(file);
    } else if (std::filesystem::is_symlink(file) && !copied_file.empty() && copies.size() == 1) {
      originals.push_back(std::filesystem::read_symlink(file));
    }
  }
  return originals;
}

std::string RasterSource::reworded(std::string_view message) const {
  std::string text(message);
  for (const auto& copy : std::views::reverse(copies)) {
    notation::replace_each(text, copy.path, copy.original);
    notation::replace_each(text, copy.folder->path().string() + '/', "");
  }
  if (!given.empty()) notation::replace_each(text, given, printable(given));
  return text;
}

std::string RasterSource::pipe_hint() const {
  if (!piped || copies.size() != 1) return "";
  return ". Some formats need their file's name or the files beside it, which do not come through "
         "a pipe; name the file itself";
}

void RasterSource::rethrow() const {
  try {
    throw;
  } catch (const InputError& error) {
    throw InputError(reworded(error.what()));
  } catch (const IoError& error) {
    throw IoError(reworded(error.what()) + pipe_hint());
  } catch (const LimitError& error) {
    throw LimitError(reworded(error.what()));
  }
}

}  // namespace quintet::cli
