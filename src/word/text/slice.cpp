#include "word/text/slice.hpp"

#include <optional>
#include <utility>

#include "common/text/encoding.hpp"

namespace quintet::notation {

Slice whole_row(const word::Sequence& sequence, const word::Row& row, std::string separator,
                const Control& control) {
  const std::optional<word::Number> length = sequence.size(row, control);
  if (!length) throw InputError("the limit of the rows never ends; give a position and a length");
  return {row, 1, *length, std::move(separator), *length == 0};
}

void write_slice(const word::Sequence& sequence, const Slice& slice,
                 const std::function<void(std::string_view)>& sink, const Control& control) {
  constexpr std::size_t kPieceBytes = 1 << 16;
  if (slice.is_empty_row) return;
  if (slice.separator.empty()) {
    return sequence.slice(slice.row, slice.first, slice.length, sink, control);
  }
  std::string text;
  bool begun = false;
  const auto separate = [&](std::string_view symbols) {
    while (!symbols.empty()) {
      if (std::exchange(begun, true)) text += slice.separator;
      const std::string_view symbol = first_character(symbols);
      text += symbol;
      symbols.remove_prefix(symbol.size());
      if (text.size() < kPieceBytes && !symbols.empty()) continue;
      sink(text);
      text.clear();
    }
  };
  sequence.slice(slice.row, slice.first, slice.length, separate, control);
}

}  // namespace quintet::notation
