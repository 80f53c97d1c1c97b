// Flow accumulation by tiles (Barnes, 2017). Each tile is summed alone, to learn what it sends to
// its neighbours and where the way from each of its rim cells leaves. The graph of the rims then
// gives each rim cell its inflow, and each tile is summed again with that.

#include <algorithm>
#include <atomic>
#include <cstring>
#include <vector>

#include "terrain/engine/drainage/tiling.hpp"
#include "terrain/engine/scratch.hpp"

namespace quintet::terrain {
namespace {

constexpr std::size_t kNoRimCell = SIZE_MAX;

/// The water that enters each rim cell from other tiles, and the rim cell that it enters next.
template <class Sum>
struct RimFlow {
  std::vector<Sum> inflow;
  std::vector<std::size_t> next;

  /// Passes each inflow on down the graph. Returns false if the graph has a loop.
  bool settle() {
    constexpr std::uint32_t kDone = UINT32_MAX;
    std::vector<std::uint32_t> waiting(next.size());
    for (const std::size_t cell : next) {
      if (cell != kNoRimCell) ++waiting[cell];
    }
    std::size_t done = 0;
    for (std::size_t start = 0; start < next.size(); ++start) {
      for (std::size_t cell = start; waiting[cell] == 0; cell = next[cell]) {
        waiting[cell] = kDone;
        ++done;
        if (next[cell] == kNoRimCell) break;
        inflow[next[cell]] += inflow[cell];
        --waiting[next[cell]];
      }
    }
    return done == next.size();
  }
};

template <class Sum>
using Outflows = std::vector<std::pair<std::size_t, Sum>>;

/// Sums one tile at a time in topological order. The halo catches the water that leaves.
template <class Sum>
class TileAccumulator {
 public:
  /// `values` holds the weights, unless `Sum` is an integer, and then gets the sums.
  TileAccumulator(const FlowView& flow, const Tiling& tiling, Sum* values)
      : flow_(flow),
        tiling_(tiling),
        values_(values),
        codes_(tiling.array_size()),
        waiting_(codes_.size()),
        sums_(codes_.size()),
        order_(codes_.size()),
        ends_(codes_.size()) {}

  /// Sets the tile's part of `next`. Returns false if the tile has a loop or an unknown code.
  bool summarize(std::size_t tile, std::vector<std::size_t>& next, Outflows<Sum>& outflows) {
    const Window& window = tiling_[tile];
    if (!load(window) || sum(window.shape) != window.shape.cells()) return false;
    const auto rim_number_at = [&](Offset halo_cell) {
      const Cell cell = cell_at(window, halo_cell);
      const bool is_on_grid = halo_cell != kSink && contains({{}, flow_.shape}, cell);
      return is_on_grid ? tiling_.rim_number(cell) : kNoRimCell;
    };
    ends_[kSink] = kSink;
    for_each_halo_cell(window.shape, [&](Offset cell) {
      ends_[cell] = cell;
      if (sums_[cell] == 0) return;
      const std::size_t number = rim_number_at(cell);
      if (number != kNoRimCell) outflows.emplace_back(number, sums_[cell]);
    });
    for (std::size_t i = window.shape.cells(); i-- > 0;) {
      ends_[order_[i]] = ends_[receiver_of(order_[i], codes_[order_[i]])];
    }
    std::size_t number = tiling_.first_rim_number(tile);
    for_each_rim_cell(window.shape,
                      [&](Offset cell) { next[number++] = rim_number_at(ends_[cell]); });
    return true;
  }

  void finish(std::size_t tile, const std::vector<Sum>& inflow) {
    const Window& window = tiling_[tile];
    load(window);
    std::size_t number = tiling_.first_rim_number(tile);
    for_each_rim_cell(window.shape, [&](Offset cell) { sums_[cell] += inflow[number++]; });
    sum(window.shape);
    for (std::uint64_t row = 0; row < window.shape.rows; ++row) {
      const std::uint8_t* codes = &codes_[offset_at(row, 0)];
      const Sum* sums = &sums_[offset_at(row, 0)];
      Sum* values = values_ + index_of(window, row);
      std::copy_n(sums, window.shape.columns, values);
      if (std::memchr(codes, kFlowNoData, window.shape.columns) == nullptr) continue;
      for (std::size_t i = 0; i < window.shape.columns; ++i) {
        if (codes[i] == kFlowNoData) values[i] = 0;
      }
    }
  }

 private:
  /// Ways that end in the tile lead to this spare place, which lies past the halo's first row.
  static constexpr Offset kSink = kHaloStride - 1;

  static Offset receiver_of(Offset cell, std::uint8_t code) {
    static constexpr auto kOffsets = [] {
      std::array<Offset, 256> offsets{};
      for (Step step = 0; step < kStepCount; ++step) offsets[kStepCodes[step]] = kStepOffsets[step];
      return offsets;
    }();
    return kOffsets[code] == 0 ? kSink : cell + kOffsets[code];
  }

  template <class Visit>
  static void for_each_halo_cell(Shape shape, Visit visit) {
    for_each_rim_cell({shape.rows + 2, shape.columns + 2},
                      [&](Offset cell) { visit(cell - offset_at(0, 0)); });
  }

  [[nodiscard]] std::size_t index_of(const Window& window, std::uint64_t row) const {
    return (window.origin.row + row) * flow_.shape.columns + window.origin.column;
  }

  /// Returns whether all codes are known.
  bool load(const Window& window) {
    const std::size_t columns = window.shape.columns;
    std::uint8_t unknown = 0;
    for (std::uint64_t row = 0; row < window.shape.rows; ++row) {
      const std::uint8_t* codes = &flow_.codes[index_of(window, row)];
      std::copy_n(codes, columns, &codes_[offset_at(row, 0)]);
      for (std::size_t i = 0; i < columns; ++i) {
        const auto extra_bits = static_cast<std::uint8_t>(codes[i] & (codes[i] - 1));
        unknown |= codes[i] == kFlowNoData ? std::uint8_t{0} : extra_bits;
      }
      if constexpr (std::is_integral_v<Sum>) {
        std::fill_n(&sums_[offset_at(row, 0)], columns, 1);
      } else {
        std::copy_n(values_ + index_of(window, row), columns, &sums_[offset_at(row, 0)]);
      }
    }
    for_each_halo_cell(window.shape, [&](Offset cell) {
      codes_[cell] = kFlowEnds;
      waiting_[cell] = UINT8_MAX;
      sums_[cell] = 0;
    });
    return unknown == 0;
  }

  /// Lists in `order_` the cells that nothing drains into, and returns the end of that list.
  Offset* count_donors(Shape shape) {
    Offset* end = order_.data();
    for (std::uint64_t row = 0; row < shape.rows; ++row) {
      const Offset first = offset_at(row, 0);
      std::uint8_t* __restrict waiting = &waiting_[first];
      std::fill_n(waiting, shape.columns, 0);
      for (Step step = 0; step < kStepCount; ++step) {
        const std::uint8_t* __restrict donors = &codes_[first - kStepOffsets[step]];
        for (std::size_t i = 0; i < shape.columns; ++i) waiting[i] += donors[i] == kStepCodes[step];
      }
      for (Offset i = 0; i < shape.columns; ++i) {
        *end = first + i;
        end += waiting[i] == 0;
      }
    }
    return end;
  }

  /// Returns how many cells were summed, which is all of them unless there is a loop.
  std::size_t sum(Shape shape) {
    Offset* end = count_donors(shape);
    const std::uint8_t* codes = codes_.data();
    std::uint8_t* waiting = waiting_.data();
    Sum* sums = sums_.data();
    for (const Offset* next = order_.data(); next != end; ++next) {
      const Offset cell = *next;
      const Offset receiver = receiver_of(cell, codes[cell]);
      if (receiver == kSink) continue;
      sums[receiver] += sums[cell];
      *end = receiver;
      end += --waiting[receiver] == 0;
    }
    return end - order_.data();
  }

  const FlowView& flow_;
  const Tiling& tiling_;
  Sum* values_;
  std::vector<std::uint8_t> codes_;
  std::vector<std::uint8_t> waiting_;  ///< How many of a cell's donors are still to be summed.
  std::vector<Sum> sums_;
  std::vector<Offset> order_;  ///< Each cell comes after its donors.
  std::vector<Offset> ends_;   ///< The halo cell, or the sink, that each cell's way leads to.
};

template <class Sum>
void accumulate_by_tiles(const FlowView& flow, std::span<Sum> values, const Control& control) {
  using Worker = TileAccumulator<Sum>;
  require_one_a_cell(flow.codes.size(), flow.shape, "directions");
  require_one_a_cell(values.size(), flow.shape, "sums");
  ProgressMeter progress(control, "accumulating", 2 * flow.shape.cells());
  const Tiling tiling(flow.shape);
  RimFlow<Sum> rims{std::vector<Sum>(tiling.rim_count()),
                    std::vector<std::size_t>(tiling.rim_count())};
  std::vector<Outflows<Sum>> outflows(tiling.size());
  std::atomic<bool> sound = true;
  const auto summarize = [&](Worker& worker, std::size_t tile) {
    if (!worker.summarize(tile, rims.next, outflows[tile])) sound = false;
  };
  tiling.for_each<Worker>(progress, summarize, flow, tiling, values.data());
  for (const Outflows<Sum>& of_tile : outflows) {
    for (const auto& [number, amount] : of_tile) rims.inflow[number] += amount;
  }
  if (!sound || !rims.settle()) require_sound(flow, control);

  prefer_huge_pages(values.data(), values.size_bytes());
  const auto finish = [&](Worker& worker, std::size_t tile) { worker.finish(tile, rims.inflow); };
  tiling.for_each<Worker>(progress, finish, flow, tiling, values.data());
}

}  // namespace

void accumulate_cells(const FlowView& flow, std::span<std::uint64_t> counts,
                      const Control& control) {
  accumulate_by_tiles(flow, counts, control);
}

void accumulate_weights(const FlowView& flow, std::span<double> weights, const Control& control) {
  accumulate_by_tiles(flow, weights, control);
}

}  // namespace quintet::terrain
