#include "terrain/engine/lake_search.hpp"

#include <array>
#include <deque>
#include <functional>
#include <queue>
#include <unordered_map>
#include <utility>

#include "terrain/engine/tile_tree.hpp"

namespace quintet::terrain {
namespace {

/// A node with its level or its distance. A queue yields the least first.
using RankedNode = std::pair<std::uint64_t, Node>;
using NodeQueue = std::priority_queue<RankedNode, std::vector<RankedNode>, std::greater<>>;

struct Lake {
  Cell goal;
  NodeQueue shore{};     ///< Nodes beside the lake, ranked by the level at which they join it.
  NodeQueue frontier{};  ///< Tiles that the water has reached, ranked by distance from `goal`.
};

/// The first nodes stand for whole tiles that are not yet reduced. The rest are terminals.
class LakeSearch {
 public:
  LakeSearch(const Subgrid& subgrid, Pair ends, const Control& control)
      : subgrid_(subgrid),
        tile_count_(subgrid.tile_count()),
        across_(divide_up(subgrid.whole.columns, subgrid.side)),
        progress_(control, "finding the level", 0),
        lakes_{Lake{ends.to}, Lake{ends.from}},
        owners_(tile_count_),
        first_edges_(tile_count_) {
    for (const Cell end : {ends.from, ends.to}) open(subgrid.index_of({end, {}}));
  }

  SearchResult search(std::size_t most_tiles) {
    for (std::size_t turn = 0;; turn = 1 - turn) {
      if (rise(0) || rise(1)) return {true, level_};
      const std::size_t full = is_full(lakes_[0]) ? 0 : 1;
      if (is_full(lakes_[full])) {
        if (lakes_[full].shore.empty()) return {true};
        level_ = lakes_[full].shore.top().first;
      } else if (opened_.size() >= most_tiles) {
        return {};
      } else {
        open(lakes_[turn].frontier.top().second);
      }
    }
  }

 private:
  struct Edge {
    std::uint64_t level;
    Node to;
    std::uint32_t next;  ///< The next edge of the same node, or 0.
  };

  struct Opened {
    SpillGraph spill_graph;
    Node first_node;
  };

  [[nodiscard]] bool is_tile(Node node) const { return node < tile_count_; }

  bool is_full(Lake& lake) const {
    while (!lake.frontier.empty() && opened_.contains(lake.frontier.top().second))
      lake.frontier.pop();
    return lake.frontier.empty();
  }

  /// Lets a lake take all that is known at or below the level. Returns whether it met the other.
  bool rise(std::size_t side) {
    Lake& lake = lakes_[side];
    for (; !lake.shore.empty() && lake.shore.top().first <= level_; lake.shore.pop()) {
      flooded_[side].push_back(lake.shore.top().second);
    }
    const auto mine = static_cast<std::uint8_t>(1 + side);
    while (!flooded_[side].empty()) {
      const Node node = flooded_[side].back();
      flooded_[side].pop_back();
      if ((owners_[node] & mine) != 0) continue;
      owners_[node] |= mine;
      if (is_tile(node)) {
        lake.frontier.emplace(distance(node, lake.goal), node);
        continue;
      }
      if (owners_[node] != mine) return true;
      for (auto edge = first_edges_[node]; edge != 0; edge = edges_[edge].next) {
        offer(side, edges_[edge].level, edges_[edge].to);
      }
    }
    return false;
  }

  void offer(std::size_t side, std::uint64_t level, Node node) {
    if ((owners_[node] & (1 + side)) != 0) return;
    if (level <= level_) {
      flooded_[side].push_back(node);
    } else {
      lakes_[side].shore.emplace(level, node);
    }
  }

  /// Returns the squared distance, counted in tiles.
  [[nodiscard]] std::uint64_t distance(std::size_t tile, Cell goal) const {
    const std::uint64_t down = tile / across_ - goal.row / subgrid_.side;
    const std::uint64_t right = tile % across_ - goal.column / subgrid_.side;
    return down * down + right * right;
  }

  void add_edge(Node from, Node to, std::uint64_t level) {
    if (owners_[from] != 0) return offer(owners_[from] - 1, level, to);
    Edge& last = edges_[first_edges_[from]];
    if (last.to == to) {
      last.level = std::min(last.level, level);
    } else {
      if (edges_.size() >= kNoNode) throw LimitError("the grid is too large to search in memory");
      edges_.push_back({level, to, first_edges_[from]});
      first_edges_[from] = static_cast<std::uint32_t>(edges_.size() - 1);
    }
  }

  void link(Node a, Node b, std::uint64_t level) {
    add_edge(a, b, level);
    add_edge(b, a, level);
  }

  void open(std::size_t tile) {
    if (opened_.contains(tile)) return;
    const Cell origin{tile / across_ * subgrid_.side, tile % across_ * subgrid_.side};
    const Shape shape{
        std::min<std::uint64_t>(subgrid_.side, subgrid_.whole.rows - origin.row),
        std::min<std::uint64_t>(subgrid_.side, subgrid_.whole.columns - origin.column)};
    progress_.advance(shape.cells());
    const auto first = static_cast<Node>(owners_.size());
    Opened& here = opened_[tile] = {reduce_tile_({origin, shape}), first};
    owners_.resize(owners_.size() + here.spill_graph.terminal_count);
    first_edges_.resize(owners_.size());
    for (const auto& branch : std::exchange(here.spill_graph.forest, {})) {
      link(first + branch.a, first + branch.b, branch.level);
    }
    for (const RimCell& end : here.spill_graph.queries) {
      level_ = std::max(level_, end.key);
      flooded_[end.query].push_back(first + end.terminal);
    }
    for (std::size_t i = 0; i < kNeighborSteps.size(); i += subgrid_.diagonals ? 1 : 2) {
      const std::size_t row = tile / across_ + kNeighborSteps[i][0];
      const std::size_t column = tile % across_ + kNeighborSteps[i][1];
      if (row < tile_count_ / across_ && column < across_) {
        link_neighbor(here, row * across_ + column, kNeighborSteps[i][0], kNeighborSteps[i][1]);
      }
    }
  }

  void link_neighbor(const Opened& here, std::size_t tile, int down, int right) {
    const Side side = down == 0 ? (right < 0 ? kLeft : kRight) : (down < 0 ? kTop : kBottom);
    const auto other = opened_.find(tile);
    if (other != opened_.end()) {
      const Opened& there = other->second;
      for_each_touching_pair(segment_of(here.spill_graph, side, 0),
                             segment_of(there.spill_graph, opposite_of(side), 0),
                             subgrid_.diagonals, [&](const RimCell& a, const RimCell& b) {
                               link(here.first_node + a.terminal, there.first_node + b.terminal,
                                    std::max(a.key, b.key));
                             });
      return;
    }
    std::span cells = here.spill_graph.sides[side];
    if (down != 0 && right != 0) cells = right < 0 ? cells.first(1) : cells.last(1);
    for (const RimCell& cell : cells) {
      if (cell.terminal == kNoNode) continue;
      add_edge(here.first_node + cell.terminal, static_cast<Node>(tile), cell.key);
    }
  }

  const Subgrid& subgrid_;
  std::size_t tile_count_;
  std::size_t across_;
  ProgressMeter progress_;
  std::function<SpillGraph(const Window&)> reduce_tile_ = tile_reducer(subgrid_);
  std::array<Lake, 2> lakes_;
  std::array<std::vector<Node>, 2> flooded_;  ///< Under water, but not yet taken by their lake.
  std::uint64_t level_ = 0;
  std::unordered_map<std::size_t, Opened> opened_;
  std::vector<std::uint8_t> owners_;  ///< Bit 0 or 1 for each lake that has taken the node.
  std::vector<std::uint32_t> first_edges_;
  std::deque<Edge> edges_{{0, kNoNode, 0}};
};

}  // namespace

SearchResult grow_lakes(const Subgrid& subgrid, Pair ends, std::size_t most_tiles,
                        const Control& control) {
  return LakeSearch(subgrid, ends, control).search(most_tiles);
}

}  // namespace quintet::terrain
