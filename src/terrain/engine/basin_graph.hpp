#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

#include "terrain/engine/scratch.hpp"

namespace quintet::terrain {

using Node = std::uint32_t;

/// All sources and outlets are linked to this node, which is also terminal 0.
constexpr Node kOcean = 0;
constexpr Node kNoNode = ~Node{0};

/// Water passes between two nodes once it stands at `level`.
template <class Key>
struct Link {
  Key level;
  Node a;
  Node b;
};

/// A graph of basins, linked at the heights of their passes (Cordonnier, Bovy and Braun, 2019).
///
/// `reduce` contracts it to a minimum spanning forest over a few chosen nodes, its *terminals*,
/// which joins any two of them at the same level as the graph does. Every other node gets an
/// *anchor*: the terminal that rising water joins it to first, and the level at which it does.
template <class Key>
class BasinGraph {
 public:
  /// Starts afresh, with `kOcean` as terminal 0.
  void reset(Node nodes, std::size_t most_links);

  /// Adds a link, or lowers the last one if it joins the same nodes.
  void link(Node a, Node b, Key level) {
    if (link_count_ > 0) {
      Link<Key>& last = links_[link_count_ - 1];
      if (last.a == a && last.b == b) {
        if (level < last.level) last.level = level;
        return;
      }
    }
    if (a != b) links_[link_count_++] = {level, a, b};
  }

  /// For adding links in bulk: write them from here on, then say where they end.
  [[nodiscard]] Link<Key>* end_of_links() { return links_.data() + link_count_; }
  void end_links_at(const Link<Key>* end) { link_count_ = end - links_.data(); }

  /// Makes `node` a terminal, if it is not yet one, and returns its number among them.
  Node make_terminal(Node node) {
    if (terminal_[node] == kNoNode) {
      terminal_[node] = terminal_count();
      terminals_.push_back(node);
    }
    return terminal_[node];
  }

  /// Returns the forest over the terminals' numbers. In each link, `a` is the child of `b`, and
  /// children are listed before their parents. The depth of the forest is logarithmic.
  std::vector<Link<std::uint64_t>> reduce();

  [[nodiscard]] Node terminal_count() const { return static_cast<Node>(terminals_.size()); }

  /// After `reduce`, each node's anchor. The terminal is `kNoNode` if it reaches none.
  [[nodiscard]] std::span<const Node> anchors() const { return {terminal_.data(), node_count_}; }
  [[nodiscard]] std::span<const Key> anchor_levels() const { return {level_.data(), node_count_}; }

 private:
  __extension__ using Wide = unsigned __int128;
  /// The level is packed above the far node, so one comparison orders links and breaks ties.
  using LowestLink = std::conditional_t<sizeof(Key) == 4, std::uint64_t, Wide>;
  static constexpr LowestLink kNoLink = ~LowestLink{0};

  void contract(std::size_t active_count);
  void find_lowest_links();
  std::size_t merge_along_lowest_links(std::size_t active_count);
  void drop_inner_links();

  Node node_count_ = 0;
  std::size_t link_count_ = 0;
  std::size_t merged_count_ = 0;
  Scratch<Link<Key>> links_;
  Scratch<LowestLink> lowest_;
  Scratch<Node> parent_;
  Scratch<Key> level_;  ///< The level at which a merged node reaches its parent.
  Scratch<Node> terminal_;
  Scratch<Node> active_;  ///< The nodes that are still to merge.
  Scratch<Node> merged_;  ///< Children come before their parents.
  std::vector<Node> terminals_;
};

}  // namespace quintet::terrain
