#include "terrain/engine/drainage/tile_ways.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "terrain/engine/drainage/offset_list.hpp"

namespace quintet::terrain {

TileWays::TileWays(const Tiling& tiling)
    : codes_(tiling.array_size()), waiting_(codes_.size()), order_(codes_.size()) {}

void TileWays::load(const FlowPart& part, const Window& tile) {
  tile_ = tile;
  load_tile(part.plane(), tile, codes_.data());
  for_each_halo_cell(tile.shape, [&](Offset offset) {
    const Cell cell = cell_at(tile, offset);
    const std::uint8_t unseen = contains({{}, part.whole}, cell) ? kFlowEnds : kFlowNoData;
    codes_[offset] = contains(part.covered, cell) ? part.plane()[cell] : unseen;
  });
  const auto has_no_data = [&](std::uint64_t line) {
    return std::memchr(&codes_[line * kHaloStride], kFlowNoData, tile.shape.columns + 2) != nullptr;
  };
  unsigned lines_with_no_data = (has_no_data(0) ? 2 : 0) | (has_no_data(1) ? 1 : 0);
  for (std::uint64_t row = 0; row < tile.shape.rows; ++row) {
    require_known_codes(row);
    lines_with_no_data = (lines_with_no_data << 1 & 7) | (has_no_data(row + 2) ? 1 : 0);
    if (lines_with_no_data != 0) end_ways_into_no_data(row);
  }
  for_each_halo_cell(tile.shape, [&](Offset cell) { codes_[cell] = kFlowEnds; });
}

void TileWays::require_known_codes(std::uint64_t row) const {
  const std::span codes(&codes_[offset_at(row, 0)], tile_.shape.columns);
  std::uint8_t unknown = 0;
  for (const std::uint8_t code : codes) {
    const auto extra_bits = static_cast<std::uint8_t>(code & (code - 1));
    unknown |= code == kFlowNoData ? std::uint8_t{0} : extra_bits;
  }
  if (unknown == 0) return;
  const auto bad = std::ranges::find_if_not(codes, is_known_code);
  throw InputError(fmt::format("cell [{}, {}] holds {}, which is no flow direction",
                               tile_.origin.row + row, tile_.origin.column + (bad - codes.begin()),
                               *bad));
}

void TileWays::end_ways_into_no_data(std::uint64_t row) {
  std::uint8_t* const codes = &codes_[offset_at(row, 0)];
  const auto count = static_cast<std::ptrdiff_t>(tile_.shape.columns);
  std::array<std::uint8_t, kTileSide> kept{};
  for (std::ptrdiff_t i = 0; i < count; ++i) {
    std::uint8_t blocked = 0;
    for (Step step = 0; step < kStepCount; ++step) {
      const std::uint8_t next = codes[i + static_cast<std::int32_t>(kStepOffsets[step])];
      blocked |= static_cast<std::uint8_t>((next == kFlowNoData) & (codes[i] == kStepCodes[step]));
    }
    kept[i] = codes[i] & static_cast<std::uint8_t>(blocked - 1);
  }
  std::copy_n(kept.begin(), count, codes);
}

/// Lists in `order_` the cells that nothing drains into, and returns the end of that list.
Offset* TileWays::list_sources() {
  for_each_halo_cell(tile_.shape, [&](Offset cell) { waiting_[cell] = UINT8_MAX; });
  const auto count = static_cast<Offset>(tile_.shape.columns);
  Offset* end = order_.data();
  for (std::uint64_t row = 0; row < tile_.shape.rows; ++row) {
    const Offset first = offset_at(row, 0);
    std::uint8_t* const waiting = &waiting_[first];
    const std::uint8_t* const codes = &codes_[first];
    for (std::ptrdiff_t i = 0; i < count; ++i) {
      std::uint8_t donors = 0;
      for (Step step = 0; step < kStepCount; ++step) {
        donors += codes[i - static_cast<std::int32_t>(kStepOffsets[step])] == kStepCodes[step];
      }
      waiting[i] = donors;
    }
    end = append_offsets(waiting_.data(), first, count, std::logical_not(), end);
  }
  return end;
}

/// Lists the stops in `stops_`, and returns the position there of each rim cell's.
std::vector<std::uint16_t> TileWays::find_stops() {
  constexpr std::uint16_t kUnseen = UINT16_MAX;
  constexpr std::uint16_t kOnTrail = UINT16_MAX - 1;
  stop_of_cell_.assign(codes_.size(), kUnseen);
  stops_.clear();
  std::vector<std::uint16_t> stop_of_rim;
  stop_of_rim.reserve(2 * (tile_.shape.rows + tile_.shape.columns));
  for_each_rim_cell(tile_.shape, [&](Offset cell) {
    Offset* end = order_.data();
    for (; stop_of_cell_[cell] == kUnseen; cell = receiver_of(cell)) {
      stop_of_cell_[cell] = kOnTrail;
      *end++ = cell;
    }
    if (stop_of_cell_[cell] == kOnTrail) {
      if (receiver_of(cell) != cell) throw_loop_through(cell_at(tile_, cell));
      stop_of_cell_[cell] = static_cast<std::uint16_t>(stops_.size());
      stops_.push_back(cell);
    }
    const std::uint16_t stop = stop_of_cell_[cell];
    for (const Offset passed : std::span(order_.data(), end)) stop_of_cell_[passed] = stop;
    stop_of_rim.push_back(stop);
  });
  return stop_of_rim;
}

/// No way leads out of a loop, so the cells that still wait for a donor are just those on loops.
void TileWays::report_loop() const {
  for (Offset cell = offset_at(0, 0);; ++cell) {
    const Cell place = cell_at(tile_, cell);
    if (contains(tile_, place) && waiting_[cell] != 0) throw_loop_through(place);
  }
}

}  // namespace quintet::terrain
