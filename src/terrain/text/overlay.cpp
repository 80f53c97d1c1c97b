#include "terrain/text/overlay.hpp"

#include <algorithm>
#include <bit>

namespace quintet::notation {
namespace {

/// Calls `visit(cell, index)` for each element of the window's `values` that is not 0.
template <class Visit>
void for_each_set_cell(const terrain::Window& window, std::span<const std::uint8_t> values,
                       const Visit& visit) {
  const std::uint64_t columns = window.shape.columns;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (values[i] == 0) continue;
    visit(terrain::Cell{window.origin.row + i / columns, window.origin.column + i % columns}, i);
  }
}

}  // namespace

void Overlay::add_mark(terrain::Cell cell, Mark mark) {
  marks_.resize(sampling_.shape().cells());
  Mark& kept = marks_[sampling_.block_of(cell)];
  kept = std::max(kept, mark);
}

void Overlay::add_marks(const terrain::Window& window, Mark mark,
                        std::span<const std::uint8_t> cells) {
  for_each_set_cell(window, cells, [&](terrain::Cell cell, std::size_t) { add_mark(cell, mark); });
}

void Overlay::add_marks(std::span<const terrain::Window> windows, Mark mark) {
  for (const terrain::Window& window : windows)
    add_marks(window, mark, std::vector<std::uint8_t>(window.shape.cells(), 1));
}

void Overlay::add_regions(const terrain::Window& window, std::span<const std::uint32_t> labels) {
  regions_.resize(sampling_.shape().cells());
  sampling_.for_each_sample(window, [&](std::size_t block, terrain::Cell cell) {
    regions_[block] = labels[cell.row * window.shape.columns + cell.column];
  });
}

void Overlay::add_streams(const terrain::Window& window, std::span<const std::uint8_t> directions,
                          std::span<const std::uint8_t> orders) {
  streams_.resize(sampling_.shape().cells());
  for_each_set_cell(window, orders, [&](terrain::Cell cell, std::size_t i) {
    if (directions[i] != 0 && !std::has_single_bit(directions[i])) return;  // It has no data.
    stream_cells_.resize(std::max<std::size_t>(stream_cells_.size(), orders[i]));
    ++stream_cells_[orders[i] - 1];
    if (directions[i] == 0) return;
    const auto [down, across] = kOutflowSteps[std::countr_zero(directions[i])];
    const terrain::Cell next{cell.row + down, cell.column + across};
    if (next.row >= sampling_.rows.cells || next.column >= sampling_.columns.cells) return;
    const std::array step{
        static_cast<int>(sampling_.rows.block_of(next.row) - sampling_.rows.block_of(cell.row)),
        static_cast<int>(sampling_.columns.block_of(next.column) -
                         sampling_.columns.block_of(cell.column))};
    const auto* const way = std::ranges::find(kOutflowSteps, step);
    if (way == kOutflowSteps.end()) return;  // The stream stays within its block.
    std::uint8_t& kept = streams_[sampling_.block_of(cell)][way - kOutflowSteps.begin()];
    kept = std::max(kept, orders[i]);
  });
}

}  // namespace quintet::notation
