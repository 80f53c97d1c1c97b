#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "terrain/engine/drainage/rim_graph.hpp"

namespace quintet::terrain {

/// The ways through one tile at a time. They stop in its halo. Each thread has its own.
class TileWays {
 public:
  explicit TileWays(const Tiling& tiling);

  /// Ways that point off the grid or at no data are made to end. Throws: InputError for a bad code.
  void load(const FlowPart& part, const Window& tile);

  [[nodiscard]] const Window& tile() const { return tile_; }
  [[nodiscard]] const std::uint8_t* codes() const { return codes_.data(); }
  void end_at(Offset cell) { codes_[cell] = kFlowEnds; }

  /// Returns `cell` itself where a way ends.
  [[nodiscard]] Offset receiver_of(Offset cell) const { return cell + kCodeOffsets[codes_[cell]]; }

  /// Calls `pass_on(cell, receiver)` for each step, after those that lead into `cell`, and returns
  /// the cells in that order. Throws: InputError if there is a loop.
  template <class PassOn>
  std::span<const Offset> go_downstream(PassOn pass_on) {
    Offset* end = list_sources();
    const std::uint8_t* codes = codes_.data();
    std::uint8_t* waiting = waiting_.data();
    for (const Offset* next = order_.data(); next != end; ++next) {
      const Offset cell = *next;
      const Offset receiver = cell + kCodeOffsets[codes[cell]];
      if (receiver == cell) continue;
      pass_on(cell, receiver);
      *end = receiver;
      end += --waiting[receiver] == 0;
    }
    const std::span<const Offset> order(order_.data(), end);
    if (order.size() != tile_.shape.cells()) report_loop();
    return order;
  }

  /// Finds where the way from each rim cell stops, and asks `value_at` once for each such cell.
  /// Throws: InputError if one of those ways is a loop.
  template <class Value, class ValueAt>
  TileRim<Value> follow_rim(ValueAt value_at) {
    TileRim<Value> rim{.stop_of_rim = find_stops()};
    rim.stops.reserve(stops_.size());
    for (const Offset cell : stops_) rim.stops.push_back({cell, value_at(cell)});
    return rim;
  }

 private:
  static constexpr auto kCodeOffsets = [] {
    std::array<Offset, 256> offsets{};
    for (Step step = 0; step < kStepCount; ++step) offsets[kStepCodes[step]] = kStepOffsets[step];
    return offsets;
  }();

  void require_known_codes(std::uint64_t row) const;
  void end_ways_into_no_data(std::uint64_t row);
  Offset* list_sources();
  std::vector<std::uint16_t> find_stops();
  [[noreturn]] void report_loop() const;

  Window tile_;
  std::vector<std::uint8_t> codes_;
  std::vector<std::uint8_t> waiting_;  ///< How many of a cell's donors are still to be passed on.
  std::vector<Offset> order_;
  std::vector<std::uint16_t> stop_of_cell_;
  std::vector<Offset> stops_;
};

}  // namespace quintet::terrain
