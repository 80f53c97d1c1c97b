// Shapes, tables and sizes on the ground.

#include <fmt/format.h>
#include <nanobind/stl/variant.h>

#include "terrain.hpp"
#include "terrain/study/ground.hpp"
#include "terrain/study/overlay.hpp"

namespace quintet::python {
namespace {

using study::GroundSizes;

study::Geometry geometry_of(Parts parts) {
  return std::make_from_tuple<study::Geometry>(std::move(parts));
}

void make_shapes(study::Table* shapes, std::vector<Parts> parts, std::string field,
                 std::vector<study::Value> values, const study::Placement& grid,
                 std::string_view option, bool may_miss) {
  study::Table table{{{std::move(field)}}};
  run_unlocked(1, [&](const Control& control) {
    for (std::size_t i = 0; i < parts.size(); ++i) {
      table.rows.push_back(
          {{std::move(values.at(i))}, study::onto_grid(geometry_of(std::move(parts[i])), grid)});
    }
    if (!may_miss || parts.empty()) {
      study::require_overlap(table, fmt::format("{}=", option), grid, control);
    }
  });
  new (shapes) study::Table(std::move(table));
}

GroundSizes measure(const study::Placement& grid, std::tuple<double, double, double> units,
                    std::string_view chosen, std::string_view declared) {
  return unlocked(1, [&](const Control& control) {
    GroundSizes ground =
        study::measure_ground(grid, std::make_from_tuple<raster::MapUnits>(units), control);
    ground.height_unit = study::height_unit_of(chosen, declared, grid.title, "z_unit=", control);
    return ground;
  });
}

/// Dask sends the sizes to its workers in this form.
using GroundState =
    std::tuple<std::vector<std::tuple<double, double, double>>, std::vector<double>, bool, double>;

GroundState state_of(const GroundSizes& ground) {
  GroundState state{{}, ground.areas, ground.in_metres, ground.height_unit};
  for (const auto [width, height, skew] : ground.sizes) {
    std::get<0>(state).emplace_back(width, height, skew);
  }
  return state;
}

void restore(GroundSizes* ground, const GroundState& state) {
  const auto& [sizes, areas, in_metres, height_unit] = state;
  new (ground) GroundSizes{{}, areas, in_metres, height_unit};
  for (const auto& [width, height, skew] : sizes) ground->sizes.push_back({width, height, skew});
}

}  // namespace

Parts parts_of(study::Geometry geometry) {
  return {std::move(geometry.points), std::move(geometry.lines), std::move(geometry.polygons)};
}

void rasterize(const study::Geometry& geometry, bool all_touched, terrain::Shape shape,
               std::uint8_t* cells) {
  const nb::gil_scoped_acquire lock;
  nb::ndarray<nb::numpy, std::uint8_t, nb::ndim<2>> canvas(cells, {shape.rows, shape.columns});
  nb::module_::import_("quintet._shapes")
      .attr("rasterize")(parts_of(geometry), all_touched, canvas.cast(nb::rv_policy::reference));
}

nb::list rows_of(const study::Table& table) {
  nb::list rows;
  for (const study::Feature& feature : table.rows) {
    nb::dict row;
    for (std::size_t i = 0; i < table.columns.size(); ++i) {
      row[table.columns[i].name.c_str()] = feature.values[i];
    }
    rows.append(row);
  }
  return rows;
}

void bind_terrain_shapes(nb::module_& module) {
  nb::class_<study::Table>(module, "Shapes")
      .def("__init__", make_shapes)
      .def_prop_ro("parts", [](const study::Table& shapes) {
        std::vector<Parts> parts;
        parts.reserve(shapes.rows.size());
        for (const study::Feature& row : shapes.rows) parts.push_back(parts_of(row.geometry));
        return parts;
      });
  module.def("onto_map", [](Parts parts, const study::Placement& grid) {
    return parts_of(study::onto_map(geometry_of(std::move(parts)), grid));
  });

  nb::class_<GroundSizes>(module, "Ground")
      .def_ro("areas", &GroundSizes::areas)
      .def("__getstate__", state_of)
      .def("__setstate__", restore);
  module.def("measure_ground", measure);
  module.attr("HEIGHT_UNITS") =
      std::vector(study::kHeightUnitNames.begin(), study::kHeightUnitNames.end());
}

}  // namespace quintet::python
