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

  /// Throws: IoError.
  void write(std::string_view name, std::string_view content) const;

 private:
  std::filesystem::path path_;
};

/// Writes `content` to a new file in the temporary folder, whose name begins with `stem`, and
/// returns its path. The file stays. Throws: IoError.
std::string save_for_the_user(std::string_view stem, std::string_view content);

}  // namespace quintet::cli::judge
