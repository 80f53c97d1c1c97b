#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "puzzle/engine/optimal/move_filter.hpp"
#include "puzzle/engine/position.hpp"
#include "puzzle/engine/tables/pattern_table.hpp"
#include "puzzle/engine/tables/tiers.hpp"

namespace quintet::puzzle {

inline constexpr int kPhaseShift = 30;

/// Where the tiles of one group stand.
struct GroupState {
  CellSet occupied;  ///< From kPhaseShift up, it holds the group's distance modulo 4.
  Order order;
};

/// A group at the start of a search.
struct GroupStart {
  GroupState state;
  int distance;
};

/// All that a search needs of one group when one of its tiles moves.
struct Probe {
  const PatternIndex* index;
  const Word* words;
  const Slide* slides;
  int group;  ///< Where the search keeps the group's state.
  int tile;   ///< Its number within the pattern.
};

/// A part of one or more views, with its table.
struct Group {
  /// For the tile that belongs in the cell `home`, where this is the search's group `number`.
  [[nodiscard]] Probe probe(int home, int number) const;

  [[nodiscard]] GroupStart locate(const Position& position) const;

  Part part;
  std::shared_ptr<const PatternTable> table;
  std::vector<Slide> slides;  ///< By the MoveFilter's edge, in the cells of the pattern.
};

/// A tier with its tables in memory.
class TableSet {
 public:
  using TableSource = std::function<std::shared_ptr<const PatternTable>(const Pattern&)>;

  /// Throws: what `table_for` throws.
  TableSet(const Tier& tier, const TableSource& table_for);
  TableSet(const TableSet&) = delete;
  TableSet& operator=(const TableSet&) = delete;

  /// Each once, however many views have it.
  [[nodiscard]] const std::vector<Group>& groups() const { return groups_; }

  /// For each view, the numbers of its groups.
  [[nodiscard]] const std::vector<std::vector<int>>& views() const { return views_; }

  [[nodiscard]] const MoveFilter& filter() const { return filter_; }

 private:
  std::vector<Group> groups_;
  std::vector<std::vector<int>> views_;
  MoveFilter filter_;
};

}  // namespace quintet::puzzle
