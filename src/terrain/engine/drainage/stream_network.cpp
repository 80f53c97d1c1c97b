#include "terrain/engine/drainage/stream_network.hpp"

#include <algorithm>

#include "terrain/engine/drainage/tile_ways.hpp"

namespace quintet::terrain {
namespace {

Place place_in(const Window& tile, Cell cell) {
  const Cell local = relative_to(tile, cell);
  return static_cast<Place>(local.row * kTileSide + local.column);
}

}  // namespace

/// Cuts the streams of one tile at a time into reaches.
class StreamNetwork::Tracer {
 public:
  explicit Tracer(const Tiling& tiling) : ways_(tiling), donors_(tiling.array_size()) {}

  TileReaches trace(const FlowPart& part, const Window& tile, Plane<const std::uint8_t> flags,
                    const std::function<double(std::size_t)>& drained) {
    ways_.load(part, tile);
    count_donors(tile, flags);
    TileReaches found;
    found.steps.reserve(cells_.size());
    found.reaches.reserve(
        std::ranges::count_if(cells_, [&](Offset cell) { return !goes_on(cell); }));
    for (Offset cell : cells_) {
      if (goes_on(cell)) continue;
      Reach& reach = found.reaches.emplace_back();
      reach.first = place_in(tile, cell_at(tile, cell));
      reach.first_step = static_cast<std::uint16_t>(found.steps.size());
      for (;; cell = ways_.receiver_of(cell)) {
        found.steps.push_back(kStepOfCode[ways_.codes()[cell]]);
        if (found.steps.back() == kStepCount || !goes_on(ways_.receiver_of(cell))) break;
      }
      reach.drained = drained(index_in(flags.covered, cell_at(tile, cell)));
    }
    return found;
  }

 private:
  /// This is added to the count of donors of each stream cell off the rim. A cell on the rim always
  /// begins a reach, since another tile's stream might join it there.
  static constexpr std::uint8_t kInnerStream = 16;

  /// Whether `cell` belongs to the reach of its one donor.
  [[nodiscard]] bool goes_on(Offset cell) const { return donors_[cell] == kInnerStream + 1; }

  void count_donors(const Window& tile, Plane<const std::uint8_t> flags) {
    cells_.clear();
    std::ranges::fill(donors_, 0);
    for (std::uint64_t row = 0; row < tile.shape.rows; ++row) {
      const std::uint8_t* line = flags.row_of(tile, row);
      for (std::uint64_t i = 0; i < tile.shape.columns; ++i) {
        const Offset cell = offset_at(row, i);
        if (line[i] == 0 || ways_.codes()[cell] == kFlowNoData) continue;
        cells_.push_back(cell);
        donors_[cell] += kInnerStream;
        if (ways_.receiver_of(cell) != cell) ++donors_[ways_.receiver_of(cell)];
      }
    }
    for_each_rim_cell(tile.shape, [&](Offset cell) { donors_[cell] = 0; });
  }

  TileWays ways_;
  std::vector<std::uint8_t> donors_;
  std::vector<Offset> cells_;
};

void StreamNetwork::add(const FlowPart& part, const std::uint8_t* flags,
                        const std::function<double(std::size_t)>& drained,
                        ProgressMeter& progress) {
  const auto trace = [&](Tracer& tracer, std::size_t tile) {
    tiles_[tile] = tracer.trace(part, tiling_[tile], {flags, part.window}, drained);
  };
  tiling_.for_each_in<Tracer>(part.window, progress, trace, tiling_);
  for (const std::size_t tile : tiling_.tiles_in(part.window)) {
    bytes_ += tiles_[tile].reaches.size() * sizeof(Reach) + tiles_[tile].steps.size();
  }
}

template <class Visit>
Cell StreamNetwork::walk(std::size_t tile, const Reach& reach, Visit visit) const {
  const auto& [reaches, steps] = tiles_[tile];
  const std::size_t end = &reach == &reaches.back() ? steps.size() : (&reach + 1)->first_step;
  const Cell origin = tiling_[tile].origin;
  Cell cell{origin.row + reach.first / kTileSide, origin.column + reach.first % kTileSide};
  for (std::size_t i = reach.first_step; i < end; ++i) {
    visit(cell);
    if (steps[i] != kStepCount) cell = neighbor_of(cell, steps[i]);
  }
  return cell;
}

void StreamNetwork::for_each_in_reading_order(
    const std::function<void(std::size_t, std::size_t)>& visit) const {
  const std::size_t across = tiling_.tiles_across();
  for (std::size_t first = 0; first < tiles_.size(); first += across) {
    std::vector<std::size_t> next(across);
    for (std::uint64_t row = 0; row < tiling_[first].shape.rows; ++row) {
      for (std::size_t i = 0; i < across; ++i) {
        const std::vector<Reach>& reaches = tiles_[first + i].reaches;
        while (next[i] < reaches.size() && reaches[next[i]].first / kTileSide == row) {
          visit(first + i, next[i]++);
        }
      }
    }
  }
}

void StreamNetwork::connect_reaches() {
  for (std::size_t tile = 0; tile < tiles_.size(); ++tile) {
    for (Reach& reach : tiles_[tile].reaches) {
      Cell last;
      const Cell beyond = walk(tile, reach, [&](Cell cell) { last = cell; });
      if (beyond == last) continue;
      const std::size_t other = tiling_.tile_of(beyond);
      std::vector<Reach>& reaches = tiles_[other].reaches;
      const Place place = place_in(tiling_[other], beyond);
      const auto next = std::ranges::lower_bound(reaches, place, {}, &Reach::first);
      if (next == reaches.end() || next->first != place) continue;
      reach.next_tile = static_cast<std::uint32_t>(other);
      reach.next_index = static_cast<std::uint16_t>(next - reaches.begin());
      ++next->donors;
    }
  }
}

/// Gives each reach its order once all its donors have theirs. This uses up the counts of donors.
void StreamNetwork::rank_reaches() {
  constexpr std::uint8_t kRanked = UINT8_MAX;
  for (TileReaches& tile : tiles_) {
    for (Reach& start : tile.reaches) {
      for (Reach* reach = &start; reach->donors == 0;) {
        reach->donors = kRanked;
        if (reach->order == 0 || reach->is_tied) ++reach->order;
        links_by_order_.resize(std::max<std::size_t>(links_by_order_.size(), reach->order));
        if (reach->link != 0) ++links_by_order_[reach->order - 1];
        if (reach->next_tile == kNoTile) break;
        Reach& next = tiles_[reach->next_tile].reaches[reach->next_index];
        if (reach->order >= next.order) {
          next.is_tied = reach->order == next.order;
          next.order = reach->order;
        }
        --next.donors;
        reach = &next;
      }
    }
  }
}

void StreamNetwork::join() {
  connect_reaches();
  std::uint32_t links = 0;
  for_each_in_reading_order([&](std::size_t tile, std::size_t index) {
    Reach& reach = tiles_[tile].reaches[index];
    if (reach.donors == 1) return;
    if (links == UINT32_MAX) throw LimitError("there are more than 2^32 - 1 stream links");
    reach.link = ++links;
  });
  rank_reaches();
}

void StreamNetwork::paint(const Window& window, std::uint8_t* orders) const {
  std::fill_n(orders, window.shape.cells(), 0);
  for (const std::size_t tile : tiling_.tiles_in(window)) {
    for (const Reach& reach : tiles_[tile].reaches) {
      walk(tile, reach, [&](Cell cell) { orders[index_in(window, cell)] = reach.order; });
    }
  }
}

void StreamNetwork::for_each_link(const std::function<void(const Link&)>& visit) const {
  std::vector<Cell> cells;
  for_each_in_reading_order([&](std::size_t tile, std::size_t index) {
    const Reach* reach = &tiles_[tile].reaches[index];
    if (reach->link == 0) return;
    Link link{reach->link, 0, reach->order, 0, {}};
    cells.clear();
    while (link.downstream == 0) {
      const Cell beyond = walk(tile, *reach, [&](Cell cell) { cells.push_back(cell); });
      link.drained = reach->drained;
      if (reach->next_tile == kNoTile) break;
      tile = reach->next_tile;
      reach = &tiles_[tile].reaches[reach->next_index];
      link.downstream = reach->link;
      if (link.downstream != 0) cells.push_back(beyond);
    }
    link.cells = cells;
    visit(link);
  });
}

}  // namespace quintet::terrain
