#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace quintet::cli {

/// A folder under TMPDIR that is removed with all it holds.
class TemporaryFolder {
 public:
  /// Throws: IoError.
  TemporaryFolder();
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  /// Writes a file here, and returns its path. Throws: IoError.
  [[nodiscard]] std::filesystem::path write(const std::filesystem::path& name,
                                            std::string_view bytes) const;

 private:
  std::filesystem::path path_;
};

/// The way from the name that the user gave to the file that is read. GDAL needs a file with a name
/// in which it can seek, so a pipe's bytes, decoded text and some archives' members are copied.
struct RasterSource {
  struct Copy {
    std::shared_ptr<const TemporaryFolder> folder;
    std::string path;
    std::string original;  ///< What messages call it.
  };

  std::string given;
  std::string opened = given;
  std::vector<Copy> copies{};
  bool piped = false;
  std::filesystem::path copied_file{};  ///< The user's file that the copies come from, if any.

  /// The user's own files, where the opened raster is read from `files`.
  [[nodiscard]] std::vector<std::filesystem::path> originals_of(
      const std::vector<std::filesystem::path>& files) const;

  /// `message` with the user's names in place of the copies'.
  [[nodiscard]] std::string reworded(std::string_view message) const;

  /// A sentence to end an error with, if a pipe may be its cause; else "".
  [[nodiscard]] std::string pipe_hint() const;

  /// Throws the exception that is being handled, reworded if it is about input.
  [[noreturn]] void rethrow() const;
};

}  // namespace quintet::cli
