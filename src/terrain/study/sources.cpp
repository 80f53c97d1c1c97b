#include "terrain/study/sources.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/text/text.hpp"
#include "terrain/engine/geometry.hpp"
#include "terrain/engine/typed_row.hpp"
#include "terrain/engine/window_plan.hpp"
#include "terrain/study/features.hpp"
#include "terrain/study/nearest_cell.hpp"

namespace quintet::study {

void mark_sources(const terrain::GridView& mask, notation::Units units, std::uint8_t* sources,
                  std::size_t stride) {
  const long double zero = notation::stored_level(0, mask.encoding().type, units);
  const auto mark = [&]<class T>(T) {
    for (std::size_t row = 0; row < mask.shape().rows; ++row) {
      const terrain::TypedRow<T> cells(mask, row);
      for (std::size_t column = 0; column < mask.shape().columns; ++column) {
        if (cells.has_data(column) && cells[column] != zero) sources[row * stride + column] = 1;
      }
    }
  };
  std::visit(mark, terrain::zero_of(mask.encoding().type));
}

ShapeCells cells_under(const Table& shapes, terrain::Shape shape, const Rasterizer& rasterize,
                       std::string_view title, const Control& control) {
  std::vector<Run> sea;
  std::vector<Run> touched;
  const auto collect = [&](const Geometry& part, std::vector<Run>& runs) {
    const Footprint cells = footprint_of(part, Cover::centres, shape, rasterize, control);
    runs.insert(runs.end(), cells.runs().begin(), cells.runs().end());
  };
  for (const Feature& feature : shapes.rows) {
    collect({.polygons = feature.geometry.polygons}, sea);
    collect({.points = feature.geometry.points, .lines = feature.geometry.lines}, touched);
  }
  if (sea.empty() && touched.empty()) {
    control.warn(fmt::format(
        "{} names no cell: a polygon takes only the cells whose centres it holds", title));
  }
  return {Footprint(std::move(sea)), Footprint(std::move(touched))};
}

std::optional<terrain::Cell> nearest_cell(const terrain::GridReader& grid, terrain::Cell cell,
                                          bool with_data, const Control& control) {
  terrain::WindowBuffer buffer(grid);
  const auto cells = [&](const terrain::Window& window) {
    control.throw_if_cancelled();
    return buffer.read(window);
  };
  return nearest_cell(grid.shape, cells, centre_of(cell), with_data);
}

void warn_of_several_seas(const terrain::Seas& seas, std::string_view option,
                          const Control& control) {
  if (seas.is_overgrown()) {
    return control.warn(fmt::format(
        "{} nodata takes in no data that is too ragged to tell whether it is all one sea", option));
  }
  const std::vector<terrain::Seas::Sea> list = seas.list();
  if (list.size() < 2) return;
  control.warn(fmt::format(
      "{0} nodata takes in {1} separate stretches of no data, and water rises from each; for the "
      "largest alone, of {2}, write {0} nodata:cell:{3},{4}",
      option, notation::with_commas(list.size()), notation::counted(list[0].cells, "cell"),
      list[0].inside.row, list[0].inside.column));
}

void warn_of_side_strip(const terrain::Seas& seas, terrain::Shape shape, std::string_view option,
                        const Control& control) {
  // A real coast that meets a side at a slant is thin there too, but only for a short way.
  const terrain::Window strip = seas.longest_side_strip(shape);
  const std::uint64_t length = strip.shape.cells();
  const std::uint64_t side = strip.shape.rows == 1 ? shape.columns : shape.rows;
  if (length < std::max<std::uint64_t>(10, side / 20)) return;
  // If the strip is all the no data there is, the user must have meant it.
  const std::vector<terrain::Seas::Sea> list = seas.list();
  if (list.size() == 1 && list[0].cells == length) return;
  control.warn(fmt::format(
      "{} takes in a strip of no data, one cell wide, along the grid's side from cell [{}, {}] to "
      "[{}, {}]; if that is no sea, give the sea as a polygon, or as a point on its bed",
      option, strip.origin.row, strip.origin.column, end_row(strip) - 1, end_column(strip) - 1));
}

std::string no_data_anywhere(std::string_view title) {
  return fmt::format("every cell of {} is no data", title);
}

std::string no_data_at(terrain::Cell cell, std::string_view title, std::string_view option,
                       std::optional<terrain::Cell> nearest) {
  std::string message = fmt::format("cell [{}, {}] of {} has no data; choose another point with {}",
                                    cell.row, cell.column, title, option);
  if (!nearest) return message;
  return fmt::format("{}. The nearest cell with data is cell:{},{}", message, nearest->row,
                     nearest->column);
}

std::string no_sea_at(terrain::Cell cell, std::string_view title, std::string_view option,
                      std::optional<terrain::Cell> nearest) {
  std::string message =
      fmt::format("cell [{}, {}] of {} has data, but {} nodata:POINT needs a point on no data",
                  cell.row, cell.column, title, option);
  if (!nearest) return message;
  return fmt::format("{}. The nearest is nodata:cell:{},{}", message, nearest->row,
                     nearest->column);
}

std::string nothing_flooded(std::string_view option) {
  return fmt::format("{} names no cell that has data, so water reaches nothing", option);
}

}  // namespace quintet::study
