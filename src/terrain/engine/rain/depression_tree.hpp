#pragma once

// The depression hierarchy of Barnes, Callaghan and Wickert (2020), and the flow of water in it.

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>
#include <vector>

#include "terrain/engine/rain/pits.hpp"

namespace quintet::terrain {

/// One sheet of standing water.
template <class Real>
struct RainLake {
  double volume = 0;
  Real spill = -std::numeric_limits<Real>::infinity();
  bool is_full = true;
};

template <class Real>
struct RainLakes {
  /// The first is no lake: it lies below all cells, and stands for the pits that stay dry.
  std::vector<RainLake<Real>> lakes{{}};
  std::vector<std::uint32_t> lake_of_pit;
  double lost = 0;
};

/// The leaves of this forest are the pits. Two depressions that spill into each other have a
/// parent, which is the layer of water above both. Use it in the order of its functions.
template <class Real>
class DepressionTree {
 public:
  /// The most memory that it takes for a pit, which comes with two depressions at most.
  static constexpr std::size_t kBytesPerPit =
      2 * (std::max<std::size_t>(12, 2 * sizeof(Real)) + 20);

  explicit DepressionTree(PitGraph<Real> graph) : first_merge_(graph.pit_count + 1) {
    merge_pits(std::move(graph.saddles));
    nodes_.shrink_to_fit();
    overflows_.shrink_to_fit();
    index_ancestors();
    capacities_.resize(nodes_.size());
    amounts_.resize(nodes_.size());
  }

  /// The level to which `fill` raises the basin of `pit`.
  [[nodiscard]] Real filled_level(Node pit) const { return nodes_[nodes_[pit].shortcut].spill; }

  /// Counts a cell towards the lowest depression that covers it. Requires: it is below its
  /// `filled_level`.
  void add_cell(Node pit, Real height, double area) {
    Node node = pit;
    while (nodes_[node].spill <= height) {
      const Node far = nodes_[node].shortcut;
      node = nodes_[far].spill <= height ? far : nodes_[node].parent;
    }
    capacities_[node] += area * height_between(nodes_[node].spill, height);
    amounts_[node] += area;
  }

  /// Adds to each layer the water that stands over its children.
  void finish_capacities() {
    for (Node node = kOcean + 1; node < nodes_.size(); ++node) {
      const Node parent = nodes_[node].parent;
      if (parent == kOcean) continue;
      capacities_[parent] +=
          amounts_[node] * height_between(nodes_[parent].spill, nodes_[node].spill);
      amounts_[parent] += amounts_[node];
    }
    std::ranges::fill(amounts_, 0);
  }

  void add_water(Node pit, double volume) { amounts_[pit] += volume; }

  /// Lets the water fill, spill and merge. The order of the pits makes no difference to the result.
  RainLakes<Real> settle() && {
    for (Node node = 0; node < nodes_.size(); ++node) nodes_[node].shortcut = node;
    std::vector<bool> has_full_child(nodes_.size());
    for (Node pit = kOcean + 1; pit < first_merge_; ++pit) {
      for (Node node = pit;
           node != kOcean && !is_full(node) && amounts_[node] >= capacities_[node];) {
        const double excess = std::exchange(amounts_[node], capacities_[node]) - capacities_[node];
        const Node parent = nodes_[node].parent;
        const bool merges = parent != kOcean && has_full_child[parent];
        has_full_child[parent] = true;
        nodes_[node].shortcut = merges ? parent : overflows_[node];
        node = follow_shortcuts(node);
        amounts_[node] += excess;
      }
    }
    capacities_ = std::vector<double>();
    return gather_lakes();
  }

  [[nodiscard]] static double height_between(Real top, Real bottom) {
    using Wide = std::common_type_t<Real, double>;
    return static_cast<double>(Wide{top} - Wide{bottom});
  }

 private:
  static constexpr Real kNoSpill = -std::numeric_limits<Real>::infinity();

  struct Depression {
    Real spill = kNoSpill;
    Node parent = kOcean;
    /// While cells are added, this is a far ancestor. While water flows, it is the node itself, or
    /// if that is full, a node further along the way of its overflow.
    Node shortcut = kOcean;
  };

  /// Joins the pits at their saddles, from the lowest up, by Kruskal's method. Meanwhile the
  /// shortcuts are its union-find, and lead to the topmost depression over each pit.
  void merge_pits(std::vector<Saddle<Real>> saddles) {
    std::ranges::stable_sort(saddles, {}, &Saddle<Real>::height);
    nodes_.reserve(2 * std::size_t{first_merge_});
    overflows_.reserve(nodes_.capacity());
    const auto add_node = [&] {
      overflows_.push_back(kOcean);
      return nodes_.emplace_back(Depression{.shortcut = static_cast<Node>(nodes_.size())}).shortcut;
    };
    while (nodes_.size() < first_merge_) add_node();
    for (const auto [height, a, b] : saddles) {
      const Node over_a = follow_shortcuts(a);
      const Node over_b = follow_shortcuts(b);
      if (over_a == over_b) continue;
      const Node parent = over_a == kOcean || over_b == kOcean ? kOcean : add_node();
      for (const auto& [node, across] : {std::pair{over_a, b}, std::pair{over_b, a}}) {
        if (node == kOcean) continue;
        nodes_[node] = {height, parent, parent};
        overflows_[node] = across;
      }
    }
  }

  /// Sets the shortcuts so that any ancestor is O(log depth) steps away (Myers, 1983). A pit's
  /// leads to its root.
  void index_ancestors() {
    std::vector<std::uint32_t> depths(nodes_.size());
    std::vector<Node> roots(nodes_.size());
    for (auto node = static_cast<Node>(nodes_.size() - 1); node > kOcean; --node) {
      const Node parent = nodes_[node].parent;
      if (parent == kOcean || nodes_[parent].spill == kNoSpill) {
        // A region that has no outlet holds nothing, as in `fill`.
        if (parent != kOcean) {
          nodes_[node] = {};
          overflows_[node] = kOcean;
        }
        nodes_[node].shortcut = roots[node] = node;
        continue;
      }
      const Node far = nodes_[parent].shortcut;
      const Node farther = nodes_[far].shortcut;
      const bool doubles = depths[parent] - depths[far] == depths[far] - depths[farther];
      nodes_[node].shortcut = doubles ? farther : parent;
      depths[node] = depths[parent] + 1;
      roots[node] = roots[parent];
    }
    for (Node pit = 0; pit < first_merge_; ++pit) nodes_[pit].shortcut = roots[pit];
  }

  [[nodiscard]] bool is_full(Node node) const { return nodes_[node].shortcut != node; }

  /// While water flows, this gives the first depression with room on the way of an overflow.
  Node follow_shortcuts(Node node) {
    while (is_full(node)) node = nodes_[node].shortcut = nodes_[nodes_[node].shortcut].shortcut;
    return node;
  }

  /// A lake is a wet depression under no other wet one, with all that lies beneath it.
  RainLakes<Real> gather_lakes() {
    RainLakes<Real> result;
    result.lakes.reserve(first_merge_);
    std::vector<std::uint32_t>& lake_of = overflows_;
    for (auto node = static_cast<Node>(nodes_.size() - 1); node > kOcean; --node) {
      lake_of[node] = lake_of[nodes_[node].parent];
      if (lake_of[node] == 0 && amounts_[node] > 0) {
        lake_of[node] = static_cast<std::uint32_t>(result.lakes.size());
        result.lakes.push_back({0, nodes_[node].spill, is_full(node)});
      }
      result.lakes[lake_of[node]].volume += amounts_[node];
    }
    lake_of.resize(first_merge_);
    result.lake_of_pit = std::move(lake_of);
    result.lost = amounts_[kOcean];
    return result;
  }

  Node first_merge_;                ///< The nodes before this are the ocean and the pits.
  std::vector<Depression> nodes_;   ///< Each comes before its parent.
  std::vector<Node> overflows_;     ///< The pit across the pass over which each node spills.
  std::vector<double> capacities_;  ///< What a node holds, besides what its children do.
  std::vector<double> amounts_;     ///< A node's area while cells are added, and then its water.
};

}  // namespace quintet::terrain
