// The steps of drainage that Dask's workers take, each on one chunk.

#include "terrain.hpp"
#include "terrain/engine/drainage/chunks.hpp"
#include "terrain/study/flow_weights.hpp"
#include "terrain/study/gauges.hpp"

namespace quintet::python {
namespace {

using study::GroundSizes;
using terrain::Border;
using terrain::Summary;
using terrain::Window;

/// A chunk's place: the whole grid's shape, then its own origin and shape.
using ChunkPlace = std::tuple<Index, Index, Index>;

terrain::Shape whole_of(const ChunkPlace& place) { return shape_at(std::get<0>(place)); }
Window window_of(const ChunkPlace& place) {
  return {cell_at(std::get<1>(place)), shape_at(std::get<2>(place))};
}

/// `codes` cover the chunk, with or without a halo.
terrain::FlowPart flow_part(const ChunkPlace& place, const Target& codes) {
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

nb::bytes summarize_chunk_directions(const ChunkPlace& place, const Grid& heights,
                                     const Grid& levels, const GroundSizes& ground,
                                     bool nodata_is_sea, const Flags& sinks, const Target& states) {
  const terrain::FilledPart part{.whole = whole_of(place),
                                 .window = window_of(place),
                                 .heights = heights.view,
                                 .levels = levels.view,
                                 .sizes = ground.sizes,
                                 .nodata_is_sea = nodata_is_sea,
                                 .sinks = mask_of(sinks)};
  return bytes_of(unlocked(1, [&](const Control& control) {
    return terrain::summarize_directions(part, span_of<std::uint8_t>(states), control);
  }));
}

void finish_chunk_directions(const ChunkPlace& place, const nb::bytes& packed,
                             const Target& states) {
  const auto border = packet_of<Border>(packed);
  run_unlocked(1, [&](const Control& control) {
    terrain::finish_directions(whole_of(place), window_of(place), border,
                               span_of<std::uint8_t>(states), control);
  });
}

nb::bytes summarize_flow(std::string_view product, const ChunkPlace& place, const Target& codes,
                         const std::optional<Target>& weights, const std::vector<Index>& gauges) {
  const terrain::FlowPart part = flow_part(place, codes);
  return bytes_of(unlocked(1, [&](const Control& control) {
    if (weights) return terrain::summarize_weights(part, span_of<double>(*weights), control);
    if (product == "counts") return terrain::summarize_counts(part, control);
    return terrain::summarize_watersheds(part, cells_at(gauges), control);
  }));
}

void finish_flow(std::string_view product, const ChunkPlace& place, const Target& codes,
                 const nb::bytes& packed, const Target& out) {
  const terrain::FlowPart part = flow_part(place, codes);
  const auto border = packet_of<Border>(packed);
  run_unlocked(1, [&](const Control& control) {
    if (product == "counts") {
      terrain::finish_counts(part, border, span_of<std::uint64_t>(out), control);
    } else if (product == "weights") {
      terrain::finish_weights(part, border, span_of<double>(out), control);
      study::mark_no_data(part, span_of<double>(out).data());
    } else {
      terrain::finish_watersheds(part, border, span_of<std::uint32_t>(out), control);
    }
  });
}

void load_cell_areas(const ChunkPlace& place, const GroundSizes& ground, const Target& out) {
  study::load_cell_areas(ground, window_of(place), span_of<double>(out).data());
}

void load_chunk_weights(const Grid& weights, const Target& out) {
  study::load_weights(weights.view, weights.units, span_of<double>(out).data());
}

void areas_of_counts(const GroundSizes& ground, const Target& counts, const Target& out) {
  study::areas_of_counts(ground, span_of<std::uint64_t>(counts), span_of<double>(out).data());
}

}  // namespace

void bind_terrain_drain_chunks(nb::module_& module) {
  const auto given = nb::arg();
  const auto exact = nb::arg().noconvert();
  const auto exact_or_none = nb::arg().noconvert().none();
  const nb::call_guard<nb::gil_scoped_release> without_gil;
  module.attr("TILE_SIDE") = terrain::tile_side();
  module.def("join_chunks", join_chunks);
  module.def("summarize_directions", summarize_chunk_directions, given, given, given, given, given,
             exact_or_none, exact);
  module.def("finish_directions", finish_chunk_directions, given, given, exact);
  module.def("summarize_flow", summarize_flow, given, given, exact, exact_or_none, given);
  module.def("finish_flow", finish_flow, given, given, exact, given, exact);
  module.def("load_cell_areas", load_cell_areas, given, given, exact, without_gil);
  module.def("load_weights", load_chunk_weights, given, exact, without_gil);
  module.def("areas_of_counts", areas_of_counts, given, exact, exact, without_gil);

  nb::class_<terrain::GaugeSnap>(module, "GaugeSnap")
      .def("__init__",
           [](terrain::GaugeSnap* search, Index shape, Index gauge, std::string_view snap,
              const GroundSizes& ground) {
             new (search) terrain::GaugeSnap(study::gauge_search(shape_at(shape), cell_at(gauge),
                                                                 study::read_length(snap), ground));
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

}  // namespace quintet::python
