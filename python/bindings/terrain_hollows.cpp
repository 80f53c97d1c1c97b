// The hollows of a grid in memory, and the water that rain leaves in them.

#include "terrain.hpp"
#include "terrain/study/choices.hpp"
#include "terrain/study/standing_water.hpp"

namespace quintet::python {
namespace {

/// A grid with the rules by which water runs off it. Python keeps what it refers to alive.
struct Runoff {
  Runoff(const Grid& heights, const study::GroundSizes& sizes, std::string_view outlets,
         int neighbors, const BoundSources& sinks)
      : grid(heights),
        ground(sizes),
        rules(study::runoff_rules(
            ground, grid.units, study::choice_named<terrain::Outlets>(study::kOutletNames, outlets),
            terrain::Neighbors{neighbors}, sinks.sources)) {}

  const Grid& grid;
  const study::GroundSizes& ground;
  terrain::RunoffRules rules;
};

/// Returns the rows, and stores each cell's id in `labels`.
nb::list list_hollows(const Runoff& runoff, const study::Placement& placement,
                      std::string_view min_depth, std::string_view min_area,
                      std::string_view min_volume, const Target& labels, unsigned threads) {
  const terrain::GridView& heights = runoff.grid.view;
  const study::LeastHollow least = study::read_least_hollow(
      {"min_depth", min_depth}, {"min_area", min_area}, {"min_volume", min_volume});
  const auto filter = study::hollow_filter(least, runoff.ground, heights.encoding().type);
  terrain::Hollows found = unlocked(threads, [&](const Control& control) {
    terrain::Hollows listed = terrain::hollows(heights, runoff.rules, filter, control);
    study::warn_if_none_listed(listed, least, control);
    listed.label({{}, heights.shape()}, span_of<std::uint32_t>(labels));
    return listed;
  });
  const study::HollowRows rows{std::move(found), placement, runoff.grid.units,
                               runoff.ground.height_unit};
  study::Table table{study::HollowRows::columns()};
  for (std::size_t id = 1; id <= rows.size(); ++id) table.rows.push_back({rows.values(id)});
  return rows_of(table);
}

/// The volumes that fell, are held and were lost.
using Balance = std::tuple<double, double, double>;

Balance settle(const Runoff& runoff, const terrain::Rainfall& rainfall, const Target& depths,
               const Control& control) {
  const auto [fallen, held, lost] = study::settle_rain(
      runoff.grid.view, rainfall, depths.data(), runoff.rules, runoff.ground, UINT64_MAX, control);
  return {fallen, held, lost};
}

Balance rain_evenly(const Runoff& runoff, std::string_view depth, const Target& depths,
                    unsigned threads) {
  return unlocked(threads, [&](const Control& control) {
    return settle(runoff, study::even_rain(depth, runoff.ground, control), depths, control);
  });
}

Balance rain_as_mapped(const Runoff& runoff, const Grid& rain, std::string_view unit,
                       const Target& depths, unsigned threads) {
  return unlocked(threads, [&](const Control& control) {
    const terrain::Rainfall rainfall =
        study::mapped_rain(rain.view, rain.units, unit, "rain_unit=", runoff.ground, control);
    return settle(runoff, rainfall, depths, control);
  });
}

}  // namespace

void bind_terrain_hollows(nb::module_& module) {
  const auto given = nb::arg();
  const auto exact = nb::arg().noconvert();
  module.attr("RAIN_UNITS") =
      std::vector(study::kRainUnitNames.begin(), study::kRainUnitNames.end());
  module.def("check_depth", [](std::string_view text) { study::read_depth(text); });
  nb::class_<Runoff>(module, "Runoff")
      .def(nb::init<const Grid&, const study::GroundSizes&, std::string_view, int,
                    const BoundSources&>(),
           nb::keep_alive<1, 2>(), nb::keep_alive<1, 3>(), nb::keep_alive<1, 6>())
      .def("hollows", list_hollows, given, given, given, given, exact, given)
      .def("rain_evenly", rain_evenly, given, exact, given)
      .def("rain_as_mapped", rain_as_mapped, given, given, exact, given);
}

}  // namespace quintet::python
