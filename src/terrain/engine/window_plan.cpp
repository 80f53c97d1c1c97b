#include "terrain/engine/window_plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "common/core/parallel.hpp"
#include "terrain/engine/geometry.hpp"
#include "terrain/engine/subgrid.hpp"

namespace quintet::terrain {
namespace {

// These hold for the worst terrain, with a pit in every other cell, and 64-bit keys.
constexpr double kSolverBytesPerCell = 96;  // Each thread needs this for each cell of a tile.
constexpr double kRimBytesPerCell = 96;     // Each cell of a rim needs this during a join.
constexpr double kBytesPerPart = 512;       // Each tile or window needs this for its record.

/// Taller bands are no faster, and show progress less often.
constexpr std::uint64_t kBandTiles = 8;
constexpr std::uint64_t kBandCells = 1 << 24;

double area_of(Shape shape) {
  return static_cast<double>(shape.rows) * static_cast<double>(shape.columns);
}

/// The cells on both sides of all cuts, when `shape` is cut into parts of shape `step`.
double rim_cells(Shape shape, Shape step) {
  return 2 * (area_of({divide_up(shape.rows, step.rows) - 1, shape.columns}) +
              area_of({shape.rows, divide_up(shape.columns, step.columns) - 1}));
}

double part_count(Shape shape, Shape step) {
  return area_of({divide_up(shape.rows, step.rows), divide_up(shape.columns, step.columns)});
}

double bytes_with(Shape shape, Shape window, MemoryNeeds needs) {
  const Shape tile{tile_side(), tile_side()};
  return needs.fixed + needs.per_cell * area_of(window) +
         kRimBytesPerCell * rim_cells(shape, window) +
         kBytesPerPart * (part_count(shape, window) + part_count(window, tile));
}

/// Each thread has a solver, and may be joining one group of tiles.
double bytes_per_thread(Shape shape) {
  const std::uint64_t side = tile_side();
  const Shape group{std::min(shape.rows, 8 * side), std::min(shape.columns, 8 * side)};
  return kSolverBytesPerCell * area_of({std::min(shape.rows, side), side}) +
         kRimBytesPerCell * rim_cells(group, {side, side});
}

/// The next smaller length to try, in whole tiles, or 0.
std::uint64_t shorter(std::uint64_t length) {
  const std::uint64_t tiles = divide_up(length, tile_side());
  return (tiles - std::max<std::uint64_t>(1, tiles / 4)) * tile_side();
}

}  // namespace

WindowPlan plan_windows(Shape shape, MemoryNeeds needs, std::uint64_t memory,
                        const Control& control) {
  require_shape(shape);
  const auto room = static_cast<double>(memory);
  const double per_thread = bytes_per_thread(shape);
  WindowPlan plan{shape, control};
  const bool one_tile = std::max(shape.rows, shape.columns) <= tile_side();
  const double cores = one_tile ? 1 : thread_count(control);
  const auto plan_for = [&](double threads) {
    const MemoryNeeds total{needs.per_cell, needs.fixed + threads * per_thread};
    plan.control.threads = static_cast<unsigned>(threads);
    plan.window = shape;
    plan.bytes = bytes_with(shape, shape, total);
    const std::uint64_t tallest =
        std::max(kBandTiles, kBandCells / shape.columns / tile_side()) * tile_side();
    for (auto columns = shape.columns; columns > 0; columns = shorter(columns)) {
      // Bands suit files that are stored by rows. Failing those, squares have the least rim.
      const std::uint64_t most_rows = columns == shape.columns ? tallest : columns;
      for (auto rows = std::min(shape.rows, most_rows); rows > 0; rows = shorter(rows)) {
        if (plan.bytes <= room) return;
        const double bytes = bytes_with(shape, {rows, columns}, total);
        if (bytes >= plan.bytes) continue;
        plan.window = {rows, columns};
        plan.bytes = bytes;
      }
    }
  };
  plan_for(std::clamp(std::floor(room / 4 / per_thread), 1.0, cores));
  if (plan.bytes > room) plan_for(1);
  return plan;
}

void require_room(const WindowPlan& plan, Shape shape, std::uint64_t memory) {
  if (plan.bytes <= static_cast<double>(memory)) return;
  constexpr double kMebibyte = 1 << 20;
  throw LimitError(fmt::format(
      "a grid of {} x {} cells needs {:.0f} MiB of working memory, but only {} MiB is allowed",
      shape.rows, shape.columns, std::ceil(plan.bytes / kMebibyte), memory >> 20));
}

GridView WindowBuffer::read(const Window& window) {
  const std::size_t count = window.shape.cells();
  const std::size_t bytes = count * size_of(grid_.encoding.type);
  prefer_huge_pages(cells_.claim(bytes), bytes);
  grid_.read_cells(window, cells_.data());
  if (grid_.read_valid) grid_.read_valid(window, valid_.claim(count));
  return {cells_.data(), window.shape, grid_.encoding, 0, {valid_.data()}};
}

}  // namespace quintet::terrain
