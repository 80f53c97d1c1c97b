#include "terrain/study/drainage.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "terrain/engine/drainage/hand.hpp"
#include "terrain/engine/drainage/watersheds.hpp"
#include "terrain/study/flow_weights.hpp"
#include "terrain/study/gauge_warnings.hpp"
#include "terrain/study/gauges.hpp"

namespace quintet::study {

using terrain::Cell;
using terrain::Scratch;
using terrain::Window;

namespace {

using GaugesByTile = std::map<std::size_t, std::vector<std::size_t>>;

/// Calls `visit(gauge, sums)` with the sums of each tile that lists the gauge. A tile is summed
/// once, however many gauges it has.
template <class Sum, class Visit>
void visit_gauges(const terrain::Accumulation<Sum>& accumulation, const terrain::Tiling& tiling,
                  const GaugesByTile& gauges, const Control& control, Visit visit) {
  terrain::ProgressMeter progress(control, "placing gauges", 0);
  Scratch<Sum> sums;
  for (const auto& [tile, listed] : gauges) {
    accumulation.read(tiling[tile], sums.claim(tiling[tile].shape.cells()), progress);
    for (const std::size_t gauge : listed) {
      visit(gauge, terrain::Plane<const Sum>{sums.data(), tiling[tile]});
    }
  }
}

}  // namespace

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
    load_cell_areas(ground_, window, areas);
  };
  return areas_ ? *areas_ : areas_.emplace(flow_, cell_areas, control_);
}

void Drainage::release_rim_graphs() {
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

void Drainage::take_sums(const terrain::Accumulation<double>& sums,
                         const TakeWindow<double>& take) {
  terrain::ProgressMeter progress = meter("accumulating");
  Scratch<double> values;
  for (const Window& window : flow_.windows()) {
    sums.read(window, values.claim(window.shape.cells()), progress);
    mark_no_data(flow_.read(window), values.data());
    take(window, {values.data(), window.shape.cells()});
  }
}

void Drainage::areas(const TakeWindow<double>& take) {
  if (!ground_.is_uniform()) return take_sums(settled_areas(), take);
  std::vector<double> areas;
  counts([&](const Window& window, std::span<const std::uint64_t> cells) {
    areas.resize(cells.size());
    areas_of_counts(ground_, cells, areas.data());
    take(window, areas);
  });
}

void Drainage::sums(const ViewWindow& weights, notation::Units units,
                    const TakeWindow<double>& take) {
  const auto real_weights = [&](const Window& window, double* values) {
    load_weights(weights(window), units, values);
  };
  release_rim_graphs();
  take_sums({flow_, real_weights, control_}, take);
}

std::vector<Gauge> Drainage::gauges(std::span<const Cell> points, Extent radius) {
  std::vector<Gauge> snapped = snap(points, radius);
  if (radius.amount == 0 && ground_.in_metres) {
    warn_of_missed_streams(snapped, snap(points, kBesideGauge), control_);
  }
  return snapped;
}

std::vector<Gauge> Drainage::snap(std::span<const Cell> points, Extent radius) {
  if (points.empty()) return {};
  const terrain::Tiling tiling(flow_.whole());
  std::vector<terrain::GaugeSnap> searches;
  GaugesByTile in_reach;
  for (std::size_t i = 0; i < points.size(); ++i) {
    searches.push_back(gauge_search(flow_.whole(), points[i], radius, ground_));
    for (const std::size_t tile : tiling.tiles_in(searches[i].reach())) in_reach[tile].push_back(i);
  }
  visit_gauges(settled_counts(), tiling, in_reach, control_,
               [&](std::size_t i, auto counts) { searches[i].consider(counts); });

  std::vector<Gauge> gauges;
  GaugesByTile snapped;
  for (const terrain::GaugeSnap& search : searches) {
    snapped[tiling.tile_of(search.best())].push_back(gauges.size());
    gauges.push_back(
        {search.best(), search.count(), static_cast<double>(search.count()) * ground_.areas[0]});
  }
  if (ground_.is_uniform()) return gauges;
  visit_gauges(settled_areas(), tiling, snapped, control_,
               [&](std::size_t i, auto areas) { gauges[i].area = areas[gauges[i].cell]; });
  return gauges;
}

Gauge Drainage::largest_outlet() {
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
  return snap({&best, 1}, {}).front();
}

std::uint32_t Drainage::watersheds(std::span<const Gauge> gauges,
                                   const TakeWindow<std::uint32_t>& take) {
  std::vector<Cell> cells;
  for (const Gauge& gauge : gauges) cells.push_back(gauge.cell);
  release_rim_graphs();
  EdgeWatch edge(flow_.whole(), gauges);
  const auto watch_and_take = [&](const Window& window, std::span<const std::uint32_t> labels) {
    if (!gauges.empty() && ground_.in_metres) edge.add(window, labels);
    take(window, labels);
  };
  const std::uint32_t count = terrain::label_watersheds(flow_, cells, watch_and_take, control_);
  edge.warn(control_);
  return count;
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
    if (is_uniform || threshold.in_cells) {
      settled_counts().read(window, counts.claim(size), progress);
    }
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
    StreamLink link{.id = found.id,
                    .order = found.order,
                    .area = found.drained,
                    .cells = {found.cells.begin(), found.cells.end()}};
    if (found.downstream != 0) link.downstream = found.downstream;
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
  release_rim_graphs();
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
