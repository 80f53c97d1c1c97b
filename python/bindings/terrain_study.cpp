// The rules around the terrain engine: notations, points, sources, depths, defaults and messages.

#include <nanobind/stl/array.h>

#include "quintet/terrain/depths.hpp"
#include "terrain.hpp"
#include "terrain/study/cf_axes.hpp"
#include "terrain/study/choices.hpp"
#include "terrain/study/placement.hpp"
#include "terrain/study/sources.hpp"
#include "terrain/text/grid.hpp"

namespace quintet::python {
namespace {

using notation::GivenPoint;
using study::Placement;

nb::tuple read_grid_text(std::string_view text) {
  const notation::TextGrid grid = unlocked(1, [&](const Control& control) {
    return notation::read_grid(values_of({&text, 1}, notation::kGridFields)[0], control.on_warning);
  });
  const terrain::CellType type = grid.view().encoding().type;
  return nb::make_tuple(nb::bytes(grid.view().cells(), grid.shape.cells() * size_of(type)),
                        name_of(type), Index(grid.shape.rows, grid.shape.columns),
                        number_of(grid.nodata));
}

/// `change` is a Python function from x and y to another x and y.
auto point_changer(const nb::callable& change) {
  // A placement may be copied and used without the GIL.
  return [shared = std::make_shared<nb::callable>(change)](std::span<study::Point> points) {
    const nb::gil_scoped_acquire lock;
    for (study::Point& point : points) point = nb::cast<study::Point>((*shared)(point.x, point.y));
  };
}

void bind_places(nb::module_& module) {
  nb::class_<GivenPoint>(module, "Point")
      .def_prop_ro("is_on_map", &GivenPoint::is_on_map)
      .def_prop_ro("is_lonlat", [](const GivenPoint& point) {
        return point.kind == notation::PointKind::lonlat;
      });
  nb::class_<terrain::CfAxis>(module, "Axis")
      .def(nb::init<std::string, std::string, std::string, std::string>())
      .def_prop_ro("is_geographic", &terrain::CfAxis::is_geographic);
  module.def("is_transposed", terrain::is_transposed);
  module.def("read_point", notation::read_point);
  module.def("read_source", [](std::string_view text) {
    constexpr std::array kKinds = {"point", "edge", "nodata", "mask", "sea", "shapes"};
    const notation::GivenSource source = notation::read_source(text);
    return std::pair(kKinds.at(static_cast<std::size_t>(source.kind)), source.point);
  });
  nb::class_<Placement>(module, "Placement")
      .def("__init__",
           [](Placement* grid, Index shape, std::string title) {
             new (grid) Placement{{shape.first, shape.second}, std::move(title)};
           })
      .def("set_centres",
           [](Placement& grid, const std::vector<double>& rows, const std::vector<double>& columns,
              bool transposed) { grid.set_centres(rows, columns, transposed); })
      .def("set_transform",
           [](Placement& grid, const std::array<double, 6>& terms) { grid.transform = {terms}; })
      .def("set_system",
           [](Placement& grid, const nb::callable& from, const nb::callable& to, bool geographic) {
             grid.from_lonlat = point_changer(from);
             grid.to_lonlat = point_changer(to);
             grid.geographic = geographic;
           })
      .def_prop_ro("is_on_map", [](const Placement& grid) { return grid.transform.has_value(); })
      .def("locate", [](const Placement& grid, GivenPoint point) {
        // In Python two bare numbers are always a cell, as an array's index is.
        if (!point.is_on_map()) point.kind = notation::PointKind::cell;
        return index_of(study::locate(grid, {&point, 1}).front());
      });
  module.def("require_same_grid", study::require_same_grid);
}

void store_depths(const Grid& heights, const Target& levels, const Target& valid,
                  std::optional<std::string_view> level, const Target& depths) {
  const terrain::GridView& view = heights.view;
  const terrain::GridView water(levels.data(), view.shape(), view.encoding(), 0,
                                {static_cast<const std::uint8_t*>(valid.data())});
  auto surface = level ? notation::parse_level(*level) : std::nullopt;
  if (surface) surface = notation::stored_level(*surface, view.encoding().type, heights.units);
  terrain::depths(view, water, depths.data(), surface, heights.units.scale);
}

}  // namespace

void bind_terrain_study(nb::module_& module) {
  const auto given = nb::arg();
  const auto exact = nb::arg().noconvert();
  const nb::call_guard<nb::gil_scoped_release> without_gil;
  bind_places(module);
  module.def("read_grid", read_grid_text);
  module.def("is_level",
             [](std::string_view text) { return notation::parse_level(text).has_value(); });
  module.def("depth_type",
             [](std::string_view type) { return name_of(terrain::depth_type(type_named(type))); });
  module.def("depths", store_depths, given, exact, exact, nb::arg().none(), exact, without_gil);
  module.def(
      "mark_sources",
      [](const Grid& mask, const Target& flags) {
        study::mark_sources(mask.view, mask.units, static_cast<std::uint8_t*>(flags.data()),
                            flags.shape(1));
      },
      given, exact, without_gil);

  module.attr("FLOOD_NEIGHBORS") = static_cast<int>(study::kFloodNeighbors);
  module.attr("FILL_NEIGHBORS") = static_cast<int>(study::kFillNeighbors);
  module.attr("OUTLETS") = std::vector(study::kOutletNames.begin(), study::kOutletNames.end());
  module.attr("NO_DATA_ANYWHERE") = study::no_data_anywhere("the grid");
  module.attr("NOTHING_DRAINS") = study::kNothingDrains;
  module.def("nothing_flooded", study::nothing_flooded);
}

}  // namespace quintet::python
