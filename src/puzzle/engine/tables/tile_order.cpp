#include "puzzle/engine/tables/tile_order.hpp"

#include <algorithm>

namespace quintet::puzzle {
namespace {

/// The factorial number that has a digit for each tile: how many lower tiles stand after it.
unsigned order_rank(Order order) {
  unsigned rank = 0;
  for (int tile = kMaxPatternTiles - 1; tile > 0; --tile) {
    rank *= tile + 1;
    for (int lower = 0; lower < tile; ++lower) {
      rank += place_of(order, lower) > place_of(order, tile);
    }
  }
  return rank;
}

}  // namespace

OrderIndex::OrderIndex(int tiles) {
  // Tiles 0 to 3 all stand in as tile 0, so that each arrangement here is one word.
  std::array<int, kMaxPatternTiles> line = {0, 0, 0, 0, 4, 5, 6, 7};
  do {
    Order order = 0;
    int next_low_tile = 0;
    for (int place = 0; place < kMaxPatternTiles; ++place) {
      order |= place << (4 * (line[place] == 0 ? next_low_tile++ : line[place]));
    }
    word_[order >> 16] = static_cast<std::uint16_t>(order_rank(order) / kWordBits);
    samples_.push_back(order);
  } while (std::next_permutation(line.begin(), line.begin() + tiles));
  std::ranges::sort(samples_, {}, [this](Order order) { return word_of(order); });

  for (Order digits = 0; digits < 1 << 12; ++digits) {
    Order half = 0;
    for (int tile = 0; tile < kWordTiles; ++tile)
      half |= ((digits >> (3 * tile)) & 7) << (4 * tile);
    bit_[half] = static_cast<std::uint8_t>(order_rank(half) % kWordBits);
  }
}

}  // namespace quintet::puzzle
