#include <algorithm>
#include <array>

#include "baseline.hpp"
#include "puzzle/engine/position.hpp"

namespace quintet::bench {
namespace {

template <int kSide>
class TextbookSearch {
 public:
  TextbookSearch(const puzzle::Position& position, const std::vector<Baseline::Table>& tables) {
    for (int group = 0; group < kGroups; ++group) {
      distances_[group] = reinterpret_cast<const std::uint8_t*>(tables[group].storage.data());
      int slot = 8 * group;
      for (const int tile : tables[group].tiles) slot_of_[tile] = slot++;
    }
    for (int cell = 0; cell < kCells; ++cell) {
      mirror_[cell] = cell % kSide * kSide + cell / kSide;
      auto* next = neighbors_[cell].data();
      for (puzzle::Move move = 0; move < puzzle::kMoveCount; ++move) {
        const int neighbor = position.shape.neighbor(cell, move);
        if (neighbor >= 0) *next++ = neighbor;
      }
      *next = -1;
    }
    for (int cell = 0; cell < kCells; ++cell) {
      const int tile = tiles_[cell] = position.homes[cell];
      if (tile == 0) continue;
      direct_.cells[slot_of_[tile]] = cell;
      mirrored_.cells[slot_of_[mirror_[tile]]] = mirror_[cell];
    }
  }

  Baseline::Result run(int blank) {
    int direct_sum = 0;
    int mirrored_sum = 0;
    for (int group = 0; group < kGroups; ++group) {
      direct_sum += direct_.distance[group] = look_up(direct_, group);
      mirrored_sum += mirrored_.distance[group] = look_up(mirrored_, group);
    }
    int length = std::max(direct_sum, mirrored_sum);
    while (length > 0 && !descend(blank, -1, length, direct_sum, mirrored_sum)) length += 2;
    return {length, nodes_};
  }

 private:
  static constexpr int kCells = kSide * kSide;
  static constexpr int kGroups = kSide == 4 ? 2 : 4;

  struct View {
    std::array<std::uint8_t, 8 * kGroups> cells{};  ///< Of each group's tiles.
    std::array<int, kGroups> distance{};
  };

  [[nodiscard, gnu::always_inline]] int look_up(const View& view, int group) const {
    const std::uint8_t* cells = &view.cells[8 * group];
    if constexpr (kSide == 5) return distances_[group][sequence_rank(cells, 6, kCells)];
    return group == 0 ? distances_[0][sequence_rank(cells, 7, kCells)]
                      : distances_[1][sequence_rank(cells, 8, kCells)];
  }

  bool descend(int blank, int came_from, int moves_left, int direct_sum, int mirrored_sum) {
    ++nodes_;
    for (const int* next = neighbors_[blank].data(); *next >= 0; ++next) {
      const int cell = *next;
      if (cell == came_from) continue;
      const int tile = tiles_[cell];
      const int slot = slot_of_[tile];
      direct_.cells[slot] = blank;
      const int before = direct_.distance[slot / 8];
      const int after = look_up(direct_, slot / 8);
      if (direct_sum - before + after < moves_left) {
        if (direct_sum - before + after == 0) return true;
        const int mirrored_slot = slot_of_[mirror_[tile]];
        mirrored_.cells[mirrored_slot] = mirror_[blank];
        const int mirrored_before = mirrored_.distance[mirrored_slot / 8];
        const int mirrored_after = look_up(mirrored_, mirrored_slot / 8);
        if (mirrored_sum - mirrored_before + mirrored_after < moves_left) {
          tiles_[blank] = tile;
          direct_.distance[slot / 8] = after;
          mirrored_.distance[mirrored_slot / 8] = mirrored_after;
          if (descend(cell, blank, moves_left - 1, direct_sum - before + after,
                      mirrored_sum - mirrored_before + mirrored_after)) {
            return true;
          }
          tiles_[cell] = tile;
          direct_.distance[slot / 8] = before;
          mirrored_.distance[mirrored_slot / 8] = mirrored_before;
        }
        mirrored_.cells[mirrored_slot] = mirror_[cell];
      }
      direct_.cells[slot] = cell;
    }
    return false;
  }

  std::array<const std::uint8_t*, kGroups> distances_{};
  std::array<int, kCells> slot_of_{};
  std::array<int, kCells> mirror_{};
  std::array<std::array<int, 5>, kCells> neighbors_{};
  std::array<int, kCells> tiles_{};
  View direct_;
  View mirrored_;
  std::uint64_t nodes_ = 0;
};

}  // namespace

Baseline::Result Baseline::solve(const puzzle::Instance& instance) const {
  const puzzle::Position position(instance.board, instance.goal);
  return side_ == 4 ? TextbookSearch<4>(position, tables_).run(position.blank)
                    : TextbookSearch<5>(position, tables_).run(position.blank);
}

}  // namespace quintet::bench
