#include "terrain/command/saved_sources.hpp"

#include <cmath>

#include "terrain/study/sources.hpp"

namespace quintet::cli {
namespace {

using CellIndices = std::vector<std::size_t>;

void append_cells(CellIndices& cells, const CellIndices& more) {
  cells.insert(cells.end(), more.begin(), more.end());
}

CellIndices cells_of_saved_mask(const SavedGrid& saved, const Claim& record,
                                const Control& control) {
  const SavedGrid mask(record, control);
  if (mask.grid().shape() != saved.grid().shape()) {
    throw check::Fault("a mask has another shape than the grid");
  }
  const long double zero = mask.plain_level(0);
  CellIndices cells;
  for (std::size_t i = 0; i < mask.plain().heights.size(); ++i) {
    if (std::islessgreater(mask.plain().heights[i], zero)) cells.push_back(i);
  }
  return cells;
}

study::Footprint claimed_footprint(const Claim& runs) {
  std::vector<study::Run> read;
  for (const Claim& run : claimed_list(runs, "the cells of shapes")) {
    read.push_back({run.at(0), run.at(1), run.at(2)});
  }
  return study::Footprint(std::move(read));
}

study::ShapeCells cells_of_saved_shapes(const SavedGrid& saved, const Claim& record) {
  if (record.contains("sea")) {
    return {claimed_footprint(record["sea"]), claimed_footprint(record.at("touched"))};
  }
  const Grid& grid = saved.grid();
  return study::cells_under(raster::read_vector(saved_shape_file(record), grid.frame(), {}).table,
                            grid.shape(), raster::rasterize, "", {});
}

void append_footprint(CellIndices& cells, const study::Footprint& footprint, terrain::Shape shape) {
  footprint.for_each_in({{}, shape},
                        [&](std::uint64_t row, std::uint64_t begin, std::uint64_t end) {
                          for (auto column = begin; column < end; ++column)
                            cells.push_back(row * shape.columns + column);
                        });
}

}  // namespace

SavedSources saved_sources(const SavedGrid& saved, const Claim& sources, int neighbors,
                           const Control& control) {
  const auto& plain = saved.plain();
  SavedSources found;
  for (const Claim& source : claimed_list(sources, "the sources")) {
    if (source == "edge") {
      append_cells(found.cells, check::edge_cells(plain.rows, plain.columns));
    } else if (source == "nodata") {
      append_cells(found.cells, check::shore_cells(plain, check::Drains::nodata, neighbors));
    } else if (!source.is_object()) {
      found.cells.push_back(saved.cell(source, "a source"));
    } else if (source.contains("grid")) {
      append_cells(found.sea, cells_of_saved_mask(saved, source, control));
    } else if (source.contains("shapes")) {
      const study::ShapeCells cells = cells_of_saved_shapes(saved, source);
      append_footprint(found.sea, cells.sea, saved.grid().shape());
      append_footprint(found.cells, cells.touched, saved.grid().shape());
    } else {
      const std::size_t sea = saved.cell(source.at("nodata"), "a point in the sea");
      if (!std::isnan(plain.heights[sea])) throw check::Fault("a point in the sea has data");
      append_cells(found.cells, check::shore_of_sea(plain, sea, neighbors));
    }
  }
  append_cells(found.cells, found.sea);
  return found;
}

}  // namespace quintet::cli
