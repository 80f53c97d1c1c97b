#include "terrain/engine/basin_graph.hpp"

#include <algorithm>
#include <numeric>

// These loops avoid branches that depend on the terrain, because a mispredicted branch would cost
// more than the work that it skips.

namespace quintet::terrain {

template <class Key>
void BasinGraph<Key>::reset(Node nodes, std::size_t most_links) {
  node_count_ = nodes;
  link_count_ = 0;
  merged_count_ = 0;
  links_.claim(most_links + 1);
  std::fill_n(lowest_.claim(nodes), nodes, kNoLink);
  std::fill_n(terminal_.claim(nodes), nodes, kNoNode);
  Node* parent = parent_.claim(nodes);
  std::iota(parent, parent + nodes, 0);
  level_.claim(nodes);
  active_.claim(nodes);
  merged_.claim(nodes);
  terminals_.clear();
  make_terminal(kOcean);
}

template <class Key>
std::vector<Link<std::uint64_t>> BasinGraph<Key>::reduce() {
  std::size_t inner_count = 0;
  for (Node node = 0, end = node_count_; node < end; ++node) {
    active_[inner_count] = node;
    inner_count += terminal_[node] == kNoNode ? 1 : 0;
  }
  contract(inner_count);
  const std::size_t anchored_count = merged_count_;

  std::copy(terminals_.begin(), terminals_.end(), active_.data());
  for (const Node node : terminals_) lowest_[node] = kNoLink;
  contract(terminals_.size());
  std::vector<Link<std::uint64_t>> forest(merged_count_ - anchored_count);
  for (std::size_t i = 0; i < forest.size(); ++i) {
    const Node node = merged_[anchored_count + i];
    forest[i] = {level_[node], terminal_[node], terminal_[parent_[node]]};
  }

  for (const Node node : terminals_) level_[node] = 0;
  for (std::size_t i = anchored_count; i-- > 0;) {
    const Node node = merged_[i];
    const Node parent = parent_[node];
    level_[node] = std::max(level_[node], level_[parent]);
    terminal_[node] = terminal_[parent];
  }
  return forest;
}

/// Runs Borůvka's rounds until every active node has merged into another node or has no link left.
template <class Key>
void BasinGraph<Key>::contract(std::size_t active_count) {
  while (active_count > 0) {
    find_lowest_links();
    active_count = merge_along_lowest_links(active_count);
    drop_inner_links();
  }
}

template <class Key>
void BasinGraph<Key>::find_lowest_links() {
  LowestLink* lowest = lowest_.data();
  for (const Link<Key>& link : std::span(links_.data(), link_count_)) {
    const LowestLink level = LowestLink{link.level} << 32;
    const Node a = link.a;
    const Node b = link.b;
    lowest[a] = std::min(lowest[a], level | b);
    lowest[b] = std::min(lowest[b], level | a);
  }
}

/// Returns how many nodes stay active.
template <class Key>
std::size_t BasinGraph<Key>::merge_along_lowest_links(std::size_t active_count) {
  const std::span active(active_.data(), active_count);
  LowestLink* lowest = lowest_.data();
  Node* parent = parent_.data();
  Key* level = level_.data();
  for (const Node node : active) {
    const LowestLink link = lowest[node];
    const Node chosen = link == kNoLink ? node : static_cast<Node>(link);
    // Of two nodes that choose each other, the later one stays as the root.
    parent[node] = parent[chosen] == node ? node : chosen;
    level[node] = static_cast<Key>(link >> 32);
  }
  Node* merged = merged_.data() + merged_count_;
  std::size_t staying = 0;
  for (const Node node : active) {
    Node root = parent[parent[parent[parent[node]]]];
    while (parent[root] != root) root = parent[root] = parent[parent[root]];
    parent[node] = root;
    *merged = node;
    merged += root != node;
    active[staying] = node;
    staying += (root == node) & (lowest[node] != kNoLink);
    lowest[node] = kNoLink;
  }
  merged_count_ = merged - merged_.data();
  return staying;
}

template <class Key>
void BasinGraph<Key>::drop_inner_links() {
  const Node* parent = parent_.data();
  Link<Key>* end = links_.data();
  for (const Link<Key>& link : std::span(links_.data(), link_count_)) {
    const Node a = parent[link.a];
    const Node b = parent[link.b];
    *end = {link.level, a, b};
    end += a != b;
  }
  end_links_at(end);
}

template class BasinGraph<std::uint32_t>;
template class BasinGraph<std::uint64_t>;

}  // namespace quintet::terrain
