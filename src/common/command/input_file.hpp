#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "common/core/descriptor.hpp"
#include "common/text/text.hpp"

namespace quintet::cli {

/// The most text that is read whole: one instance, or one line of a batch.
inline constexpr std::uint64_t kMaxTextBytes = std::uint64_t{2} << 30;

/// A file or pipe open for reading. The path "-" is standard input.
/// Every member may throw IoError, and Cancelled once Ctrl-C was caught.
class InputFile {
 public:
  explicit InputFile(const std::string& path);

  /// What messages call it.
  [[nodiscard]] const std::string& name() const { return name_; }
  /// The bytes from where reading began to the end, if it is a regular file.
  [[nodiscard]] std::optional<std::uint64_t> size() const { return size_; }
  /// The open file and the offset in it at which reading began, for mapping it into memory.
  [[nodiscard]] int descriptor() const { return descriptor_.get(); }
  [[nodiscard]] std::uint64_t origin() const { return origin_; }
  /// Whether it is the regular file to which standard output goes.
  [[nodiscard]] bool is_standard_output() const;

  /// The next bytes, as many as are ready; none only at the end.
  std::size_t read(std::span<char> buffer);

  /// The bytes at `offset`, without moving on. Requires: a regular file.
  std::size_t read_at(std::uint64_t offset, std::span<char> buffer) const;

  /// All that is left. Throws: LimitError past `kMaxTextBytes`.
  std::string read_rest();
  notation::Text read_text() { return notation::Text(read_rest(), name_); }

 private:
  std::string name_;
  Descriptor descriptor_;
  std::uint64_t origin_ = 0;
  std::optional<std::uint64_t> size_;
};

/// Reads a file's lines as they arrive, so that a program at the other end of a pipe can wait for
/// each answer. Empty lines are skipped.
class LineReader {
 public:
  struct Line {
    std::string bytes;
    std::size_t number = 0;
  };

  /// Throws: as InputFile does. InputError if standard output goes to the same file.
  explicit LineReader(const std::string& path);

  [[nodiscard]] const std::string& name() const { return file_.name(); }

  /// The lines that are ready; none only at the end. Throws: as InputFile does.
  std::vector<Line> next_lines();

 private:
  void read_more();

  InputFile file_;
  std::string pending_;
  std::size_t searched_ = 0;  // So much of `pending_` holds no line end.
  std::size_t line_number_ = 0;
  bool after_return_ = false;
  bool at_end_ = false;
};

}  // namespace quintet::cli
