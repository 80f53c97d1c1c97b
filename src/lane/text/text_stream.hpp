#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "common/text/encoding.hpp"

namespace quintet::notation {

struct ByteSource {
  std::string name;  ///< What messages call it.
  /// Fills the buffer from an offset, or less of it at the end, and returns the number of bytes.
  std::function<std::size_t(std::uint64_t, std::span<char>)> read_at;
};

/// Reads an input of any length a chunk at a time. As in `Text`, the characters are decoded and in
/// plain form (but "\r\n" may remain), and errors name their place. A copy reads on by itself, if
/// the source can be read again.
class TextStream {
 public:
  static constexpr std::size_t kChunk = std::size_t{1} << 17;

  /// Reads `chunk` bytes at a time. Requires: `chunk` is at least 4.
  explicit TextStream(ByteSource source, std::size_t chunk = kChunk)
      : source_(std::move(source)), chunk_(chunk) {}

  /// The text at hand: at least `wanted` bytes, unless it ends first.
  /// Throws: IoError. InputError if the bytes are not text.
  std::string_view ahead(std::size_t wanted = 1);

  /// Passes `count` bytes at hand, which hold `line_ends` line ends.
  void skip(std::size_t count, std::size_t line_ends);
  void skip(std::size_t count);

  /// Passes white space and comments, as `skip_blanks` does.
  void skip_blanks();

  [[nodiscard]] const std::string& name() const { return source_.name; }

  /// Throws InputError with the present place and then `message`.
  [[noreturn]] void fail(std::string_view message) const;

 private:
  void load_chunk();
  void skip_line();

  ByteSource source_;
  std::size_t chunk_;
  std::uint64_t offset_ = 0;
  bool ended_ = false;
  Decoder decoder_;
  bool after_return_ = false;

  std::string text_;
  std::size_t used_ = 0;
  std::uint64_t line_ = 1;
  std::uint64_t column_ = 1;
};

}  // namespace quintet::notation
