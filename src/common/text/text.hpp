#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace quintet::notation {

/// Receives a remark on input that was read, but perhaps not as its author meant.
using Warn = std::function<void(std::string_view)>;

/// A stretch of a user's input that knows its place, so that an error can point at it. It is
/// decoded and in plain form (see encoding.hpp). Copies share the characters.
class Text {
 public:
  /// `source` names the file, if any; `first_line` is the number of the first line of `bytes`.
  /// Throws: InputError if `bytes` are not text.
  explicit Text(std::string bytes, std::string source = "", std::size_t first_line = 1);

  [[nodiscard]] std::string_view view() const { return view_; }

  // Below, `piece` must be a view into this text's own characters.

  [[nodiscard]] Text part(std::string_view piece) const;

  /// Where `piece` begins: "grid.csv, line 3, column 5". Cost: linear in what comes before it.
  [[nodiscard]] std::string place_of(std::string_view piece) const;

  /// Throws InputError with the place of `piece` and then `message`.
  [[noreturn]] void fail(std::string_view piece, std::string_view message) const;
  [[noreturn]] void fail(std::string_view message) const { fail(view_, message); }

 private:
  struct Document {
    std::string characters;
    std::string source;
    std::size_t first_line;
  };

  std::shared_ptr<const Document> document_;
  std::string_view view_;
};

constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }

/// Without white space at either end.
std::string_view trim(std::string_view text);

/// Trimmed, and without the quotes or backticks around it, if it has a pair.
std::string_view unquote(std::string_view text);

/// Removes the first line from `text` and returns it without its "\n".
std::string_view take_line(std::string_view& text);

/// Whether `text` begins with a `#` comment. `#N/A` and `#REF!` are none: they are a spreadsheet's
/// cells, and dropping them would lose the row.
bool is_comment(std::string_view text);

/// Without the white space and the `#` or `//` comments that it begins with.
std::string_view skip_blanks(std::string_view text);

bool equal_ignoring_case(std::string_view a, std::string_view b);

/// Removes `prefix` from `text`, and returns true, if `text` begins with it in any case.
bool take_prefix(std::string_view& text, std::string_view prefix);

/// The text of each of `items`, with `separator` between them. Leading empty ones are left out.
template <class Items, class TextOf = std::identity>
std::string joined(const Items& items, std::string_view separator, TextOf text_of = {}) {
  std::string text;
  for (const auto& item : items) {
    text.append(text.empty() ? "" : separator).append(std::invoke(text_of, item));
  }
  return text;
}

/// Replaces each `old` in `text`. An empty `old` is nowhere.
void replace_each(std::string& text, std::string_view old, std::string_view replacement);

/// Breaks `text` into lines that fit `width` columns when each begins in column `indent`. The
/// caller indents the first. A line is broken before a character for which `may_break` holds.
std::string wrapped(std::string_view text, std::size_t width, std::size_t indent = 0,
                    bool (*may_break)(char) = is_space);

/// "12,000".
std::string with_commas(__uint128_t number);

/// "1 move", "12,000 moves". Without `plural`, that is `noun` and an s.
std::string counted(__uint128_t count, std::string_view noun, std::string_view plural = "");

}  // namespace quintet::notation
