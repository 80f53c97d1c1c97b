#include "terrain/command/saved_grid.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>
#include <vector>

#include "common/core/memory.hpp"
#include "terrain/command/loading.hpp"
#include "terrain/command/options.hpp"
#include "terrain/command/places.hpp"
#include "terrain/text/overview.hpp"

namespace quintet::cli {
namespace {

constexpr std::uint64_t kCheckingBytesPerCell = 96;

terrain::CellType claimed_cell_type(const Claim& name) {
  const auto* const found = std::ranges::find(kCellTypeNames, name.get<std::string>());
  if (found == kCellTypeNames.end()) throw check::Fault("cell_type names no type");
  return static_cast<terrain::CellType>(found - kCellTypeNames.begin());
}

/// Unlike text, these may be infinite, and a long whole number stands for the nearest double.
notation::TextGrid claimed_floating_grid(const Claim& rows) {
  const terrain::Shape shape{rows.size(), rows.at(0).size()};
  std::vector<double> cells;
  for (const Claim& row : rows) {
    if (claimed_list(row, "a row of the grid").size() != shape.columns || row.empty())
      throw check::Fault("the grid is no rectangle");
    for (const Claim& cell : row) {
      const bool infinite = cell.is_string() && (cell == "inf" || cell == "-inf");
      if (infinite) cells.push_back(cell == "inf" ? HUGE_VAL : -HUGE_VAL);
      if (!infinite) cells.push_back(cell.is_null() ? NAN : cell.get<double>());
    }
  }
  return {shape, std::move(cells)};
}

/// Throws: check::Fault if whole numbers of `type` cannot hold `value`.
long double cell_of_type(long double value, terrain::CellType type) {
  if (type == terrain::CellType::float32) return static_cast<float>(value);
  const bool fits = raster::is_floating(type) || raster::with_cell_type(type, [value]<class T>(T) {
                      return value >= std::numeric_limits<T>::lowest() &&
                             value <= std::numeric_limits<T>::max() && value == std::trunc(value);
                    });
  if (!fits) throw check::Fault("a cell of the grid does not fit its cell_type");
  return value;
}

Grid load_saved_grid(const Claim& record, const Control& control) {
  const auto file = saved_file(record.at("grid"));
  if (!file) {
    const Claim& rows = claimed_list(record.at("grid"), "the grid");
    if (record.contains("cell_type") && raster::is_floating(claimed_cell_type(record["cell_type"])))
      return {claimed_floating_grid(rows), {}};
    return {notation::read_grid(notation::Text(rows.dump())), {}};
  }
  if (record.contains("companions")) {
    for (const Claim& companion : claimed_list(record["companions"], "companions"))
      saved_file(companion);
  }
  GridOptions options;
  if (record.contains("band")) {
    const std::int64_t band = claimed_integer(record["band"], "the band");
    if (!std::in_range<int>(band)) throw check::Fault("there is no such band");
    options.reading.band = static_cast<int>(band);
  }
  if (record.contains("nodata")) {
    const Claim& value = record["nodata"];
    options.reading.nodata =
        parse_nodata(value.is_string() ? value.get<std::string>() : value.dump());
    if (!options.reading.nodata) throw check::Fault("nodata is not a number");
  }
  if (record.contains("encoding")) {
    options.reading.encoding =
        terrain::colour_encoding_named(record["encoding"].get<std::string>());
  }
  Control quiet = control;
  quiet.on_warning = nullptr;  // They were given with the result.
  std::string name = record.value("dataset", file->path);
  const std::string written = record["grid"]["path"];
  if (const std::size_t at = name.find(written); at != std::string::npos) {
    name.replace(at, written.size(), file->path);
  }
  return load_grid_file(saved_path(name), options, quiet);
}

Grid with_saved_ground(Grid grid, const Claim& record) {
  GroundOptions options{record.value("z_unit", "")};
  // Cells that are written out have their walls and cuts already.
  const bool is_built = record.at("grid").is_array();
  if (!is_built && record.contains("wall")) {
    for (const Claim& wall : claimed_list(record["wall"], "wall")) {
      options.walls.push_back({saved_shape_file(wall), wall.at("height")});
    }
  }
  if (!is_built && record.contains("cut")) {
    for (const Claim& cut : claimed_list(record["cut"], "cut")) {
      options.cuts.push_back(saved_shape_file(cut));
    }
  }
  grid.set_ground(options, {});
  return grid;
}

}  // namespace

SavedGrid::SavedGrid(const Claim& record, const Control& control)
    : grid_(with_saved_ground(load_saved_grid(record, control), record)),
      type_(grid_.layout().type),
      units_(grid_.units()) {
  if (record.at("grid").is_array()) {
    if (record.contains("cell_type")) type_ = claimed_cell_type(record["cell_type"]);
    units_ = {record.value("scale", 1.0), record.value("offset", 0.0)};
    if (!std::isnormal(units_.scale)) throw check::Fault("the scale gives no heights");
  }
  read_cells(control);
}

SavedGrid::SavedGrid(Grid grid, const Control& control)
    : grid_(std::move(grid)), type_(grid_.layout().type), units_(grid_.units()) {
  read_cells(control);
}

void SavedGrid::read_cells(const Control& control) {
  const terrain::Shape shape = grid_.shape();
  plain_ = {shape.rows, shape.columns};
  if (shape.cells() > available_memory() / kCheckingBytesPerCell) {
    throw LimitError(fmt::format("{} is too large to verify: the plain check takes {} bytes a cell",
                                 grid_.title(), kCheckingBytesPerCell));
  }
  const Cells cells = grid_.read({{}, shape}, control);
  const terrain::GridView view = cells.view();
  plain_.heights.reserve(shape.cells());
  for (std::uint64_t i = 0; i < shape.cells(); ++i) {
    const auto height = view.at({i / shape.columns, i % shape.columns});
    plain_.heights.push_back(height ? stored(cell_of_type(notation::widened(*height), type_))
                                    : NAN);
  }
}

Claim SavedGrid::written(long double height) const {
  if (std::isnan(height)) return nullptr;
  const std::string text = raster::with_cell_type(type_, [&]<class T>(T) {
    return notation::level_text(static_cast<T>(stored(height)), units_);
  });
  return std::isinf(height) ? Claim(text) : Claim::parse(text);
}

std::size_t SavedGrid::cell(const Claim& value, std::string_view what) const {
  if (claimed_list(value, what).size() == 2) {
    const std::int64_t row = claimed_integer(value[0], what);
    const std::int64_t column = claimed_integer(value[1], what);
    if (row >= 0 && column >= 0 && std::cmp_less(row, plain_.rows) &&
        std::cmp_less(column, plain_.columns)) {
      return row * plain_.columns + column;
    }
  }
  throw check::Fault(fmt::format("{} is not a cell of the grid", what));
}

study::GroundSizes saved_ground(const SavedGrid& saved, const Claim& input) {
  if (!input.contains("cell_sizes")) return ground_sizes_of(saved.grid(), {});
  study::GroundSizes ground{.sizes = {}, .areas = {}};
  for (const Claim& row : claimed_list(input["cell_sizes"], "cell_sizes")) {
    ground.sizes.push_back({row.at(0), row.at(1), row.at(2)});
    ground.areas.push_back(row.at(3));
  }
  ground.height_unit = input.value("metres_per_height_unit", 1.0);
  if (ground.is_uniform() || ground.areas.size() == saved.plain().rows) return ground;
  throw check::Fault("cell_sizes does not fit the grid");
}

int claimed_neighbors(const Claim& input) {
  const std::int64_t neighbors = claimed_integer(input.at("neighbors"), "neighbors");
  if (neighbors != 4 && neighbors != 8) throw check::Fault("neighbors is neither 4 nor 8");
  return static_cast<int>(neighbors);
}

}  // namespace quintet::cli
