#include <fmt/format.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <array>
#include <bit>

#include "baseline.hpp"
#include "puzzle/engine/tables/pattern_bfs.hpp"
#include "puzzle/engine/tables/table_cache.hpp"

namespace quintet::bench {
namespace {

using puzzle::CellSet;
using puzzle::kWordBits;
using puzzle::Order;
using puzzle::Word;

/// Each order of the pattern's tiles, by its word and bit.
std::vector<Order> orders_by_bit(const puzzle::PatternIndex& index) {
  std::vector<Order> orders(std::size_t{index.orders().words()} * kWordBits);
  std::array<Order, 8> places = {0, 1, 2, 3, 4, 5, 6, 7};
  do {
    Order order = 0;
    for (int tile = 0; tile < 8; ++tile) order |= places[tile] << (4 * tile);
    orders[index.orders().word_of(order) * kWordBits + index.orders().bit_of(order)] = order;
  } while (std::next_permutation(places.begin(), places.begin() + index.tiles()));
  return orders;
}

/// Writes, for each position of the tiles, its least distance over all places of the blank.
/// Building is not timed, so it borrows Quintet's breadth-first search.
void fill_distances(const puzzle::Pattern& pattern, std::uint8_t* distances) {
  const puzzle::PatternIndex index(pattern.shape, pattern.tiles());
  const std::vector<Order> orders = orders_by_bit(index);
  const std::size_t row_words = index.orders().words();
  std::vector<Word> written(index.placements().size() * row_words);
  puzzle::PatternBfs sweep(pattern, index);
  const CellSet dark = puzzle::dark_cells(pattern.shape);
  const auto write_new = [&](std::size_t placement) {
    CellSet occupied = index.placements()[placement];
    if (pattern.distance_parity(occupied, dark) != sweep.depth() % 2) return;
    std::array<std::uint8_t, 8> cell_at{};
    for (auto* cell = cell_at.data(); occupied != 0; occupied &= occupied - 1) {
      *cell++ = std::countr_zero(occupied);
    }
    for (unsigned row = index.first_row(placement); row < index.first_row(placement + 1); ++row) {
      for (std::size_t word = 0; word < row_words; ++word) {
        Word fresh =
            sweep.reached()[row * row_words + word] & ~written[placement * row_words + word];
        for (written[placement * row_words + word] |= fresh; fresh != 0; fresh &= fresh - 1) {
          const Order order = orders[word * kWordBits + std::countr_zero(fresh)];
          std::array<std::uint8_t, 8> cells{};
          for (int tile = 0; tile < 8; ++tile) cells[tile] = cell_at[puzzle::place_of(order, tile)];
          distances[sequence_rank(cells.data(), index.tiles(), pattern.shape.cells())] =
              sweep.depth();
        }
      }
    }
  };
  do {
    tbb::parallel_for(std::size_t{0}, index.placements().size(), write_new);
  } while (sweep.advance(nullptr, {}));
}

Baseline::Table make_table(int side, const std::vector<int>& tiles,
                           const std::filesystem::path& cache_folder) {
  puzzle::Pattern pattern{.shape = {side, side}};
  std::size_t entries = 1;
  for (const int tile : tiles) {
    entries *= side * side - pattern.tiles();
    pattern.homes |= puzzle::only(tile);
  }
  pattern.blank_region = puzzle::RegionFinder(pattern.shape).region_of(0, pattern.homes);
  Baseline::Table table{tiles, puzzle::HugeArray<Word>(entries / sizeof(Word))};
  if (read_table(cache_folder, pattern, table.storage.span(), {}) != puzzle::TableRead::sound) {
    fmt::print(stderr, "building the baseline's table of {} tiles\n", tiles.size());
    fill_distances(pattern, reinterpret_cast<std::uint8_t*>(table.storage.data()));
    write_table(cache_folder, pattern, table.storage.span(), {});
  }
  return table;
}

}  // namespace

Baseline::Baseline(int side, const std::filesystem::path& cache_folder) : side_(side) {
  using Groups = std::vector<std::vector<int>>;
  const Groups groups = side == 4 ? Groups{{1, 2, 3, 4, 5, 6, 7}, {8, 9, 10, 11, 12, 13, 14, 15}}
                                  : Groups{{1, 2, 5, 6, 7, 12},
                                           {3, 4, 8, 9, 13, 14},
                                           {10, 11, 15, 16, 20, 21},
                                           {17, 18, 19, 22, 23, 24}};
  for (const std::vector<int>& tiles : groups) {
    tables_.push_back(make_table(side, tiles, cache_folder));
  }
}

}  // namespace quintet::bench
