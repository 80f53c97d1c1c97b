// Drainage of a grid in memory.

#include <nanobind/stl/variant.h>

#include <algorithm>

#include "terrain.hpp"
#include "terrain/study/choices.hpp"
#include "terrain/study/drainage_tables.hpp"
#include "terrain/study/flow_weights.hpp"
#include "terrain/study/gauges.hpp"

namespace quintet::python {
namespace {

using study::GroundSizes;
using terrain::Window;

study::FlowCodes codes_named(std::string_view name) {
  return study::choice_named<study::FlowCodes>(study::kFlowCodeNames, name);
}

/// Stores windows in an array of `Narrow` or of `Wide`, whichever it is.
template <class Wide, class Narrow = Wide>
terrain::TakeWindow<Wide> into(const Target& array) {
  if (array.itemsize() == sizeof(Wide)) {
    return terrain::into_array(span_of<Wide>(array).data(), array.shape(1));
  }
  return [&array](const Window& window, std::span<const Wide> values) {
    const auto [rows, columns] = window.shape;
    for (std::uint64_t row = 0; row < rows; ++row) {
      const std::size_t first = (window.origin.row + row) * array.shape(1) + window.origin.column;
      std::ranges::transform(values.subspan(row * columns, columns), &span_of<Narrow>(array)[first],
                             [](Wide value) { return static_cast<Narrow>(value); });
    }
  };
}

void find_directions(const Grid& grid, const GroundSizes& ground, std::string_view outlets,
                     const BoundSources& sinks, const Target& flow, unsigned threads) {
  run_unlocked(threads, [&](const Control& control) {
    terrain::drain(grid.view, span_of<std::uint8_t>(flow), ground.sizes,
                   study::choice_named<terrain::Outlets>(study::kOutletNames, outlets),
                   sinks.sources, control);
  });
}

using GaugeRow = std::tuple<Index, std::uint64_t, double>;

/// Fills the arrays that are given, and returns the gauges, the links and the watersheds.
/// `heights` is null if the directions are the user's, which may hold a loop.
/// `weights` is null for a sum of cells, which has whole numbers, or of their areas.
nb::tuple follow_flow(const Target& flow, const Grid* heights, const GroundSizes& ground,
                      const Grid* weights, std::string_view threshold,
                      const std::vector<Index>& points, std::string_view snap,
                      const std::optional<Target>& accumulation,
                      const std::optional<Target>& orders, const std::optional<Target>& hand,
                      const std::optional<Target>& labels, unsigned threads) {
  std::vector<study::Gauge> gauges;
  study::Table links{study::stream_columns()};
  study::Table basins{study::watershed_columns()};
  run_unlocked(threads, [&](const Control& control) {
    study::Drainage drainage(
        terrain::FlowView{span_of<std::uint8_t>(flow), {flow.shape(0), flow.shape(1)}}, ground,
        control);
    if (heights == nullptr) drainage.require_no_loop();
    gauges = drainage.gauges(cells_at(points), study::read_length(snap));
    if (accumulation && weights != nullptr) {
      drainage.sums(terrain::from_view(weights->view), weights->units, into<double>(*accumulation));
    } else if (accumulation && accumulation->dtype() == nb::dtype<double>()) {
      drainage.areas(into<double>(*accumulation));
    } else if (accumulation) {
      drainage.counts(into<std::uint64_t, std::uint32_t>(*accumulation));
    }
    if (orders || hand) {
      const terrain::StreamNetwork streams = drainage.streams(study::read_area(threshold));
      if (hand) {
        drainage.hand(streams, terrain::from_view(heights->view), heights->units,
                      into<double, float>(*hand));
      }
      if (orders) {
        drainage.orders(streams, into<std::uint8_t>(*orders));
        drainage.links(streams, [&](const study::StreamLink& link) {
          links.rows.push_back(study::stream_feature(link));
        });
      }
    }
    if (!labels) return;
    const std::uint32_t count = drainage.watersheds(gauges, into<std::uint32_t>(*labels));
    study::WatershedTally tally(ground);
    tally.add({{}, {flow.shape(0), flow.shape(1)}}, span_of<std::uint32_t>(*labels));
    for (std::uint32_t i = 0; i < count; ++i) basins.rows.push_back(tally.feature(i + 1));
  });
  std::vector<GaugeRow> rows;
  rows.reserve(gauges.size());
  for (const auto& [cell, cells, area] : gauges) rows.emplace_back(index_of(cell), cells, area);
  const nb::list link_rows = rows_of(links);
  return nb::make_tuple(rows, link_rows, std::move(links), rows_of(basins));
}

/// `grid` is null if it is lazy.
Index place_gauge(const study::Placement& placement, const Grid* grid,
                  std::variant<notation::GivenPoint, study::Point> place, std::string_view name) {
  if (auto* point = std::get_if<notation::GivenPoint>(&place); point && !point->is_on_map()) {
    point->kind = notation::PointKind::cell;
  }
  const terrain::ViewWindow cells = grid != nullptr ? terrain::from_view(grid->view) : nullptr;
  const auto locate = [&](auto own) { return study::locate_gauge(placement, cells, own, name); };
  return index_of(std::visit(locate, place));
}

}  // namespace

void bind_terrain_drain(nb::module_& module) {
  const auto given = nb::arg();
  const auto or_none = nb::arg().none();
  const auto exact = nb::arg().noconvert();
  const auto exact_or_none = nb::arg().noconvert().none();
  const nb::call_guard<nb::gil_scoped_release> without_gil;
  module.attr("FLOW_CODES") =
      std::vector(study::kFlowCodeNames.begin(), study::kFlowCodeNames.end());
  module.attr("FLOW_NO_DATA") = terrain::kFlowNoData;
  module.attr("THRESHOLD") = study::kDefaultThreshold;
  module.def("check_area", [](std::string_view text) { study::read_area(text); });
  module.def("check_length", [](std::string_view text) { study::read_length(text); });
  module.def("find_directions", find_directions, given, given, given, given, exact, given);
  module.def(
      "read_directions",
      [](const Grid& grid, std::string_view codes, Index origin, const Target& flow) {
        std::ranges::copy(study::read_directions(grid.view, codes_named(codes), cell_at(origin)),
                          span_of<std::uint8_t>(flow).begin());
      },
      given, given, given, exact, without_gil);
  module.def(
      "write_directions",
      [](std::string_view codes, const Target& flow) {
        const std::span cells = span_of<std::uint8_t>(flow);
        if (codes_named(codes) == study::FlowCodes::esri) return;
        std::ranges::copy(study::write_directions({cells.begin(), cells.end()}, codes_named(codes)),
                          cells.begin());
      },
      given, exact, without_gil);
  module.def("warn_if_south_up", [](const study::Placement& grid) {
    run_unlocked(1, [&](const Control& control) { study::warn_if_south_up(grid, control); });
  });
  module.def("count_type", [](Index shape) { return name_of(study::count_type(shape_at(shape))); });
  module.def("place_gauge", place_gauge, given, or_none, given, given);
  module.def("follow_flow", follow_flow, exact, or_none, given, or_none, given, given, given,
             exact_or_none, exact_or_none, exact_or_none, exact_or_none, given);
}

}  // namespace quintet::python
