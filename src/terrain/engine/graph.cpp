#include "terrain/engine/graph.hpp"

#include <algorithm>
#include <numeric>

// No branch below depends on the terrain, bar the rare long chain: a wrong guess would cost more
// than the work that it saves.

namespace quintet::terrain {

template <class Key>
void Graph<Key>::reset(Node nodes, std::size_t most_links) {
  node_count_ = nodes;
  link_count_ = 0;
  merged_count_ = 0;
  links_.claim(most_links + 1);
  std::fill_n(best_.claim(nodes), nodes, kNoOffer);
  std::fill_n(terminal_.claim(nodes), nodes, kNoNode);
  Node* parent = parent_.claim(nodes);
  std::iota(parent, parent + nodes, 0);
  level_.claim(nodes);
  active_.claim(nodes);
  merged_.claim(nodes);
  kept_.clear();
  keep(kOcean);
}

template <class Key>
std::vector<Link<std::uint64_t>> Graph<Key>::reduce() {
  std::size_t inner_count = 0;
  for (Node node = 0, end = node_count_; node < end; ++node) {
    active_[inner_count] = node;
    inner_count += terminal_[node] == kNoNode ? 1 : 0;
  }
  contract(inner_count);
  const std::size_t anchored_count = merged_count_;

  std::copy(kept_.begin(), kept_.end(), active_.data());
  for (const Node node : kept_) best_[node] = kNoOffer;
  contract(kept_.size());
  std::vector<Link<std::uint64_t>> forest(merged_count_ - anchored_count);
  for (std::size_t i = 0; i < forest.size(); ++i) {
    const Node node = merged_[anchored_count + i];
    forest[i] = {level_[node], terminal_[node], terminal_[parent_[node]]};
  }

  for (const Node node : kept_) level_[node] = 0;
  for (std::size_t i = anchored_count; i-- > 0;) {
    const Node node = merged_[i];
    const Node parent = parent_[node];
    level_[node] = std::max(level_[node], level_[parent]);
    terminal_[node] = terminal_[parent];
  }
  return forest;
}

/// Merges the active nodes, into each other or into any other, until no link touches one.
template <class Key>
void Graph<Key>::contract(std::size_t active_count) {
  while (active_count > 0) {
    collect_offers();
    active_count = merge_along_offers(active_count);
    drop_inner_links();
  }
}

template <class Key>
void Graph<Key>::collect_offers() {
  Offer* best = best_.data();
  for (const Link<Key>& link : std::span(links_.data(), link_count_)) {
    const Offer level = Offer{link.level} << 32;
    const Node a = link.a;
    const Node b = link.b;
    best[a] = std::min(best[a], level | b);
    best[b] = std::min(best[b], level | a);
  }
}

/// Returns how many nodes stay active.
template <class Key>
std::size_t Graph<Key>::merge_along_offers(std::size_t active_count) {
  const std::span active(active_.data(), active_count);
  Offer* best = best_.data();
  Node* parent = parent_.data();
  Key* level = level_.data();
  for (const Node node : active) {
    const Offer offer = best[node];
    const Node chosen = offer == kNoOffer ? node : static_cast<Node>(offer);
    // Of two nodes that choose each other, the later one stays as the root.
    parent[node] = parent[chosen] == node ? node : chosen;
    level[node] = static_cast<Key>(offer >> 32);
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
    staying += (root == node) & (best[node] != kNoOffer);
    best[node] = kNoOffer;
  }
  merged_count_ = merged - merged_.data();
  return staying;
}

template <class Key>
void Graph<Key>::drop_inner_links() {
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

template class Graph<std::uint32_t>;
template class Graph<std::uint64_t>;

}  // namespace quintet::terrain
