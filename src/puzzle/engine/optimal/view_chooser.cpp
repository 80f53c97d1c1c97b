#include "puzzle/engine/optimal/view_chooser.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "puzzle/engine/optimal/sampling.hpp"
#include "puzzle/engine/optimal/search.hpp"

namespace quintet::puzzle {
namespace {

constexpr int kMostSpare = 15;
/// Sampling ends at a level that holds less than this share of the tree so far.
constexpr double kLeastLevelShare = 0.005;

/// How tightly a view binds a node, by its spare from kCutOff up. The subtree that several views
/// leave is taken to be one over the sum of these.
std::array<float, kMostSpare + 2> tightness_by_spare() {
  std::array<float, kMostSpare + 2> tightness{1e9F, 1};
  for (std::size_t i = 2; i < tightness.size(); ++i)
    tightness[i] = tightness[i - 1] / static_cast<float>(kGrowthForSpare);
  return tightness;
}

}  // namespace

ViewChooser::ViewChooser(const Position& position, const TableSet& tables,
                         std::span<const GroupStart> starts)
    : tables_(&tables) {
  std::ranges::copy(position.homes, root_.homes.begin());
  root_.state = tables.filter().start(position.blank);
  for (const Group& group : tables.groups()) {
    for (CellSet rest = group.part.homes; rest != 0; rest &= rest - 1) {
      const int home = std::countr_zero(rest);
      probes_[home].push_back(group.probe(home, static_cast<int>(root_.groups.size())));
    }
    const auto [state, distance] = starts[root_.groups.size()];
    root_.groups.push_back(state);
    root_.distances.push_back(static_cast<std::uint8_t>(distance));
  }
  for (const std::vector<int>& view : tables.views()) {
    members_.insert(members_.end(), view.begin(), view.end());
  }
}

void ViewChooser::advance(Node& node, MoveFilter::State next, std::vector<Lookup>& lookups) const {
  const std::uint8_t home = node.homes[MoveFilter::blank_of(next)];
  lookups.resize(probes_[home].size());
  Lookup* lookup = lookups.data();
  for (const Probe& probe : probes_[home]) lookup++->prepare(probe, node.groups[probe.group], next);
  for (Lookup& each : lookups) each.request();
  for (Lookup& each : lookups) {
    std::uint8_t& distance = node.distances[each.group];
    distance = static_cast<std::uint8_t>(each.receive() ? distance - 1 : distance + 1);
    node.groups[each.group] = each.state;
  }
  node.homes[MoveFilter::edge_of(next) / kMoveCount] = home;
  node.state = next;
}

/// Fills in each view's spare, and returns the least.
int ViewChooser::find_spares(const Node& node, int moves_left,
                             std::vector<std::int8_t>& spares) const {
  const std::size_t parts = members_.size() / spares.size();
  const std::uint8_t* distances = node.distances.data();
  const std::uint16_t* member = members_.data();
  int least = kMostSpare;
  for (std::int8_t& spare : spares) {
    int slack = moves_left;
    for (std::size_t part = 0; part < parts; ++part) slack -= distances[*member++];
    const int bounded = std::clamp(slack >> 1, kCutOff, kMostSpare);
    spare = static_cast<std::int8_t>(bounded);
    least = std::min(least, bounded);
  }
  return least;
}

ViewChooser::Fringe ViewChooser::sample(Node start, int moves_left, std::size_t width) const {
  Fringe fringe;
  std::vector<Node> parents = {std::move(start)};
  std::vector<Node> children;
  std::vector<Sampled> level = {{0, 1, 0}};
  std::vector<Lookup> lookups;
  std::vector<std::int8_t> spares(tables_->views().size());
  for (double tree = 0; moves_left-- > 0 && !level.empty(); std::swap(parents, children)) {
    children.resize(std::max(children.size(), kMoveCount * level.size()));
    std::vector<Sampled> viable;
    double level_size = 0;
    for (const Sampled& parent : level) {
      level_size += parent.weight * std::pow(kGrowthForSpare, parent.spare);
      tree += parent.weight;
      for (const auto next : tables_->filter().after_last_first(parents[parent.index].state)) {
        if (next == MoveFilter::kRefused) continue;
        Node& child = children[viable.size()] = parents[parent.index];
        advance(child, next, lookups);
        if (const int spare = find_spares(child, moves_left, spares); spare != kCutOff) {
          viable.push_back({viable.size(), parent.weight, spare});
        } else {
          fringe.weights.push_back(static_cast<float>(parent.weight));
          fringe.spares.insert(fringe.spares.end(), spares.begin(), spares.end());
        }
      }
    }
    if (level_size < kLeastLevelShare * tree) break;
    level = thinned(viable, width, moves_left);
  }
  return fringe;
}

/// Adds the view that leaves least of the fringe, one after another.
std::vector<int> ViewChooser::best_views(const Fringe& fringe) const {
  const auto tightness = tightness_by_spare();
  const std::size_t views = tables_->views().size();
  std::vector<int> chosen;
  while (chosen.size() < kMaxViews) {
    std::vector<float> left(views);
    for (std::size_t node = 0; node < fringe.weights.size(); ++node) {
      const std::int8_t* spares = &fringe.spares[node * views];
      float so_far = 0;
      for (const int view : chosen) so_far += tightness[spares[view] - kCutOff];
      if (so_far >= tightness[0]) continue;
      auto subtrees = tightness;
      for (float& size : subtrees) size = fringe.weights[node] / (so_far + size);
      for (std::size_t view = 0; view < views; ++view)
        left[view] += subtrees[spares[view] - kCutOff];
    }
    for (const int view : chosen) left[view] = INFINITY;
    chosen.push_back(static_cast<int>(std::ranges::min_element(left) - left.begin()));
  }
  return chosen;
}

std::vector<int> ViewChooser::choose(const Path& prefix, int length, std::size_t width) const {
  Node node = root_;
  std::vector<Lookup> lookups;
  for (const Move move : prefix) advance(node, tables_->filter().after(node.state, move), lookups);
  return best_views(sample(std::move(node), length - static_cast<int>(prefix.size()), width));
}

}  // namespace quintet::puzzle
