// The part of `Grid` that knows the unit of its heights, and its walls and cuts.

#include <cstring>

#include "terrain/command/grid.hpp"
#include "terrain/study/ground.hpp"

namespace quintet::cli {

void Grid::set_ground(const GroundOptions& options, const Control& control) {
  ground_ = options;
  if (options.walls.empty() && options.cuts.empty()) return;
  const study::Worksite site{quiet_reader(control), units(), raster::rasterize, control};
  terrain::Earthworks works(shape(), layout_.encoding());
  const auto read_shapes = [&](const std::string& name) {
    raster::VectorFile file = raster::read_vector(name, frame(), control);
    shape_files_.push_back({name, std::move(file.files)});
    return std::move(file.table);
  };
  for (const study::GivenWall& wall : options.walls) {
    const study::Table shapes = read_shapes(wall.file);
    study::add_walls(works, site, shapes, wall.height, shape_files_.back().title());
  }
  for (const std::string& cut : options.cuts) {
    const study::Table shapes = read_shapes(cut);
    study::add_cuts(works, site, shapes, shape_files_.back().title());
  }
  if (const terrain::CellType type = works.encoding().type; type != layout_.type) {
    layout_.nodata = layout_.nodata || layout_.masked ? std::optional(NAN) : std::nullopt;
    layout_.masked = false;
    layout_.type = type;
  }
  earthworks_ = std::move(works);
}

double Grid::height_unit(const Control& control) const {
  return study::height_unit_of(ground_.z_unit, raster_ ? raster_->height_unit() : "", title(),
                               "--z-unit", control);
}

void Grid::read_cells(const terrain::Window& window, void* cells) const {
  if (layout_.type == stored_.type) {
    read_stored_cells(window, cells);
    if (!earthworks_) return;
    return earthworks_->apply(window.origin, {cells, window.shape, stored_.encoding()}, cells);
  }
  // The stored cells are no wider than the changed ones, so they are read into the same room and
  // widened from the last row back.
  read_stored_cells(window, cells);
  std::vector<std::uint8_t> valid(stored_.masked ? window.shape.cells() : 0);
  if (stored_.masked) raster_->read_valid(window, valid.data());
  const std::size_t columns = window.shape.columns;
  const auto row_of = [&](std::size_t row, terrain::CellType type) {
    return static_cast<char*>(cells) + row * columns * terrain::size_of(type);
  };
  Cells line({1, columns}, stored_.encoding(), stored_.masked);
  for (std::size_t row = window.shape.rows; row-- > 0;) {
    line.paste({}, {row_of(row, stored_.type),
                    line.shape,
                    line.encoding,
                    0,
                    {stored_.masked ? &valid[row * columns] : nullptr}});
    earthworks_->apply({window.origin.row + row, window.origin.column}, line.view(),
                       row_of(row, layout_.type));
  }
}

void Grid::record_ground_options(Json::Members& members) const {
  if (!ground_.z_unit.empty()) members.emplace_back("z_unit", ground_.z_unit);
  std::vector<Json> walls;
  std::vector<Json> cuts;
  for (std::size_t i = 0; i < shape_files_.size(); ++i) {
    Json::Members record = shape_files_[i].record();
    const bool is_wall = i < ground_.walls.size();
    if (is_wall) record.emplace_back("height", ground_.walls[i].height);
    (is_wall ? walls : cuts).push_back(Json::object(std::move(record)));
  }
  if (!walls.empty()) members.emplace_back("wall", Json::array(std::move(walls)));
  if (!cuts.empty()) members.emplace_back("cut", Json::array(std::move(cuts)));
}

}  // namespace quintet::cli
