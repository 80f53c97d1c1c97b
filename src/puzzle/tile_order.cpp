#include "puzzle/tile_order.hpp"

#include <algorithm>

namespace quintet::puzzle {

OrderIndex::OrderIndex(int tiles) {
  // Each choice of four places out of eight, in each sequence, is the low half of some order.
  for (Order digits = 0; digits < 1 << 12; ++digits) {
    std::array<int, kWordTiles> places{};
    Order half = 0;
    for (int tile = 0; tile < kWordTiles; ++tile) {
      places[tile] = static_cast<int>(digits >> (3 * tile)) & 7;
      half |= places[tile] << (4 * tile);
    }
    int rank = 0;
    for (int tile = 0; tile < kWordTiles; ++tile) {
      rank *= kWordTiles - tile;
      for (int later = tile + 1; later < kWordTiles; ++later) rank += places[later] < places[tile];
    }
    bit_[half] = static_cast<std::uint8_t>(rank);
  }

  // Tiles 0 to 3 all stand in as tile 0, so that each arrangement here is one word.
  std::array<int, kMaxPatternTiles> line = {0, 0, 0, 0, 4, 5, 6, 7};
  do {
    Order order = 0;
    int next_low_tile = 0;
    for (int place = 0; place < kMaxPatternTiles; ++place) {
      order |= place << (4 * (line[place] == 0 ? next_low_tile++ : line[place]));
    }
    word_[order >> 16] = static_cast<std::uint16_t>(samples_.size());
    samples_.push_back(order);
  } while (std::next_permutation(line.begin(), line.begin() + tiles));
}

}  // namespace quintet::puzzle
