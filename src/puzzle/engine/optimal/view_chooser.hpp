#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "puzzle/engine/optimal/search_node.hpp"

namespace quintet::puzzle {

/// Finds, by sampling, which views of a catalogue cut off most of one subtree. Views differ
/// tenfold on one board, and from one part of its search to another.
class ViewChooser {
 public:
  /// `tables` must outlive this. `starts` has an entry for each of its groups.
  ViewChooser(const Position& position, const TableSet& tables, std::span<const GroupStart> starts);

  /// The best kMaxViews views below `prefix`, best first, judged from `width` nodes of each level.
  /// Requires: the move filter allows `prefix`.
  [[nodiscard]] std::vector<int> choose(const Path& prefix, int length, std::size_t width) const;

 private:
  /// A board as all the groups see it.
  struct Node {
    std::vector<GroupState> groups;
    std::vector<std::uint8_t> distances;
    std::array<std::uint8_t, kMaxTableCells> homes;
    MoveFilter::State state;
  };

  /// Sampled nodes that some view cuts off, though none cuts off their parents. The search goes on
  /// below those that the chosen views let through.
  struct Fringe {
    std::vector<float> weights;
    std::vector<std::int8_t> spares;  ///< For each node, that of each view.
  };

  void advance(Node& node, MoveFilter::State next, std::vector<Lookup>& lookups) const;
  int find_spares(const Node& node, int moves_left, std::vector<std::int8_t>& spares) const;
  [[nodiscard]] Fringe sample(Node start, int moves_left, std::size_t width) const;
  [[nodiscard]] std::vector<int> best_views(const Fringe& fringe) const;

  const TableSet* tables_;
  std::array<std::vector<Probe>, kMaxTableCells> probes_;  ///< By home, for each group with it.
  std::vector<std::uint16_t> members_;  ///< The groups of one view after another.
  Node root_;
};

}  // namespace quintet::puzzle
