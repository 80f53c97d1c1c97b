#include "common/text/brackets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "common/text/encoding.hpp"

namespace quintet::notation {
namespace {

constexpr bool opens(char c) { return c == '[' || c == '{' || c == '('; }
constexpr bool closes(char c) { return c == ']' || c == '}' || c == ')'; }
constexpr char closer_of(char opener) { return opener == '[' ? ']' : opener == '{' ? '}' : ')'; }

/// The length of the `np.array(` or the like that `text` begins with, or 0.
std::size_t call_prefix(std::string_view text) {
  if (text.empty() || !is_letter(text[0])) return 0;
  const auto end = std::ranges::find_if_not(
      text, [](char c) { return is_letter(c) || is_digit(c) || c == '.' || c == '_'; });
  return end != text.end() && *end == '(' ? end - text.begin() + 1 : 0;
}

class BracketReader {
 public:
  BracketReader(const Text& text, const std::function<void(std::string_view)>& on_item)
      : text_(text), on_item_(on_item), rest_(skip_blanks(unquote(skip_blanks(text.view())))) {}

  BracketShape read() {
    const std::size_t call = call_prefix(rest_);
    advance(call);
    if (rest_.empty() || !opens(rest_[0])) unexpected("'['");
    const std::string_view inside = skip_blanks(rest_.substr(1));
    BracketShape shape{.flat = inside.empty() || !opens(inside[0])};
    if (shape.flat) {
      read_row(shape);
    } else {
      read_list([&](bool /*after_comma*/) { read_row(shape); });
    }
    if (call > 0) skip_call_tail();
    if (rest_.starts_with(';') || rest_.starts_with(',')) advance(1);
    if (!rest_.empty()) unexpected("nothing after the last bracket");
    return shape;
  }

 private:
  template <class ReadElement>
  void read_list(ReadElement read_element) {
    if (!opens(rest_[0])) unexpected("'[' to begin a row");
    const std::string_view opener = rest_.substr(0, 1);
    const char closer = closer_of(opener[0]);
    advance(1);
    for (bool after_comma = false; !rest_.starts_with(closer);) {
      if (rest_.empty()) text_.fail(opener, fmt::format("this '{}' is never closed", opener));
      if (closes(rest_[0])) unexpected(fmt::format("'{}'", closer));
      read_element(after_comma);
      after_comma = rest_.starts_with(',');
      if (after_comma) advance(1);
    }
    advance(1);
  }

  void read_row(BracketShape& shape) {
    const std::string_view start = rest_;
    std::size_t items = 0;
    std::string_view previous;
    read_list([&](bool after_comma) {
      if (items++ > 0) require_one_separator(after_comma);
      const std::string_view item = take_item();
      require_no_thousands_mark(std::exchange(previous, item), item);
      on_item_(item);
    });
    if (shape.rows > 0 && items != shape.columns) {
      text_.fail(start, fmt::format("row {} has {}, but the rows before it have {}", shape.rows,
                                    counted(items, "value"), shape.columns));
    }
    shape.columns = items;
    ++shape.rows;
  }

  /// Otherwise `[1 000, 2 000]` would be four numbers.
  void require_one_separator(bool comma) {
    if (uses_commas_.value_or(comma) != comma) {
      text_.fail(rest_, "some values are separated by commas and others only by spaces");
    }
    uses_commas_ = comma;
  }

  /// Otherwise `[1,000]` would be 1 and 0. In `[120,007]` every number is padded to three digits.
  void require_no_thousands_mark(std::string_view previous, std::string_view item) const {
    if (item.size() == 3 && item[0] == '0' && is_digit(item[1]) && is_digit(item[2]) &&
        !previous.empty() && previous.size() < 3 && is_digit(previous.back()) &&
        previous.data() + previous.size() + 1 == item.data() && uses_commas_ == true) {
      text_.fail(previous, "this may be one number or two; leave out marks between thousands");
    }
  }

  std::string_view take_item() {
    if (opens(rest_[0])) unexpected("a value; brackets nest no deeper than rows of a grid");
    const std::size_t call = call_prefix(rest_);  // NumPy 2 prints np.int64(3).
    advance(call);
    std::size_t end = 0;
    if (rest_.starts_with('"') || rest_.starts_with('\'')) {
      end = rest_.find(rest_[0], 1) + 1;
      if (end == 0) text_.fail(rest_, "this quote is never closed");
    } else {
      const auto ends_item = [](char c) {
        return c == ',' || is_space(c) || opens(c) || closes(c);
      };
      end = std::ranges::find_if(rest_, ends_item) - rest_.begin();
    }
    if (end == 0) unexpected("a value");
    const std::string_view item = unquote(rest_.substr(0, end));
    if (item == "...") {
      text_.fail(item, "'...' stands for values that were left out; print the array in full");
    }
    advance(end);
    if (call > 0) expect_call_end();
    return item;
  }

  void skip_call_tail() {
    if (rest_.starts_with(',')) advance(std::min(rest_.rfind(')'), rest_.size()));  // dtype=…
    expect_call_end();
  }

  void expect_call_end() {
    if (!rest_.starts_with(')')) unexpected("')'");
    advance(1);
  }

  void advance(std::size_t count) { rest_ = skip_blanks(rest_.substr(count)); }

  [[noreturn]] void unexpected(std::string_view wanted) const {
    const std::string found = rest_.empty() ? "the end" : quote(first_character(rest_));
    text_.fail(rest_, fmt::format("found {}, but expected {}", found, wanted));
  }

  const Text& text_;
  const std::function<void(std::string_view)>& on_item_;
  std::string_view rest_;
  std::optional<bool> uses_commas_;
};

}  // namespace

bool is_bracketed(std::string_view text) {
  text = skip_blanks(unquote(skip_blanks(text)));
  text = skip_blanks(text.substr(call_prefix(text)));
  return !text.empty() && opens(text[0]);
}

BracketShape read_brackets(const Text& text, const std::function<void(std::string_view)>& on_item) {
  return BracketReader(text, on_item).read();
}

}  // namespace quintet::notation
