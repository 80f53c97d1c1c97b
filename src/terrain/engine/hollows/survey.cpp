#include "terrain/engine/hollows/survey.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <numeric>

#include "common/core/prefetch.hpp"
#include "terrain/engine/way_ends.hpp"

namespace quintet::terrain {

struct Hollows::Footprints {
  struct OfTile {
    std::vector<PieceRun> runs;
    std::vector<std::uint32_t> ids;  ///< The id of each piece's hollow, or 0.
  };
  Shape shape;
  std::size_t side = tile_side();
  std::vector<OfTile> tiles{};
};

namespace {

void require_room_for_hollows(std::uint64_t bytes, std::uint64_t memory) {
  if (bytes <= memory) return;
  throw LimitError(fmt::format(
      "the list of hollows needs over {} MiB, which is more than is left for it; a least depth, "
      "area or volume would shorten it",
      bytes >> 20));
}

struct Rank {
  double volume;
  const HollowPiece* whole;
  std::uint32_t node;
};

/// Sorts by falling volume, and then by first cell. A counting sort of the volumes' leading bits
/// leaves only a few hollows at a time to be compared.
std::vector<Rank> in_table_order(const std::vector<Rank>& ranks) {
  if (ranks.empty()) return {};
  // Doubles that are not negative are in the order of their bits.
  const auto bits_of = [](const Rank& rank) { return std::bit_cast<std::uint64_t>(rank.volume); };
  const auto [least, most] = std::ranges::minmax(ranks, {}, bits_of);
  const auto shift = std::bit_width((bits_of(most) - bits_of(least)) / (ranks.size() + 1));
  const auto bin_of = [&](const Rank& rank) { return (bits_of(most) - bits_of(rank)) >> shift; };
  std::vector<std::uint32_t> starts(bin_of(least) + 2);
  for (const Rank& rank : ranks) ++starts[bin_of(rank)];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<Rank> sorted(ranks.size());
  for (const Rank& rank : ranks) sorted[--starts[bin_of(rank)]] = rank;
  for (std::size_t bin = 0; bin + 1 < starts.size(); ++bin) {
    std::sort(sorted.begin() + starts[bin], sorted.begin() + starts[bin + 1],
              [](const Rank& a, const Rank& b) {
                return a.volume != b.volume ? a.volume > b.volume : a.whole->first < b.whole->first;
              });
  }
  return sorted;
}

/// Joins what the tiles found. Each `WayStop` of each tile is a node, and links to the node at
/// which its water stops next. Node 0 stands for water that leaves the grid.
class StopGraph {
 public:
  StopGraph(const SurveyRules& rules, const Tiling& tiling, std::vector<TileHollows>& tiles)
      : rules_(rules), tiling_(tiling), tiles_(tiles) {
    for (const TileHollows& tile : tiles) {
      starts_.push_back(starts_.back() + tile.pieces.size() + tile.outflows.size());
    }
    if (starts_.back() >= kWayEnd - 1) throw LimitError("the grid has more than 2^31 hollows");
    links_.resize(starts_.back() + 1);
    std::iota(links_.begin(), links_.end(), 0);
  }

  /// Returns the table. After this, `id_of` works.
  std::vector<Hollow> solve() {
    join_pieces();
    link_outflows();
    const std::vector<const HollowPiece*> listed = list_hollows();
    Scratch<std::uint32_t> unsettled;
    follow_to_ends(links_, unsettled);
    std::vector<double> catchments(listed.size() + 1);
    for_each_piece([&](std::uint32_t node, const HollowPiece& piece) {
      catchments[links_[node] - kWayEnd] += piece.catchment;
    });
    for_each_outflow([&](std::size_t, std::uint32_t node, const TileOutflow& outflow) {
      catchments[links_[node] - kWayEnd] += outflow.catchment;
    });
    std::vector<Hollow> table;
    table.reserve(listed.size());
    prefer_huge_pages(table.data(), listed.size() * sizeof(Hollow));
    for (const HollowPiece* whole : listed) {
      // The list is in order of volume, so its pieces lie scattered in memory.
      constexpr std::size_t kAhead = 16;
      if (table.size() + kAhead < listed.size())
        prefetch(listed[table.size() + kAhead], sizeof *whole);
      Hollow& hollow = table.emplace_back(rules_.measure(*whole));
      hollow.catchment_area = catchments[table.size()] * rules_.areas.unit();
      hollow.downstream = links_[whole->onward] - kWayEnd;
    }
    return table;
  }

  /// The id of the hollow that a piece belongs to, or 0 if that is not listed.
  [[nodiscard]] std::uint32_t id_of(std::size_t tile, std::size_t stop) const {
    return is_listed_[node_of(tile, stop)] ? links_[node_of(tile, stop)] - kWayEnd : 0;
  }

 private:
  struct RimPlace {
    std::uint32_t stop;
    bool is_raised;
  };

  [[nodiscard]] std::uint32_t node_of(std::size_t tile, std::size_t stop) const {
    return stop == 0 ? 0 : static_cast<std::uint32_t>(starts_[tile] + stop);
  }

  [[nodiscard]] RimPlace rim_place(Cell cell) const {
    const std::size_t tile = tiling_.tile_of(cell);
    const std::size_t along = rim_position(tiling_[tile], cell);
    return {node_of(tile, tiles_[tile].rim_stops[along]), tiles_[tile].rim_raised[along]};
  }

  HollowPiece& piece_of(std::uint32_t node) {
    const std::size_t tile = std::ranges::lower_bound(starts_, node) - starts_.begin() - 1;
    return tiles_[tile].pieces[node - starts_[tile] - 1];
  }

  template <class Visit>
  void for_each_piece(Visit visit) {
    for (std::size_t tile = 0; tile < tiles_.size(); ++tile) {
      std::size_t stop = 0;
      for (HollowPiece& piece : tiles_[tile].pieces) visit(node_of(tile, ++stop), piece);
    }
  }

  template <class Visit>
  void for_each_outflow(Visit visit) {
    for (std::size_t tile = 0; tile < tiles_.size(); ++tile) {
      std::size_t stop = tiles_[tile].pieces.size();
      for (const auto& outflow : tiles_[tile].outflows) visit(tile, node_of(tile, ++stop), outflow);
    }
  }

  std::uint32_t root_of(std::uint32_t node) {
    while (links_[node] != node) node = links_[node] = links_[links_[node]];
    return node;
  }

  /// Links the pieces of each hollow to its first, across the tiles' seams.
  void join_pieces() {
    for (std::size_t tile = 0; tile < tiles_.size(); ++tile) {
      const Window window = tiling_[tile];
      for (HollowPiece& piece : tiles_[tile].pieces) piece.onward = node_of(tile, piece.onward);
      std::size_t along = 0;
      for_each_rim_cell(window.shape, [&](Offset offset) {
        const std::uint32_t node = node_of(tile, tiles_[tile].rim_stops[along]);
        if (!tiles_[tile].rim_raised[along++]) return;
        const Step steps = rules_.diagonals ? 8 : 4;
        for (Step step = 0; step < steps; ++step) {
          // No raised cell lies on the grid's edge, so this is on the grid.
          const Cell next = neighbor_of(cell_at(window, offset), step);
          if (contains(window, next)) continue;
          const RimPlace other = rim_place(next);
          if (!other.is_raised) continue;
          const auto [earlier, later] = std::minmax({root_of(node), root_of(other.stop)});
          links_[later] = earlier;
        }
      });
    }
  }

  void link_outflows() {
    for_each_outflow([&](std::size_t tile, std::uint32_t node, const TileOutflow& outflow) {
      const std::uint64_t columns = rules_.shape.columns;
      const RimPlace target = rim_place({outflow.target / columns, outflow.target % columns});
      links_[node] = target.stop;
      if (outflow.piece == 0 || target.is_raised) return;
      tiles_[tile].pieces[outflow.piece - 1].pour = outflow.target;
      tiles_[tile].pieces[outflow.piece - 1].onward = target.stop;
    });
  }

  /// Adds each hollow's pieces to its first one, and returns those of the listed hollows in the
  /// table's order. Afterwards a way ends at a listed hollow, and runs on through any other.
  std::vector<const HollowPiece*> list_hollows() {
    for_each_piece([&](std::uint32_t node, const HollowPiece& piece) {
      if (links_[node] == node) return;
      HollowPiece& whole = piece_of(links_[node] = root_of(node));
      whole.first = std::min(whole.first, piece.first);
      whole.cells += piece.cells;
      whole.max_depth = std::max(whole.max_depth, piece.max_depth);
      whole.area += piece.area;
      whole.volume += piece.volume;
      if (piece.pour >= whole.pour) return;
      whole.pour = piece.pour;
      whole.onward = piece.onward;
    });
    std::vector<Rank> ranks;
    is_listed_.resize(links_.size());
    for_each_piece([&](std::uint32_t node, const HollowPiece& piece) {
      const bool is_whole = links_[node] == node;
      is_listed_[node] = is_whole ? rules_.lists(piece) : is_listed_[links_[node]];
      if (is_whole) links_[node] = piece.onward;
      if (is_whole && is_listed_[node]) ranks.push_back({piece.volume, &piece, node});
    });
    ranks = in_table_order(ranks);
    std::vector<const HollowPiece*> listed;
    listed.reserve(ranks.size());
    links_[0] = kWayEnd;
    for (const Rank& rank : ranks) {
      listed.push_back(rank.whole);
      links_[rank.node] = kWayEnd | static_cast<std::uint32_t>(listed.size());
    }
    return listed;
  }

  const SurveyRules& rules_;
  const Tiling& tiling_;
  std::vector<TileHollows>& tiles_;
  std::vector<std::uint64_t> starts_{0};
  std::vector<std::uint32_t> links_;
  std::vector<bool> is_listed_;
};

}  // namespace

HollowSurvey::HollowSurvey(Shape shape, const RunoffRules& rules, const HollowFilter& filter,
                           std::uint64_t memory)
    : rules_{shape, rules.neighbors == Neighbors::eight, {rules, shape}, rules.scale, filter},
      tiling_(shape),
      tiles_(tiling_.size()),
      memory_(memory) {}

void HollowSurvey::add_levels(const FilledPart& part, const Control& control) {
  const Control unreported{control.threads, control.cancelled};
  ProgressMeter progress(unreported, {}, 0);
  const auto find = [&](PieceFinder& finder, std::size_t tile) {
    const auto [origin, shape] = tiling_[tile];
    const Window place{relative_to(with_halo(part.window, part.whole), origin), shape};
    tiles_[tile] = finder.find(origin, part.heights.part(place), part.levels.part(place));
    require_room_for_hollows(bytes_ += tiles_[tile].bytes(), memory_);
  };
  tiling_.for_each_in<PieceFinder>(part.window, progress, find, rules_);
}

void HollowSurvey::add_directions(const FlowPart& part, ProgressMeter& progress) {
  const auto trace = [&](CatchmentTracer& tracer, std::size_t tile) {
    const std::size_t before = tiles_[tile].bytes();
    tracer.trace(tiling_[tile], part.plane(), tiles_[tile]);
    require_room_for_hollows(bytes_ += tiles_[tile].bytes() - before, memory_);
  };
  tiling_.for_each_in<CatchmentTracer>(part.window, progress, trace, rules_);
}

Hollows HollowSurvey::finish(std::uint64_t memory) && {
  constexpr std::uint64_t kBytesPerStop = 9;
  constexpr std::uint64_t kBytesPerListed = sizeof(Hollow) + 20;
  std::uint64_t bytes = bytes_;
  for (const TileHollows& tile : tiles_) {
    bytes += (kBytesPerStop + kBytesPerListed) * tile.pieces.size() +
             kBytesPerStop * tile.outflows.size();
  }
  require_room_for_hollows(bytes, memory);
  StopGraph graph(rules_, tiling_, tiles_);
  std::vector<Hollow> table = graph.solve();
  auto footprints = std::make_shared<Hollows::Footprints>(Hollows::Footprints{rules_.shape});
  for (std::size_t tile = 0; tile < tiles_.size(); ++tile) {
    std::vector<std::uint32_t> ids(tiles_[tile].pieces.size());
    for (std::size_t i = 0; i < ids.size(); ++i) ids[i] = graph.id_of(tile, i + 1);
    footprints->tiles.push_back({std::move(tiles_[tile].runs), std::move(ids)});
  }
  return {std::move(table), std::move(footprints)};
}

void Hollows::label(const Window& window, std::span<std::uint32_t> ids) const {
  require_inside(footprints_->shape, window);
  require_one_a_cell(ids.size(), window.shape, "ids");
  std::ranges::fill(ids, 0);
  const std::uint64_t side = footprints_->side;
  const std::uint64_t across = divide_up(footprints_->shape.columns, side);
  for (std::uint64_t top = window.origin.row / side * side; top < end_row(window); top += side) {
    for (std::uint64_t left = window.origin.column / side * side; left < end_column(window);
         left += side) {
      const Footprints::OfTile& tile = footprints_->tiles[top / side * across + left / side];
      for (const PieceRun run : tile.runs) {
        const Cell first{top + run.row, std::max(left + run.first, window.origin.column)};
        const std::uint64_t end = std::min(left + run.last + 1, end_column(window));
        if (!contains(window, first) || end <= first.column) continue;
        std::fill_n(&ids[(first.row - window.origin.row) * window.shape.columns + first.column -
                         window.origin.column],
                    end - first.column, tile.ids[run.piece - 1]);
      }
    }
  }
}

}  // namespace quintet::terrain
