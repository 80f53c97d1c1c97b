// Drainage of a grid in memory, and its steps for Dask's chunks.

#include <nanobind/stl/variant.h>

#include <algorithm>

#include "terrain.hpp"
#include "terrain/engine/drainage/chunks.hpp"
#include "terrain/engine/drainage/gauge_snap.hpp"
#include "terrain/study/choices.hpp"
#include "terrain/study/drainage_tables.hpp"
#include "terrain/study/gauges.hpp"

namespace quintet::python {
namespace {

using study::GroundSizes;
using terrain::Border;
using terrain::Summary;
using terrain::Window;

study::FlowCodes codes_named(std::string_view name) {
  return study::choice_named<study::FlowCodes>(study::kFlowCodeNames, name);
}

terrain::ViewWindow windows_in(const Grid& grid) {
  return [&grid](const Window& window) { return grid.view.part(window); };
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
    gauges = drainage.snap(cells_at(points), study::read_length(snap));
    if (accumulation && weights != nullptr) {
      drainage.sums(windows_in(*weights), weights->units, into<double>(*accumulation));
    } else if (accumulation && accumulation->dtype() == nb::dtype<double>()) {
      drainage.areas(into<double>(*accumulation));
    } else if (accumulation) {
      drainage.counts(into<std::uint64_t, std::uint32_t>(*accumulation));
    }
    if (orders || hand) {
      const terrain::StreamNetwork streams = drainage.streams(study::read_area(threshold));
      if (hand) {
        drainage.hand(streams, windows_in(*heights), heights->units, into<double, float>(*hand));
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

Index place_gauge(const study::Placement& placement, const Grid& grid,
                  std::variant<notation::GivenPoint, study::Point> place, std::string_view name) {
  if (auto* point = std::get_if<notation::GivenPoint>(&place); point && !point->is_on_map()) {
    point->kind = notation::PointKind::cell;
  }
  const auto locate = [&](auto own) {
    return study::locate_gauge(placement, windows_in(grid), own, name);
  };
  return index_of(std::visit(locate, place));
}

/// A chunk's place: the whole grid's shape, then its own origin and shape.
using Place = std::tuple<Index, Index, Index>;

terrain::Shape whole_of(const Place& place) { return shape_at(std::get<0>(place)); }
Window window_of(const Place& place) {
  return {cell_at(std::get<1>(place)), shape_at(std::get<2>(place))};
}

/// `codes` cover the chunk, with or without a halo.
terrain::FlowPart flow_part(const Place& place, const Target& codes) {
  terrain::FlowPart part{whole_of(place), window_of(place), span_of<std::uint8_t>(codes)};
  if (codes.size() > part.window.shape.cells()) part.covered = with_halo(part.window, part.whole);
  return part;
}

nb::list join_chunks(std::string_view product, const std::vector<nb::bytes>& parts) {
  const std::vector<Summary> summaries = summaries_of(parts);
  const std::vector<Border> borders = unlocked(1, [&](const Control& control) {
    if (product == "directions") return terrain::join_directions(summaries, control);
    if (product == "counts") return terrain::join_counts(summaries);
    return product == "weights" ? terrain::join_weights(summaries)
                                : terrain::join_watersheds(summaries);
  });
  nb::list packed;
  for (const Border& border : borders) packed.append(bytes_of(border));
  return packed;
}

void bind_drain_steps(nb::module_& module) {
  const auto given = nb::arg();
  const auto exact = nb::arg().noconvert();
  module.attr("TILE_SIDE") = terrain::tile_side();
  module.def("join_chunks", join_chunks);
  module.def(
      "summarize_directions",
      [](const Place& place, const Grid& heights, const Grid& levels, const GroundSizes& ground,
         bool nodata_is_sea, const Flags& sinks, const Target& states) {
        const terrain::FilledPart part{whole_of(place), window_of(place), heights.view,
                                       levels.view,     ground.sizes,     nodata_is_sea,
                                       mask_of(sinks)};
        return bytes_of(unlocked(1, [&](const Control& control) {
          return terrain::summarize_directions(part, span_of<std::uint8_t>(states), control);
        }));
      },
      given, given, given, given, given, nb::arg().noconvert().none(), exact);
  module.def(
      "finish_directions",
      [](const Place& place, const nb::bytes& packed, const Target& states) {
        const auto border = packet_of<Border>(packed);
        run_unlocked(1, [&](const Control& control) {
          terrain::finish_directions(whole_of(place), window_of(place), border,
                                     span_of<std::uint8_t>(states), control);
        });
      },
      given, given, exact);
  module.def(
      "summarize_flow",
      [](std::string_view product, const Place& place, const Target& codes,
         const std::optional<Target>& weights, const std::vector<Index>& gauges) {
        const terrain::FlowPart part = flow_part(place, codes);
        return bytes_of(unlocked(1, [&](const Control& control) {
          if (weights) return terrain::summarize_weights(part, span_of<double>(*weights), control);
          if (product == "counts") return terrain::summarize_counts(part, control);
          return terrain::summarize_watersheds(part, cells_at(gauges), control);
        }));
      },
      given, given, exact, nb::arg().noconvert().none(), given);
  module.def(
      "finish_flow",
      [](std::string_view product, const Place& place, const Target& codes, const nb::bytes& packed,
         const Target& out) {
        const terrain::FlowPart part = flow_part(place, codes);
        const auto border = packet_of<Border>(packed);
        run_unlocked(1, [&](const Control& control) {
          if (product == "counts") {
            terrain::finish_counts(part, border, span_of<std::uint64_t>(out), control);
          } else if (product == "weights") {
            terrain::finish_weights(part, border, span_of<double>(out), control);
          } else {
            terrain::finish_watersheds(part, border, span_of<std::uint32_t>(out), control);
          }
        });
      },
      given, given, exact, given, exact);

  nb::class_<terrain::GaugeSnap>(module, "GaugeSnap")
      .def("__init__",
           [](terrain::GaugeSnap* search, Index shape, Index gauge, std::string_view snap,
              const GroundSizes& ground) {
             const study::Extent radius = study::read_length(snap);
             const auto sizes =
                 std::span(ground.sizes).first(radius.in_cells ? 0 : ground.sizes.size());
             new (search) terrain::GaugeSnap(shape_at(shape), cell_at(gauge), radius.amount, sizes);
           })
      .def_prop_ro("reach",
                   [](const terrain::GaugeSnap& search) {
                     const auto [origin, shape] = search.reach();
                     return std::pair(index_of(origin), Index(shape.rows, shape.columns));
                   })
      .def("best", [](terrain::GaugeSnap& search, const Target& counts) {
        search.consider({span_of<std::uint64_t>(counts).data(), search.reach()});
        return index_of(search.best());
      });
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
  module.def("place_gauge", place_gauge);
  module.def("follow_flow", follow_flow, exact, or_none, given, or_none, given, given, given,
             exact_or_none, exact_or_none, exact_or_none, exact_or_none, given);
  bind_drain_steps(module);
}

}  // namespace quintet::python
