#include "lane/engine/reader.hpp"

#include <fmt/format.h>

#include "lane/engine/alphabet.hpp"
#include "lane/engine/scan.hpp"

namespace quintet::lane {

std::string_view Letters::take(std::size_t limit) {
  if (piece_.empty() && source_) {
    piece_ = source_();
    if (piece_.empty()) source_ = nullptr;
  }
  const std::string_view taken = piece_.substr(0, limit);
  piece_.remove_prefix(taken.size());
  return taken;
}

std::string_view Reader::peek() {
  constexpr std::size_t kLettersBetweenPolls = std::size_t{1} << 20;
  if (piece_.empty()) {
    control_.throw_if_cancelled();
    piece_ = letters_.take(kLettersBetweenPolls);
  }
  return piece_;
}

void Reader::require_letters(std::size_t count) const {
  for (std::size_t index = 0; index < count; ++index) {
    const char byte = piece_[index];
    if (is_letter(byte)) continue;
    const std::string shown = byte >= ' ' && byte <= '~'
                                  ? fmt::format("'{}'", byte)
                                  : fmt::format("the byte 0x{:02X}", byte & 0xff);
    throw InputError(
        fmt::format("{} has {} at index {}; {}", name_, shown, position_ + index, kAlphabetHint));
  }
}

void Reader::drain() {
  for (std::string_view piece = peek(); !piece.empty(); piece = peek()) {
    if (scan_columns({}, piece, piece).stray) {
      require_letters(piece.size());
    }
    skip(piece.size());
  }
}

std::uint64_t finish(Reader& start, Reader& end) {
  start.drain();
  end.drain();
  if (start.position() != end.position()) {
    throw InputError(
        fmt::format("the strings must be equally long, but START has {} letter{} and END has {}",
                    start.position(), start.position() == 1 ? "" : "s", end.position()));
  }
  return start.position();
}

}  // namespace quintet::lane
