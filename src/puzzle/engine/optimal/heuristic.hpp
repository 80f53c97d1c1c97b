#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "puzzle/engine/optimal/move_filter.hpp"
#include "puzzle/engine/optimal/search.hpp"
#include "puzzle/engine/tables/pattern_table.hpp"
#include "puzzle/engine/tables/tiers.hpp"

namespace quintet::puzzle {

/// A tier with its tables in memory, laid out for the search.
class Heuristic {
 public:
  using TableSource = std::function<std::shared_ptr<const PatternTable>(const Pattern&)>;

  /// One part of one view.
  struct Group {
    Part part;
    int view;
    std::shared_ptr<const PatternTable> table;
    std::vector<Slide> slides;  ///< By the MoveFilter's edge, in the cells of the pattern.
  };

  /// All that the search needs when one tile moves, for one view.
  struct Probe {
    const PatternIndex* index;
    const Word* words;
    const Slide* slides;
    int group;
    int tile;  ///< Its number within the pattern.
  };

  /// Throws: what `table_for` throws.
  Heuristic(const Tier& tier, const TableSource& table_for);
  Heuristic(const Heuristic&) = delete;
  Heuristic& operator=(const Heuristic&) = delete;

  [[nodiscard]] const std::vector<Group>& groups() const { return groups_; }
  [[nodiscard]] const MoveFilter& filter() const { return filter_; }

  /// For the tile that belongs in the cell `home`.
  [[nodiscard]] const Probe& probe(unsigned view, unsigned home) const {
    return probes_[home][view];
  }

 private:
  std::vector<Group> groups_;
  std::array<std::array<Probe, kViews>, kMaxTableCells> probes_{};
  MoveFilter filter_;
};

/// Bounds by the larger of the two views' sums. `heuristic` must outlive the search.
std::unique_ptr<Search> make_pattern_search(const Position& position, const Heuristic& heuristic);

}  // namespace quintet::puzzle
