#include <algorithm>
#include <array>
#include <numeric>

#include "common/core/prefetch.hpp"
#include "terrain/engine/drainage/tiling.hpp"
#include "terrain/engine/hollows/tile_survey.hpp"
#include "terrain/engine/scatter.hpp"
#include "terrain/engine/way_ends.hpp"

namespace quintet::terrain {

void CatchmentTracer::trace(const Window& tile, Plane<const std::uint8_t> codes,
                            TileHollows& found) {
  tile_ = tile;
  codes_ = codes;
  rim_.clear();
  for_each_rim_cell(tile.shape, [&](Offset offset) { rim_.push_back(cell_at({}, offset)); });
  link_cells(found);
  find_pour_points(found);
  list_outflows(found);
  follow_to_ends({links_.data(), tile.shape.cells()}, unsettled_);
  for (HollowPiece& piece : found.pieces) {
    if (piece.pour != UINT64_MAX) piece.onward = links_[piece.onward] - kWayEnd;
  }
  found.rim_stops.reserve(rim_.size());
  for (const Cell cell : rim_) found.rim_stops.push_back(static_cast<WayStop>(link_of(cell)));
  sum_catchments(found);
}

/// Links each cell to the next on its way, except in the pieces, where ways stop.
void CatchmentTracer::link_cells(TileHollows& found) {
  const auto columns = static_cast<std::uint32_t>(tile_.shape.columns);
  std::uint32_t* __restrict links = links_.claim(tile_.shape.cells());
  for (std::uint32_t row = 0; row < tile_.shape.rows; ++row, links += columns) {
    if (row + kRowsAhead < tile_.shape.rows)
      prefetch(codes_.row_of(tile_, row + kRowsAhead), columns);
    const std::uint8_t* __restrict codes = codes_.row_of(tile_, row);
    for (std::uint32_t i = 0; i < columns; ++i) {
      // These masks of ESRI's codes stand in for a table, so that the loop is vectorised.
      const std::uint8_t code = codes[i];
      const auto is_any = [code](std::uint8_t mask) {
        return static_cast<std::int16_t>((code & mask) != 0);
      };
      const auto down = static_cast<std::int16_t>(is_any(2 | 4 | 8) - is_any(32 | 64 | 128));
      const auto step = static_cast<std::int16_t>(down * static_cast<std::int16_t>(columns) +
                                                  is_any(128 | 1 | 2) - is_any(8 | 16 | 32));
      links[i] = code == kFlowEnds || code == kFlowNoData ? kWayEnd : row * columns + i + step;
    }
  }
  for (const PieceRun run : found.runs) {
    std::fill_n(&link_of({run.row, run.first}), run.last - run.first + 1, kWayEnd | run.piece);
  }
}

/// Finds the pour points that lie within the tile. Until the ways have been followed, a piece's
/// `onward` holds the index of its pour point in the tile.
void CatchmentTracer::find_pour_points(TileHollows& found) {
  for (const PieceRun run : found.runs) {
    HollowPiece& piece = found.pieces[run.piece - 1];
    // All of a hollow's water leaves it at one place.
    if (piece.pour != UINT64_MAX) continue;
    for (Cell cell{run.row, run.first}; cell.column <= run.last; ++cell.column) {
      const Cell next = neighbor_of(cell, step_of(cell));
      if (!contains({{}, tile_.shape}, next) || link_of(next) == (kWayEnd | run.piece)) continue;
      piece.pour = index_in_grid(next);
      piece.onward = static_cast<std::uint32_t>(&link_of(next) - links_.data());
    }
  }
}

void CatchmentTracer::list_outflows(TileHollows& found) {
  for (const Cell cell : rim_) {
    const std::uint32_t stop = link_of(cell) - kWayEnd;
    const auto piece = static_cast<WayStop>(stop <= found.pieces.size() ? stop : 0);
    found.rim_raised.push_back(piece != 0);
    const Step step = step_of(cell);
    if (step == kStepCount || contains({{}, tile_.shape}, neighbor_of(cell, step))) continue;
    found.outflows.push_back({index_in_grid(neighbor_of(cell, step)), 0, piece});
    if (piece != 0) continue;
    link_of(cell) =
        kWayEnd | static_cast<std::uint32_t>(found.pieces.size() + found.outflows.size());
  }
  found.outflows.shrink_to_fit();
}

void CatchmentTracer::sum_catchments(TileHollows& found) {
  const auto [rows, columns] = tile_.shape;
  // Cells side by side mostly share a stop. Each stop has several sums, so that one addition need
  // not wait for the one before.
  constexpr std::size_t kLanes = 4;
  std::vector<std::array<double, kLanes>> sums(1 + found.pieces.size() + found.outflows.size());
  for (std::size_t row = 0; row < rows; ++row) {
    const double weight = rules_.areas.weight(tile_.origin.row + row);
    const std::uint32_t* stops = &links_[row * columns];
    scatter(stops, columns,
            [&](std::size_t i, std::size_t stop) { sums[stop - kWayEnd][i % kLanes] += weight; });
  }
  std::size_t stop = 0;
  const auto next_sum = [&] {
    const auto& lanes = sums[++stop];
    return std::accumulate(lanes.begin(), lanes.end(), 0.0);
  };
  for (HollowPiece& piece : found.pieces) piece.catchment = next_sum();
  for (TileOutflow& outflow : found.outflows) outflow.catchment = next_sum();
}

}  // namespace quintet::terrain
