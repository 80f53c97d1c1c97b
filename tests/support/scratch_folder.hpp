#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace quintet::test {

std::string read_file(const std::filesystem::path& path);

/// A new folder that is removed with all it holds.
class ScratchFolder {
 public:
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::string operator/(std::string_view name) const { return path_ / name; }

  /// Writes a file here and returns its path.
  std::string write(std::string_view name, std::string_view content) const;

  /// How many files and folders are here, hidden ones too.
  [[nodiscard]] std::size_t entries() const;

 private:
  std::filesystem::path path_;
};

}  // namespace quintet::test
