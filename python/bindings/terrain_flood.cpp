// What a flood study adds to the engine: seas, shapes as sources, walls, cuts and tables.

#include <fmt/format.h>

#include <cstring>

#include "terrain.hpp"
#include "terrain/study/earthworks.hpp"
#include "terrain/study/sources.hpp"
#include "terrain/study/stage_table.hpp"

namespace quintet::python {
namespace {

using study::StageTable;

/// A reader for a grid like `sample`, whose windows `view` gives. Each view need last only until
/// the next is asked for.
template <class View>
terrain::GridReader reader_over(terrain::Shape shape, const Grid& sample, View view) {
  const auto read_cells = [view](const terrain::Window& window, void* cells) {
    const terrain::GridView part = view(window);
    const std::size_t size = size_of(part.encoding().type);
    const std::size_t row_bytes = window.shape.columns * size;
    for (std::size_t row = 0; row < window.shape.rows; ++row) {
      std::memcpy(static_cast<char*>(cells) + row * row_bytes,
                  static_cast<const char*>(part.cells()) + row * part.stride() * size, row_bytes);
    }
  };
  const auto read_valid = [view](const terrain::Window& window, std::uint8_t* valid) {
    const terrain::GridView part = view(window);
    for (std::size_t i = 0; i < window.shape.cells(); ++i) {
      valid[i] = part.at({i / window.shape.columns, i % window.shape.columns}).has_value();
    }
  };
  return {shape, sample.view.encoding(), read_cells, read_valid};
}

/// The message for a point on the wrong kind of cell. With a `grid`, it names the nearest right
/// one.
std::string misplaced(Index cell, std::string_view option, bool wants_data, const Grid* grid) {
  std::optional<terrain::Cell> nearest;
  if (grid != nullptr) {
    const auto part = [grid](const terrain::Window& window) { return grid->view.part(window); };
    const terrain::GridReader reader = reader_over(grid->view.shape(), *grid, part);
    run_unlocked(1, [&](const Control& control) {
      nearest = study::nearest_cell(reader, cell_at(cell), wants_data, control);
    });
    if (wants_data && !nearest) return study::no_data_anywhere("the grid");
  }
  return (wants_data ? study::no_data_at : study::no_sea_at)(cell_at(cell), "the grid", option,
                                                             nearest);
}

/// Marks the shores of the seas at `cells` in `shores`. With none, it only warns of what a flood
/// from all no data takes in.
void survey_seas(const Grid& grid, const std::vector<Index>& cells, int neighbors,
                 std::string_view option, const std::optional<Target>& shores) {
  run_unlocked(1, [&](const Control& control) {
    terrain::Seas seas(terrain::Neighbors{neighbors}, UINT64_MAX);
    seas.add({}, grid.view);
    seas.join();
    if (shores) {
      seas.keep_those_at(cells_at(cells));
      seas.mark_with_shores({{}, grid.view.shape()}, span_of<std::uint8_t>(*shores).data());
    } else {
      study::warn_of_several_seas(seas, option, control);
    }
    study::warn_of_side_strip(seas, grid.view.shape(), option, control);
  });
}

/// The cells under polygons, and those under lines and points, as the bytes of their runs.
std::pair<nb::bytes, nb::bytes> runs_under(const study::Table& shapes, Index shape,
                                           std::string_view title) {
  const study::ShapeCells cells = unlocked(1, [&](const Control& control) {
    return study::cells_under(shapes, shape_at(shape), rasterize, title, control);
  });
  const auto packed = [](const study::Footprint& part) {
    return nb::bytes(part.runs().data(), std::span(part.runs()).size_bytes());
  };
  return {packed(cells.sea), packed(cells.touched)};
}

using GivenWalls = std::vector<std::pair<const study::Table*, std::string>>;

/// The changed grid's cell type, and for each stretch that changes, its first cell, its bytes and
/// whether it is a wall.
/// `read` takes a window's origin and shape, and gives a `Grid` like `sample`.
nb::tuple make_earthworks(Index shape, const Grid& sample, const nb::callable& read,
                          const GivenWalls& walls, const std::vector<const study::Table*>& cuts) {
  nb::object held;
  const auto view = [&](const terrain::Window& window) {
    const nb::gil_scoped_acquire lock;
    held = read(index_of(window.origin), Index(window.shape.rows, window.shape.columns));
    return nb::cast<const Grid&>(held).view;
  };
  terrain::Earthworks works(shape_at(shape), sample.view.encoding());
  run_unlocked(1, [&](const Control& control) {
    const study::Worksite site{reader_over(shape_at(shape), sample, view), sample.units, rasterize,
                               control};
    for (std::size_t i = 0; i < walls.size(); ++i) {
      study::add_walls(works, site, *walls[i].first, walls[i].second, fmt::format("wall[{}]", i));
    }
    for (std::size_t i = 0; i < cuts.size(); ++i) {
      study::add_cuts(works, site, *cuts[i], fmt::format("cut[{}]", i));
    }
  });
  const terrain::CellType type = works.encoding().type;
  nb::list patches;
  for (const bool is_wall : {true, false}) {
    for (const terrain::Window& stretch : is_wall ? works.walls() : works.cuts()) {
      std::vector<std::uint64_t> cells(stretch.shape.cells());
      works.apply(stretch.origin, view(stretch), cells.data());
      patches.append(nb::make_tuple(index_of(stretch.origin),
                                    nb::bytes(cells.data(), cells.size() * size_of(type)),
                                    is_wall));
    }
  }
  return nb::make_tuple(name_of(type), patches);
}

terrain::GridView water_over(const Grid& heights, const Target& levels, const Target& valid) {
  return {levels.data(),
          heights.view.shape(),
          heights.view.encoding(),
          0,
          {span_of<std::uint8_t>(valid).data()}};
}

void bind_stages(nb::module_& module) {
  const auto given = nb::arg();
  const auto exact = nb::arg().noconvert();
  module.def("check_levels", [](std::string_view text) { study::read_levels(text); });
  nb::class_<StageTable>(module, "Stages")
      .def("__init__",
           [](StageTable* stages, std::string_view levels, Index shape, const Grid& sample,
              const study::GroundSizes& ground) {
             new (stages) StageTable(study::read_levels(levels), shape_at(shape),
                                     sample.view.encoding(), sample.units, ground);
           })
      .def(
          "add",
          [](StageTable& stages, Index origin, const Grid& heights, const Target& levels,
             const Target& valid, const Flags& sea, unsigned threads) {
            run_unlocked(threads, [&](const Control& control) {
              stages.add(cell_at(origin), heights.view, water_over(heights, levels, valid),
                         mask_of(sea), control);
            });
          },
          given, given, exact, exact, nb::arg().noconvert().none(), given)
      .def(
          "number_cells",
          [](const StageTable& stages, const Grid& heights, const Target& levels,
             const Target& valid, const Target& numbers) {
            stages.curve().number_cells(water_over(heights, levels, valid),
                                        span_of<std::uint32_t>(numbers));
          },
          given, exact, exact, exact, nb::call_guard<nb::gil_scoped_release>())
      .def("sums",
           [](const StageTable& stages) { return bytes_of(terrain::Summary{stages.sums()}); })
      .def("merge",
           [](StageTable& stages, const nb::bytes& sums) {
             stages.merge({static_cast<const std::byte*>(sums.data()), sums.size()});
           })
      .def("warn",
           [](const StageTable& stages, bool of_edge) {
             run_unlocked(1, [&](const Control& control) {
               stages.warn_of_dry_levels(control);
               if (of_edge) stages.warn_of_edge(control);
             });
           })
      .def("rows", [](const StageTable& stages) { return rows_of(stages.table()); });
}

}  // namespace

void bind_terrain_flood(nb::module_& module) {
  const auto given = nb::arg();
  module.def("misplaced", misplaced, given, given, given, nb::arg().none());
  module.def("survey_seas", survey_seas, given, given, given, given, nb::arg().noconvert().none());
  module.def("runs_under", runs_under);
  module.def("make_earthworks", make_earthworks);
  bind_stages(module);
}

}  // namespace quintet::python
