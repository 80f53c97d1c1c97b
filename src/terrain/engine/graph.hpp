#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

#include "terrain/engine/scratch.hpp"

namespace quintet::terrain {

using Node = std::uint32_t;

/// The node, and the terminal, that all sources are linked to.
constexpr Node kOcean = 0;
constexpr Node kNoNode = ~Node{0};

/// Water passes between two nodes once it stands at `level`.
template <class Key>
struct Link {
  Key level;
  Node a;
  Node b;
};

/// Reduces a graph to a forest over a few kept nodes, its *terminals*, that joins any two of them
/// at the same level as the graph does. Every other node gets an *anchor*: a terminal, and the
/// level at which it reaches that one. It reaches no terminal lower.
///
/// It works by Borůvka's rounds: each node merges along its lowest link, so at least half go.
template <class Key>
class Graph {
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
  Node keep(Node node) {
    if (terminal_[node] == kNoNode) {
      terminal_[node] = terminal_count();
      kept_.push_back(node);
    }
    return terminal_[node];
  }

  /// Returns the forest, over terminal numbers, with `a` the child of `b` and children listed
  /// before their parents. Its depth is logarithmic.
  std::vector<Link<std::uint64_t>> reduce();

  [[nodiscard]] Node terminal_count() const { return static_cast<Node>(kept_.size()); }

  /// After `reduce`, each node's anchor. The terminal is `kNoNode` if it reaches none.
  [[nodiscard]] std::span<const Node> anchors() const { return {terminal_.data(), node_count_}; }
  [[nodiscard]] std::span<const Key> anchor_levels() const { return {level_.data(), node_count_}; }

 private:
  __extension__ using Wide = unsigned __int128;
  /// A level above a node, so that one comparison finds the lowest link and breaks ties.
  using Offer = std::conditional_t<sizeof(Key) == 4, std::uint64_t, Wide>;
  static constexpr Offer kNoOffer = ~Offer{0};

  void contract(std::size_t active_count);
  void collect_offers();
  std::size_t merge_along_offers(std::size_t active_count);
  void drop_inner_links();

  Node node_count_ = 0;
  std::size_t link_count_ = 0;
  std::size_t merged_count_ = 0;
  Scratch<Link<Key>> links_;
  Scratch<Offer> best_;
  Scratch<Node> parent_;
  Scratch<Key> level_;  ///< At which a merged node reaches its parent.
  Scratch<Node> terminal_;
  Scratch<Node> active_;  ///< The nodes that are still to merge.
  Scratch<Node> merged_;  ///< Children before their parents.
  std::vector<Node> kept_;
};

}  // namespace quintet::terrain
