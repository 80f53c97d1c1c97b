// What is read off the flow directions by following ways: watersheds, stream orders and HAND.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "terrain/engine/drainage/d8.hpp"
#include "terrain/engine/drainage/real_heights.hpp"
#include "terrain/engine/subgrid.hpp"

namespace quintet::terrain {
namespace {

constexpr std::size_t kWayEnds = SIZE_MAX;

std::size_t index_in(Shape shape, Cell cell) { return cell.row * shape.columns + cell.column; }

/// Returns the index of the cell that `cell` drains to, or `kWayEnds`.
std::size_t receiver_in(const FlowView& flow, Cell cell) {
  const Step step = kStepOfCode[flow.codes[index_in(flow.shape, cell)]];
  if (step == kStepCount || !contains({{}, flow.shape}, neighbor_of(cell, step))) return kWayEnds;
  const std::size_t receiver = index_in(flow.shape, neighbor_of(cell, step));
  return flow.codes[receiver] == kFlowNoData ? kWayEnds : receiver;
}

template <class Visit>
void for_each_cell(Shape shape, const Control& control, Visit visit) {
  for (std::uint64_t row = 0; row < shape.rows; ++row) {
    control.throw_if_cancelled();
    for (std::uint64_t column = 0; column < shape.columns; ++column) visit(Cell{row, column});
  }
}

/// Calls `visit(cell, receiver)` with indices, for each cell after the one that it drains to.
/// Throws: InputError if there is a loop or an unknown code.
template <class Visit>
void for_each_going_upstream(const FlowView& flow, const Control& control, Visit visit) {
  enum Mark : std::uint8_t { kUnseen, kOnTrail, kVisited };
  require_one_a_cell(flow.codes.size(), flow.shape, "directions");
  std::vector<Mark> marks(flow.codes.size(), kUnseen);
  std::vector<std::size_t> trail;
  for_each_cell(flow.shape, control, [&](Cell cell) {
    std::size_t index = index_in(flow.shape, cell);
    while (index != kWayEnds && marks[index] != kVisited) {
      const std::uint8_t code = flow.codes[index];
      if (!is_known_code(code)) {
        throw InputError(fmt::format("cell [{}, {}] holds {}, which is no flow direction", cell.row,
                                     cell.column, code));
      }
      if (marks[index] == kOnTrail) {
        throw InputError(fmt::format("the flow directions run in a loop through cell [{}, {}]",
                                     cell.row, cell.column));
      }
      marks[index] = kOnTrail;
      trail.push_back(index);
      index = receiver_in(flow, cell);
      if (index != kWayEnds) cell = neighbor_of(cell, kStepOfCode[code]);
    }
    for (; !trail.empty(); trail.pop_back()) {
      visit(trail.back(), index);
      index = trail.back();
      marks[index] = kVisited;
    }
  });
}

/// Requires: the orders of all cells that drain into `cell` are final.
std::uint8_t order_from_donors(const FlowView& flow, std::span<const std::uint8_t> orders,
                               Cell cell) {
  std::uint8_t highest = 0;
  std::uint8_t order = 1;
  for (Step step = 0; step < kStepCount; ++step) {
    const Cell donor = neighbor_of(cell, reverse_of(step));
    if (!contains({{}, flow.shape}, donor)) continue;
    const std::size_t index = index_in(flow.shape, donor);
    if (flow.codes[index] != kStepCodes[step] || orders[index] < highest) continue;
    order = static_cast<std::uint8_t>(orders[index] + (orders[index] == highest ? 1 : 0));
    highest = orders[index];
  }
  return order;
}

template <class Real>
void subtract_stream_heights(const GridView& grid, const FlowView& flow,
                             std::span<const std::uint8_t> streams, std::span<double> heights,
                             const Control& control) {
  // Each cell first holds the index of its stream cell, which a double holds exactly.
  constexpr double kNone = std::numeric_limits<double>::quiet_NaN();
  for_each_going_upstream(flow, control, [&](std::size_t cell, std::size_t receiver) {
    heights[cell] = receiver == kWayEnds ? kNone : heights[receiver];
    if (streams[cell] != 0 && flow.codes[cell] != kFlowNoData) {
      heights[cell] = static_cast<double>(cell);
    }
  });
  using Wide = std::common_type_t<Real, double>;
  const auto [rows, columns] = flow.shape;
  std::vector<Real> ground(columns);
  std::size_t stream = kWayEnds;
  Real base = 0;
  for (std::uint64_t row = 0; row < rows; ++row) {
    control.throw_if_cancelled();
    load_reals(grid, {row, 0}, columns, ground.data());
    for (std::uint64_t column = 0; column < columns; ++column) {
      double& height = heights[row * columns + column];
      if (std::isnan(height)) continue;
      if (static_cast<std::size_t>(height) != stream) {
        stream = static_cast<std::size_t>(height);
        load_reals(grid, {stream / columns, stream % columns}, 1, &base);
      }
      height = ground[column] == base ? 0 : static_cast<double>(Wide{ground[column]} - Wide{base});
    }
  }
}

}  // namespace

void require_sound(const FlowView& flow, const Control& control) {
  for_each_going_upstream(flow, control, [](std::size_t, std::size_t) {});
}

std::uint32_t watersheds(const FlowView& flow, std::span<const Cell> gauges,
                         std::span<std::uint32_t> labels, const Control& control) {
  require_one_a_cell(flow.codes.size(), flow.shape, "directions");
  require_one_a_cell(labels.size(), flow.shape, "labels");
  std::ranges::fill(labels, 0);
  std::uint32_t count = 0;
  const auto number = [&](std::size_t cell) {
    if (count++ == UINT32_MAX) throw LimitError("there are more than 2^32 - 1 watersheds");
    if (labels[cell] == 0) labels[cell] = count;
  };
  for (const Cell gauge : gauges) {
    require_inside(flow.shape, gauge, "the gauge");
    const std::size_t cell = index_in(flow.shape, gauge);
    if (flow.codes[cell] == kFlowNoData) throw InputError(no_data_message(gauge, "the gauge"));
    number(cell);
  }
  if (gauges.empty()) {
    for_each_cell(flow.shape, control, [&](Cell cell) {
      const std::size_t index = index_in(flow.shape, cell);
      if (flow.codes[index] != kFlowNoData && receiver_in(flow, cell) == kWayEnds) number(index);
    });
  }
  for_each_going_upstream(flow, control, [&](std::size_t cell, std::size_t receiver) {
    if (labels[cell] == 0 && receiver != kWayEnds) labels[cell] = labels[receiver];
  });
  return count;
}

void strahler_orders(const FlowView& flow, std::span<const std::uint8_t> streams,
                     std::span<std::uint8_t> orders, const Control& control) {
  require_one_a_cell(streams.size(), flow.shape, "stream flags");
  require_one_a_cell(orders.size(), flow.shape, "orders");
  std::vector<std::uint8_t> waiting(orders.size());
  const auto is_stream = [&](std::size_t cell) {
    return cell != kWayEnds && streams[cell] != 0 && flow.codes[cell] != kFlowNoData;
  };
  for_each_going_upstream(flow, control, [&](std::size_t cell, std::size_t receiver) {
    orders[cell] = 0;
    if (is_stream(cell) && is_stream(receiver)) ++waiting[receiver];
  });
  for_each_cell(flow.shape, control, [&](Cell cell) {
    std::size_t index = index_in(flow.shape, cell);
    if (!is_stream(index) || waiting[index] != 0 || orders[index] != 0) return;
    for (;;) {
      orders[index] = order_from_donors(flow, orders, cell);
      const std::size_t receiver = receiver_in(flow, cell);
      if (!is_stream(receiver) || --waiting[receiver] != 0) return;
      cell = neighbor_of(cell, kStepOfCode[flow.codes[index]]);
      index = receiver;
    }
  });
}

void height_above_drainage(const GridView& grid, const FlowView& flow,
                           std::span<const std::uint8_t> streams, std::span<double> heights,
                           const Control& control) {
  if (grid.shape() != flow.shape) throw InputError("the grid and the directions differ in shape");
  require_one_a_cell(streams.size(), flow.shape, "stream flags");
  require_one_a_cell(heights.size(), flow.shape, "heights");
  require_apart(grid, std::as_bytes(heights));
  std::visit(
      [&]<class Number>(Number) {
        subtract_stream_heights<RealFor<Number>>(grid, flow, streams, heights, control);
      },
      zero_of(grid.encoding().type));
}

Cell snap_gauge(Shape shape, std::span<const std::uint64_t> counts, Cell gauge, double radius,
                std::span<const CellSize> sizes) {
  require_one_a_cell(counts.size(), shape, "counts");
  require_sizes(sizes, shape);
  require_inside(shape, gauge, "the gauge");
  if (!(radius >= 0)) throw InputError(fmt::format("a gauge cannot snap within {}", radius));
  const CellSize size = size_in_row(sizes, gauge.row);
  const auto range_round = [&](std::uint64_t centre, double spacing, std::uint64_t length) {
    const double steps = radius / spacing / std::sqrt(1 - size.skew * size.skew) + 1;
    const auto reach = static_cast<std::uint64_t>(std::min(steps, static_cast<double>(length)));
    return std::pair{centre - std::min(centre, reach), std::min(centre + reach + 1, length)};
  };
  const auto [top, bottom] = range_round(gauge.row, size.height, shape.rows);
  const auto [left, right] = range_round(gauge.column, size.width, shape.columns);
  Cell best = gauge;
  double nearest = 0;
  for (std::uint64_t row = top; row < bottom; ++row) {
    for (std::uint64_t column = left; column < right; ++column) {
      const std::uint64_t count = counts[index_in(shape, {row, column})];
      const std::uint64_t most = counts[index_in(shape, best)];
      if (count < most) continue;
      const double distance =
          ground_distance(size, static_cast<double>(row) - static_cast<double>(gauge.row),
                          static_cast<double>(column) - static_cast<double>(gauge.column));
      if (distance > radius || (count == most && distance >= nearest)) continue;
      best = {row, column};
      nearest = distance;
    }
  }
  return best;
}

}  // namespace quintet::terrain
