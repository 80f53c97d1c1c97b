#include "terrain/command/loading.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <variant>

#include "terrain/command/grid_file.hpp"
#include "terrain/gis/offline.hpp"
#include "terrain/study/cell_meaning.hpp"
#include "terrain/text/overview.hpp"

namespace quintet::cli {
namespace {

/// Whether two opposite edges of a raster are one meridian.
bool spans_the_globe(raster::Reader& raster) {
  const raster::Layout& layout = raster.layout();
  if (!layout.transform) return false;
  const raster::Affine& transform = *layout.transform;
  const raster::Point size = layout.size();
  const bool rows_run_east = transform.terms[1] == 0;
  const double cells = rows_run_east ? size.y : size.x;
  const auto across = [&](double step) {
    return transform.to_map(rows_run_east ? raster::Point{size.x / 2, step}
                                          : raster::Point{step, size.y / 2});
  };
  std::array edges = {across(0.5), across(cells - 0.5)};
  const auto span = [&] { return std::abs(edges[1].x - edges[0].x) * cells / (cells - 1); };
  const double nearly_all = 360 - 180 / cells;
  if (cells < 2 || span() < nearly_all) return false;
  if (!raster.has_crs()) {
    const double cell = span() / cells;
    const double west = std::abs(edges[0].x);
    return span() < 360 + 1.5 * cell && (west <= cell || std::abs(west - 180) <= cell) &&
           std::abs(transform.terms[3]) <= 90 + cell;
  }
  if (raster.is_geographic()) return true;
  constexpr double kMetresAroundTheMoon = 1e7;
  if (span() < kMetresAroundTheMoon) return false;
  try {
    raster.to_lonlat(edges);
  } catch (const InputError&) {
    return false;  // A local system has no longitudes.
  }
  return span() >= nearly_all;
}

void hide_marker(notation::TextGrid& grid, raster::Number marker) {
  terrain::Declaration declared{.type = grid.view().encoding().type, .markers = {marker}};
  if (grid.nodata)
    declared.markers.insert(declared.markers.begin(), notation::widened(*grid.nodata));
  const terrain::CellMeaning meaning(declared);
  std::visit(
      [&]<class T>(std::vector<T>& cells) {
        meaning.normalize(cells.data(), cells.size());
        const auto nodata = meaning.nodata();
        if (std::is_integral_v<T> && nodata) grid.nodata = static_cast<T>(*nodata);
      },
      grid.cells);
}

Grid with_options_checked(Grid grid, const raster::ReadOptions& options) {
  if (grid.raster() != nullptr) return grid;
  if (options.band.value_or(1) != 1) {
    throw InputError(fmt::format("{} is text, and has no band {}", grid.title(), *options.band));
  }
  if (options.encoding) {
    throw InputError(fmt::format("{} is text, and has no colours for --encoding", grid.title()));
  }
  return grid;
}

}  // namespace

bool is_gdal_name(std::string_view name) {
  const std::string_view prefix = name.substr(0, name.find(':'));
  const auto in_driver_name = [](char c) {
    return (c >= 'A' && c <= 'Z') || notation::is_digit(c) || c == '_';
  };
  return name.starts_with("/vsi") || name.starts_with("vrt://") || name.starts_with("netcdf:") ||
         raster::holds_url(name) ||
         (prefix.size() > 1 && prefix.size() + 1 < name.size() && name[prefix.size() + 1] != ' ' &&
          !notation::is_digit(prefix[0]) && std::ranges::all_of(prefix, in_driver_name));
}

Grid parse_text_grid(const notation::Text& text, Origin origin, const GridOptions& options,
                     const Control& control) {
  constexpr std::uint64_t kPeakBytesPerCell = 32;
  const auto ends_cell = [](char c) { return c == ',' || c == ';' || notation::is_space(c); };
  options.memory.require_room(kPeakBytesPerCell * std::ranges::count_if(text.view(), ends_cell),
                              "reading a grid as text (a raster needs far less)");
  const notation::Text value = notation::split_fields(text, notation::kGridFields).front();
  notation::TextGrid grid = notation::read_grid(value, control.on_warning);
  if (options.reading.nodata) hide_marker(grid, *options.reading.nodata);
  return {std::move(grid), std::move(origin), options.reading};
}

Grid load_grid_file(const std::string& name, const GridOptions& options, const Control& control) {
  Grid grid = with_options_checked(GridFile({name}, options, control).load(), options.reading);
  if (grid.raster() == nullptr) return grid;
  options.memory.prepare(grid);
  if (spans_the_globe(*grid.raster())) {
    control.warn(fmt::format(
        "{} spans 360° of longitude, but grids do not wrap around: no water crosses its seam",
        grid.title()));
  }
  return grid;
}

Grid load_grid(const Operands& operands, const GridOptions& options, const Control& control) {
  std::optional<Grid> grid;
  const auto read = [&](const notation::Text& text) {
    grid.emplace(parse_text_grid(text, {}, options, control));
  };
  if (operands.line) {
    read(*operands.line);
  } else if (operands.words.size() != 1) {
    read_operands(operands, {{notation::kGridFields[0], read}});
  } else if (const std::string& word = operands.words[0];
             is_gdal_name(word) || !read_if_instance(word, "GRID", read)) {
    Grid loaded = load_grid_file(word, options, control);
    loaded.set_ground(options.ground, control);
    return loaded;
  }
  grid->set_ground(options.ground, control);
  return with_options_checked(*std::move(grid), options.reading);
}

}  // namespace quintet::cli
