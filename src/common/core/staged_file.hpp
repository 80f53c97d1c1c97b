#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

namespace quintet {

enum class Overwrite : bool { no, yes };

/// Where `path` leads if it is a symbolic link, even to a file that is not there yet; else `path`.
/// Throws: InputError if it stands for an open stream, as /dev/stdout does. IoError on a loop.
std::filesystem::path link_target(const std::filesystem::path& path);

/// A file that appears whole or not at all. It is written, under its final name, in a hidden
/// folder beside its destination, and `commit` moves it into place. Without a commit the
/// destructor removes it, and an older file stays as it was.
class StagedFile {
 public:
  /// Throws: InputError if the destination exists and may not be replaced, or is no regular file.
  ///         IoError if its folder cannot be written.
  StagedFile(const std::filesystem::path& destination, Overwrite overwrite);
  ~StagedFile();
  StagedFile(const StagedFile&) = delete;
  StagedFile& operator=(const StagedFile&) = delete;

  /// Where a library should write. Files that it puts beside this one (.prj, .hdr) move with it.
  [[nodiscard]] std::filesystem::path path() const { return folder_ / destination_.filename(); }

  /// Where it will appear: through a link, that is the link's target.
  [[nodiscard]] const std::filesystem::path& destination() const { return destination_; }

  /// Adds `bytes` to the end of the file. Each call is a system call, so pass large pieces.
  /// Throws: IoError.
  void append(std::string_view bytes);

  /// Does all of `commit` but the renaming. Where several files must appear together, prepare each
  /// before committing any.
  void prepare();

  /// Flushes the file to disk and gives it its name.
  /// Throws: IoError. InputError if it may not replace a file that has appeared meanwhile.
  void commit();

 private:
  void require_replaceable(const std::filesystem::path& target) const;
  [[noreturn]] void fail(int error_number) const;

  std::filesystem::path destination_;
  std::filesystem::path folder_;
  Overwrite overwrite_;
  int descriptor_ = -1;
  std::vector<std::filesystem::path> prepared_;
};

}  // namespace quintet
