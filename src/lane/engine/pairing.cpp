#include "lane/engine/pairing.hpp"

#include <fmt/format.h>

#include "lane/engine/alphabet.hpp"

namespace quintet::lane {

bool Tokens::refill() {
  std::size_t count = 0;
  while (count == 0) {
    const std::string_view piece = reader_.peek().substr(0, batch_.size());
    if (piece.empty()) break;
    unsigned seen = 0;
    for (std::size_t offset = 0; offset < piece.size(); ++offset) {
      const unsigned meaning = meaning_of(piece[offset]);
      batch_[count] = static_cast<std::uint16_t>(2 * offset + (meaning & kRightward) / kRightward);
      count += meaning != 0 ? 1 : 0;
      seen |= meaning;
    }
    if ((seen & kStray) != 0) reader_.require_letters(piece.size());
    base_ = reader_.position();
    reader_.skip(piece.size());
  }
  current_ = 0;
  count_ = count;
  return count > 0;
}

void Pairing::require_complete() const {
  if (!obstacle) return;
  throw InputError(fmt::format(
      "START cannot become END: the token at index {} of {} is an obstacle",
      obstacle->start ? *obstacle->start : *obstacle->end, obstacle->start ? "START" : "END"));
}

}  // namespace quintet::lane
