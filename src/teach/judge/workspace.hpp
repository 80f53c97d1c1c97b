#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace quintet::cli::judge {

/// A private temporary folder, removed with all that it holds.
class Workspace {
 public:
  /// Throws: IoError.
  Workspace();
  ~Workspace();
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  /// Returns the file's path. Throws: IoError.
  [[nodiscard]] std::string write(std::string_view name, std::string_view content) const;

 private:
  std::filesystem::path path_;
};

}  // namespace quintet::cli::judge
