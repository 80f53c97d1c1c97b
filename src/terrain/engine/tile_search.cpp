#include "terrain/engine/tile_search.hpp"

#include <array>
#include <deque>
#include <functional>
#include <queue>
#include <unordered_map>
#include <utility>

#include "terrain/engine/pyramid.hpp"
#include "terrain/engine/seam.hpp"

namespace quintet::terrain {
namespace {

/// Nodes, by level or by distance, least first.
using RankedNode = std::pair<std::uint64_t, Node>;
using NodeQueue = std::priority_queue<RankedNode, std::vector<RankedNode>, std::greater<>>;

struct Lake {
  Cell goal;
  NodeQueue shore{};   ///< By the level at which they join.
  NodeQueue wanted{};  ///< Tiles that the water has come to, by their distance from `goal`.
};

/// The first nodes stand for whole tiles that are not yet outlined. The rest are terminals.
class TileSearch {
 public:
  TileSearch(const Ground& ground, Pair ends, const Control& control)
      : ground_(ground),
        tile_count_(ground.tile_count()),
        across_(divide_up(ground.whole.columns, ground.side)),
        run_(control, "finding the level", 0),
        lakes_{Lake{ends.to}, Lake{ends.from}},
        owners_(tile_count_),
        first_arcs_(tile_count_) {
    for (const Cell end : {ends.from, ends.to}) open(ground.index_of({end, {}}));
  }

  SearchResult run(std::size_t most_tiles) {
    for (std::size_t turn = 0;; turn = 1 - turn) {
      if (rise(0) || rise(1)) return {true, level_};
      const std::size_t full = is_full(lakes_[0]) ? 0 : 1;
      if (is_full(lakes_[full])) {
        if (lakes_[full].shore.empty()) return {true};
        level_ = lakes_[full].shore.top().first;
      } else if (opened_.size() >= most_tiles) {
        return {};
      } else {
        open(lakes_[turn].wanted.top().second);
      }
    }
  }

 private:
  struct Arc {
    std::uint64_t level;
    Node to;
    std::uint32_t next;  ///< 0 after the last.
  };

  struct Opened {
    Outline outline;
    Node first_node;
  };

  [[nodiscard]] bool is_tile(Node node) const { return node < tile_count_; }

  bool is_full(Lake& lake) const {
    while (!lake.wanted.empty() && opened_.contains(lake.wanted.top().second)) lake.wanted.pop();
    return lake.wanted.empty();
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
        lake.wanted.emplace(distance(node, lake.goal), node);
        continue;
      }
      if (owners_[node] != mine) return true;
      for (auto arc = first_arcs_[node]; arc != 0; arc = arcs_[arc].next) {
        offer(side, arcs_[arc].level, arcs_[arc].to);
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

  /// Squared, in tiles.
  [[nodiscard]] std::uint64_t distance(std::size_t tile, Cell goal) const {
    const std::uint64_t down = tile / across_ - goal.row / ground_.side;
    const std::uint64_t right = tile % across_ - goal.column / ground_.side;
    return down * down + right * right;
  }

  void add_arc(Node from, Node to, std::uint64_t level) {
    if (owners_[from] != 0) return offer(owners_[from] - 1, level, to);
    Arc& last = arcs_[first_arcs_[from]];
    if (last.to == to) {
      last.level = std::min(last.level, level);
    } else {
      if (arcs_.size() >= kNoNode) throw LimitError("the grid is too large to search in memory");
      arcs_.push_back({level, to, first_arcs_[from]});
      first_arcs_[from] = static_cast<std::uint32_t>(arcs_.size() - 1);
    }
  }

  void link(Node a, Node b, std::uint64_t level) {
    add_arc(a, b, level);
    add_arc(b, a, level);
  }

  void open(std::size_t tile) {
    if (opened_.contains(tile)) return;
    const Cell origin{tile / across_ * ground_.side, tile % across_ * ground_.side};
    const Shape shape{std::min<std::uint64_t>(ground_.side, ground_.whole.rows - origin.row),
                      std::min<std::uint64_t>(ground_.side, ground_.whole.columns - origin.column)};
    run_.advance(shape.cells());
    const auto first = static_cast<Node>(owners_.size());
    Opened& here = opened_[tile] = {outline_tile_({origin, shape}), first};
    owners_.resize(owners_.size() + here.outline.terminal_count);
    first_arcs_.resize(owners_.size());
    for (const auto& branch : std::exchange(here.outline.forest, {})) {
      link(first + branch.a, first + branch.b, branch.level);
    }
    for (const Contact& end : here.outline.marks) {
      level_ = std::max(level_, end.key);
      flooded_[end.mark].push_back(first + end.terminal);
    }
    for (std::size_t i = 0; i < kRing.size(); i += ground_.corners ? 1 : 2) {
      const std::size_t row = tile / across_ + kRing[i][0];
      const std::size_t column = tile % across_ + kRing[i][1];
      if (row < tile_count_ / across_ && column < across_) {
        link_neighbor(here, row * across_ + column, kRing[i][0], kRing[i][1]);
      }
    }
  }

  void link_neighbor(const Opened& here, std::size_t tile, int down, int right) {
    const Side side = down == 0 ? (right < 0 ? kLeft : kRight) : (down < 0 ? kTop : kBottom);
    const auto other = opened_.find(tile);
    if (other != opened_.end()) {
      const Opened& there = other->second;
      for_each_touch(stretch_of(here.outline, side, 0),
                     stretch_of(there.outline, opposite_of(side), 0), ground_.corners,
                     [&](const Contact& a, const Contact& b) {
                       link(here.first_node + a.terminal, there.first_node + b.terminal,
                            std::max(a.key, b.key));
                     });
      return;
    }
    std::span contacts = here.outline.sides[side];
    if (down != 0 && right != 0) contacts = right < 0 ? contacts.first(1) : contacts.last(1);
    for (const Contact& contact : contacts) {
      if (contact.terminal == kNoNode) continue;
      add_arc(here.first_node + contact.terminal, static_cast<Node>(tile), contact.key);
    }
  }

  const Ground& ground_;
  std::size_t tile_count_;
  std::size_t across_;
  Run run_;
  std::function<Outline(const Window&)> outline_tile_ = tile_outliner(ground_);
  std::array<Lake, 2> lakes_;
  std::array<std::vector<Node>, 2> flooded_;  ///< Under water, but not yet taken by their lake.
  std::uint64_t level_ = 0;
  std::unordered_map<std::size_t, Opened> opened_;
  std::vector<std::uint8_t> owners_;  ///< Bit 0 or 1 for each lake that has taken the node.
  std::vector<std::uint32_t> first_arcs_;
  std::deque<Arc> arcs_{{0, kNoNode, 0}};
};

}  // namespace

SearchResult search_tiles(const Ground& ground, Pair ends, std::size_t most_tiles,
                          const Control& control) {
  return TileSearch(ground, ends, control).run(most_tiles);
}

}  // namespace quintet::terrain
