#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

namespace quintet::notation {

/// Whether a file that begins with `head` is UTF-16, or UTF-32 with a byte-order mark.
bool is_wide_text(std::string_view head);

/// `head` without the UTF-8 byte-order mark that it may begin with.
std::string_view without_byte_order_mark(std::string_view head);

/// Turns a file's bytes into UTF-8 with no byte-order mark, a piece at a time. It reads UTF-8,
/// UTF-16 and UTF-32, and takes a piece that is none of these for Windows-1252.
class Decoder {
 public:
  /// The text of the piece at `offset`. A character that the piece's end cuts is kept for the next
  /// piece, unless this one is the `last`. Requires: the first piece has 4 bytes, or is the last.
  /// Throws: InputError if the bytes are not text.
  std::string decode(std::string bytes, std::uint64_t offset, bool last);

  /// Whether a piece of ASCII would come back as it is, so that the caller may skip the call.
  [[nodiscard]] bool keeps_ascii() const { return wide_encoding_ == nullptr && cut_.empty(); }

 private:
  std::string convert(std::string bytes, std::uint64_t offset, bool last);

  const char* wide_encoding_ = nullptr;
  std::string cut_;
};

/// A whole file's text, as Decoder reads it.
inline std::string decode(std::string bytes) { return Decoder().decode(std::move(bytes), 0, true); }

/// Undoes what pages, chats and editors do to plain text: every line end becomes "\n", quotes,
/// spaces and minus signs become ASCII, and invisible marks go. Requires: UTF-8.
std::string plain_form(std::string text);

bool is_utf8(std::string_view bytes);

std::size_t character_count(std::string_view text);

/// Removes the first character from `text` and returns it. A byte that is not UTF-8 counts as one
/// character, U+FFFD. Requires: `text` is not empty.
char32_t take_character(std::string_view& text);

/// The bytes that `take_character` would remove.
std::string_view first_character(std::string_view text);

/// `bytes` with escapes such as \x1B in place of control characters and of what is not UTF-8, so
/// that no input can steer a terminal. Characters in `kept` stay as they are. Past `longest` bytes,
/// "…" stands for the rest.
std::string printable(std::string_view bytes, std::string_view kept = "",
                      std::size_t longest = SIZE_MAX);

/// Any bytes in single quotes, fit for a message: shortened, and printable on one line.
std::string quote(std::string_view bytes);

}  // namespace quintet::notation
