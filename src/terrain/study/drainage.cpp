#include "terrain/study/drainage.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "terrain/engine/drainage/gauge_snap.hpp"
#include "terrain/engine/drainage/hand.hpp"
#include "terrain/engine/drainage/real_heights.hpp"
#include "terrain/engine/drainage/watersheds.hpp"

namespace quintet::study {

using terrain::Cell;
using terrain::Scratch;
using terrain::Window;

Drainage::Drainage(terrain::FlowStore flow, const GroundSizes& ground, const Control& control)
    : flow_(std::move(flow)), ground_(ground), control_(control) {}

terrain::ProgressMeter Drainage::meter(std::string_view task) const {
  return {control_, task, flow_.whole().cells()};
}

const terrain::Accumulation<std::uint64_t>& Drainage::settled_counts() {
  return counts_ ? *counts_ : counts_.emplace(flow_, nullptr, control_);
}

const terrain::Accumulation<double>& Drainage::settled_areas() {
  const auto cell_areas = [this](const Window& window, double* areas) {
    for (std::uint64_t row = window.origin.row; row < end_row(window); ++row) {
      areas = std::fill_n(areas, window.shape.columns, ground_.area_in_row(row));
    }
  };
  return areas_ ? *areas_ : areas_.emplace(flow_, cell_areas, control_);
}

void Drainage::make_room_for_a_graph() {
  counts_.reset();
  areas_.reset();
}

void Drainage::directions(FlowCodes codes, const TakeWindow<std::uint8_t>& take) {
  terrain::ProgressMeter progress = meter("writing directions");
  std::vector<std::uint8_t> directions;
  for (const Window& window : flow_.windows()) {
    progress.advance(window.shape.cells());
    directions.resize(window.shape.cells());
    flow_.copy(window, directions.data());
    directions = write_directions(std::move(directions), codes);
    take(window, directions);
  }
}

void Drainage::counts(const TakeWindow<std::uint64_t>& take) {
  terrain::ProgressMeter progress = meter("accumulating");
  Scratch<std::uint64_t> counts;
  for (const Window& window : flow_.windows()) {
    settled_counts().read(window, counts.claim(window.shape.cells()), progress);
    take(window, {counts.data(), window.shape.cells()});
  }
}

void Drainage::mark_no_data(const Window& window, double* sums) {
  const auto codes = flow_.read(window).plane();
  for (std::uint64_t row = 0; row < window.shape.rows; ++row) {
    for (const std::uint8_t code : std::span(codes.row_of(window, row), window.shape.columns)) {
      if (code == terrain::kFlowNoData) *sums = NAN;
      ++sums;
    }
  }
}

void Drainage::take_sums(const terrain::Accumulation<double>& sums,
                         const TakeWindow<double>& take) {
  terrain::ProgressMeter progress = meter("accumulating");
  Scratch<double> values;
  for (const Window& window : flow_.windows()) {
    sums.read(window, values.claim(window.shape.cells()), progress);
    mark_no_data(window, values.data());
    take(window, {values.data(), window.shape.cells()});
  }
}

void Drainage::areas(const TakeWindow<double>& take) {
  if (!ground_.is_uniform()) return take_sums(settled_areas(), take);
  std::vector<double> areas;
  counts([&](const Window& window, std::span<const std::uint64_t> cells) {
    areas.resize(cells.size());
    std::ranges::transform(cells, areas.begin(), [area = ground_.areas[0]](std::uint64_t count) {
      return count == 0 ? NAN : static_cast<double>(count) * area;
    });
    take(window, areas);
  });
}

void Drainage::sums(const ViewWindow& weights, notation::Units units,
                    const TakeWindow<double>& take) {
  const auto real_weights = [&](const Window& window, double* values) {
    const terrain::GridView stored = weights(window);
    for (std::uint64_t row = 0; row < window.shape.rows; ++row) {
      terrain::load_stored_row(stored, row, values + row * window.shape.columns);
    }
    for (double& value : std::span(values, window.shape.cells())) {
      value = std::isnan(value) ? 0 : value * units.scale + units.offset;
    }
  };
  make_room_for_a_graph();
  take_sums({flow_, real_weights, control_}, take);
}

std::vector<Gauge> Drainage::snap(std::span<const Cell> points, Extent radius) {
  const terrain::Tiling tiling(flow_.whole());
  const std::span sizes =
      std::span(ground_.sizes).first(radius.in_cells ? 0 : ground_.sizes.size());
  terrain::ProgressMeter progress(control_, "placing gauges", 0);
  Scratch<std::uint64_t> counts;
  Scratch<double> areas;
  std::vector<Gauge> gauges;
  for (const Cell point : points) {
    terrain::GaugeSnap search(flow_.whole(), point, radius.amount, sizes);
    for (const std::size_t tile : tiling.tiles_in(search.reach())) {
      settled_counts().read(tiling[tile], counts.claim(tiling[tile].shape.cells()), progress);
      search.consider({counts.data(), tiling[tile]});
    }
    const auto count = static_cast<double>(search.count());
    Gauge& gauge =
        gauges.emplace_back(Gauge{search.best(), search.count(), count * ground_.areas[0]});
    if (ground_.is_uniform()) continue;
    const Window tile = tiling[tiling.tile_of(gauge.cell)];
    settled_areas().read(tile, areas.claim(tile.shape.cells()), progress);
    gauge.area = areas[index_in(tile, gauge.cell)];
  }
  return gauges;
}

Cell Drainage::largest_outlet() {
  Cell best;
  std::uint64_t most = 0;
  counts([&](const Window& window, std::span<const std::uint64_t> cells) {
    const auto found = std::ranges::max_element(cells);
    const auto index = static_cast<std::uint64_t>(found - cells.begin());
    const Cell cell{window.origin.row + index / window.shape.columns,
                    window.origin.column + index % window.shape.columns};
    if (*found < most || (*found == most && cell.row >= best.row)) return;
    best = cell;
    most = *found;
  });
  return best;
}

std::uint32_t Drainage::watersheds(std::span<const Gauge> gauges,
                                   const TakeWindow<std::uint32_t>& take) {
  std::vector<Cell> cells;
  for (const Gauge& gauge : gauges) cells.push_back(gauge.cell);
  make_room_for_a_graph();
  return terrain::label_watersheds(flow_, cells, take, control_);
}

terrain::StreamNetwork Drainage::streams(Extent threshold, std::uint64_t memory) {
  terrain::StreamNetwork network(flow_.whole());
  terrain::ProgressMeter progress(control_, "tracing streams", 0);
  Scratch<std::uint64_t> counts;
  Scratch<double> areas;
  Scratch<std::uint8_t> flags;
  const bool is_uniform = ground_.is_uniform();
  const auto area_at = [&, cell_area = ground_.areas[0]](std::size_t i) {
    return is_uniform ? static_cast<double>(counts[i]) * cell_area : areas[i];
  };
  for (const Window& window : flow_.windows()) {
    const std::size_t size = window.shape.cells();
    if (is_uniform || threshold.in_cells)
      settled_counts().read(window, counts.claim(size), progress);
    if (!is_uniform) settled_areas().read(window, areas.claim(size), progress);
    std::uint8_t* const is_stream = flags.claim(size);
    for (std::size_t i = 0; i < size; ++i) {
      const double drained = threshold.in_cells ? static_cast<double>(counts[i]) : area_at(i);
      is_stream[i] = drained >= threshold.amount ? 1 : 0;
    }
    network.add(flow_.read(window), is_stream, area_at, progress);
    if (network.bytes() > memory) {
      throw LimitError(fmt::format(
          "at this threshold the streams need more than the {} MiB that are left", memory >> 20));
    }
  }
  network.join();
  if (network.links_by_order().empty()) {
    control_.warn("no cell drains as much as the threshold, so there are no streams");
  }
  return network;
}

void Drainage::orders(const terrain::StreamNetwork& streams, const TakeWindow<std::uint8_t>& take) {
  Scratch<std::uint8_t> painted;
  directions(FlowCodes::esri, [&](const Window& window, std::span<const std::uint8_t> codes) {
    std::uint8_t* const orders = painted.claim(codes.size());
    streams.paint(window, orders);
    for (std::size_t i = 0; i < codes.size(); ++i) {
      orders[i] = codes[i] == terrain::kFlowNoData ? codes[i] : orders[i];
    }
    take(window, {orders, codes.size()});
  });
}

void Drainage::links(const terrain::StreamNetwork& streams,
                     const std::function<void(const StreamLink&)>& take) const {
  const auto difference = [](std::uint64_t to, std::uint64_t from) {
    return static_cast<double>(to) - static_cast<double>(from);
  };
  streams.for_each_link([&](const terrain::StreamNetwork::Link& found) {
    control_.throw_if_cancelled();
    StreamLink link{
        found.id,      found.downstream == 0 ? std::nullopt : std::optional(found.downstream),
        found.order,   0,
        found.drained, {found.cells.begin(), found.cells.end()}};
    if (link.cells.size() == 1) link.cells.push_back(found.cells.front());
    for (std::size_t i = 1; i < link.cells.size(); ++i) {
      const Cell from = link.cells[i - 1];
      link.length += terrain::ground_distance(terrain::size_in_row(ground_.sizes, from.row),
                                              difference(link.cells[i].row, from.row),
                                              difference(link.cells[i].column, from.column));
    }
    take(link);
  });
}

void Drainage::hand(const terrain::StreamNetwork& streams, const ViewWindow& heights,
                    notation::Units units, const TakeWindow<double>& take) {
  make_room_for_a_graph();
  terrain::measure_hand(
      flow_, heights,
      [&](const Window& window, std::uint8_t* flags) { streams.paint(window, flags); },
      [&](const Window& window, std::span<double> above) {
        for (double& height : above) height *= std::abs(units.scale);
        take(window, above);
      },
      control_);
}

}  // namespace quintet::study
