#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace quintet::puzzle {

inline constexpr int kMaxPatternTiles = 8;

/// The order in which a pattern's tiles stand, read row by row: nibble t holds the place of tile t.
/// Nibbles beyond the pattern's tiles keep their own number.
using Order = std::uint32_t;
inline constexpr Order kHomeOrder = 0x76543210;

constexpr int place_of(Order order, int tile) { return static_cast<int>(order >> (4 * tile)) & 7; }

constexpr int tile_at(Order order, int place) {
  int tile = 0;
  while (place_of(order, tile) != place) ++tile;
  return tile;
}

/// The order after `tile` jumps over `jump` later tiles, or over `~jump` earlier ones if negative.
constexpr Order reordered(Order order, int tile, int jump) {
  constexpr Order kOnes = 0x11111111;
  // Adding 7 - p to every nibble carries into the top bit of those whose place is after p.
  const Order after_old = order + (7 - place_of(order, tile)) * kOnes;
  const Order after_new = after_old - jump * kOnes;
  return order - ((after_old >> 3) & kOnes) + ((after_new >> 3) & kOnes) +
         (static_cast<Order>(jump) << (4 * tile));
}

/// One bit for each of the 24 orders of tiles 0 to 3 among themselves.
using Word = std::uint32_t;
inline constexpr int kWordTiles = 4;
inline constexpr unsigned kWordBits = 24;
inline constexpr Word kFullWord = (Word{1} << kWordBits) - 1;

/// Numbers the orders of a pattern: the places of tiles 4 and up choose a word, and the order of
/// the rest a bit. A move therefore takes whole words to whole words, which makes building quick.
class OrderIndex {
 public:
  explicit OrderIndex(int tiles);

  [[nodiscard]] unsigned words() const { return static_cast<unsigned>(samples_.size()); }
  [[nodiscard]] unsigned word_of(Order order) const { return word_[order >> 16]; }
  [[nodiscard]] unsigned bit_of(Order order) const { return bit_[order & 0xffff]; }

  /// The order in `word` that has tiles 0 to 3 in sequence.
  [[nodiscard]] Order sample(unsigned word) const { return samples_[word]; }

 private:
  static constexpr int kHalves = 0x7778;

  std::array<std::uint16_t, kHalves> word_{};
  std::array<std::uint8_t, kHalves> bit_{};
  std::vector<Order> samples_;
};

}  // namespace quintet::puzzle
