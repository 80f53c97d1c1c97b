#pragma once

#include <array>
#include <bit>
#include <span>
#include <vector>

#include "puzzle/engine/optimal/table_set.hpp"

namespace quintet::puzzle {

/// A fourth view saves fewer nodes than it costs.
inline constexpr int kMaxViews = 3;

/// The few views of a TableSet that a search reads at every node. The largest sum is the bound.
class Heuristic {
 public:
  /// `tables` must outlive this. Requires: at most kMaxViews `views`.
  Heuristic(const TableSet& tables, std::span<const int> views) : filter_(&tables.filter()) {
    for (const int view : views) {
      for (const int number : tables.views()[view]) add(tables.groups()[number]);
      ++views_;
    }
  }

  [[nodiscard]] unsigned views() const { return views_; }

  /// The groups of one view after another.
  [[nodiscard]] const std::vector<const Group*>& groups() const { return groups_; }
  [[nodiscard]] const MoveFilter& filter() const { return *filter_; }

  /// For the tile that belongs in the cell `home`.
  [[nodiscard]] const Probe& probe(unsigned view, unsigned home) const {
    return probes_[home][view];
  }

 private:
  void add(const Group& group) {
    for (CellSet rest = group.part.homes; rest != 0; rest &= rest - 1) {
      const int home = std::countr_zero(rest);
      probes_[home][views_] = group.probe(home, static_cast<int>(groups_.size()));
    }
    groups_.push_back(&group);
  }

  const MoveFilter* filter_;
  unsigned views_ = 0;
  std::vector<const Group*> groups_;
  std::array<std::array<Probe, kMaxViews>, kMaxTableCells> probes_{};
};

}  // namespace quintet::puzzle
