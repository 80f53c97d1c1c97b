#include "terrain/command/sources.hpp"

#include <algorithm>

#include "terrain/command/loading.hpp"
#include "terrain/command/places.hpp"

namespace quintet::cli {
namespace {

Json runs_json(const study::Footprint& cells) {
  return Json::array_of(cells.runs(),
                        [](study::Run run) { return Json::array({run.row, run.begin, run.end}); });
}

}  // namespace

PlacedSources::PlacedSources(const Grid& grid, std::span<const notation::GivenSource> given,
                             std::string_view option, terrain::Neighbors neighbors,
                             const MemoryBound& memory, const Control& control)
    : grid_(grid), neighbors_(neighbors) {
  using Kind = notation::GivenSource::Kind;
  for (const notation::GivenSource& source : given) {
    plain_.edge |= source.kind == Kind::edge;
    plain_.nodata |= source.kind == Kind::nodata;
    if (source.kind == Kind::point) {
      plain_.cells.push_back(locate_with_data(grid, source.point, option, control));
    } else if (source.kind == Kind::sea) {
      sea_cells_.push_back(locate_without_data(grid, source.point, option, control));
    } else if (source.kind == Kind::mask) {
      masks_.push_back(load_grid({.words = {source.mask}}, {.memory = memory}, control));
      require_same_map(masks_.back(), grid, "mask");
    } else if (source.kind == Kind::shapes) {
      add_shapes(source.mask, control);
    }
  }
  if (sea_cells_.empty()) return;
  seas_ = memory.run(grid, false, [&](std::uint64_t share) {
    return terrain::Seas::of(grid.quiet_reader(control), neighbors, share, control);
  });
  seas_->keep_those_at(sea_cells_);
  study::warn_of_side_strip(*seas_, grid.shape(), option, control);
}

void PlacedSources::add_shapes(const std::string& name, const Control& control) {
  raster::VectorFile read = raster::read_vector(name, grid_.frame(), control);
  ShapeFile file{name, std::move(read.files)};
  study::ShapeCells cells =
      study::cells_under(read.table, grid_.shape(), raster::rasterize, file.title(), control);
  shapes_.push_back({std::move(file), std::move(cells)});
}

bool PlacedSources::has_sea() const {
  const auto has_polygons = [](const Shapes& shapes) { return !shapes.cells.sea.empty(); };
  return !masks_.empty() || std::ranges::any_of(shapes_, has_polygons);
}

void PlacedSources::read_sea(const terrain::Window& window, std::uint8_t* cells) const {
  std::fill_n(cells, window.shape.cells(), 0);
  const std::size_t stride = window.shape.columns;
  for (const Grid& mask : masks_) {
    raster::for_each_piece(window.shape, [&](const terrain::Window& piece) {
      study::mark_sources(mask.read(raster::within(window, piece)).view(), mask.units(),
                          cells + piece.origin.row * stride + piece.origin.column, stride);
    });
  }
  for (const Shapes& shapes : shapes_) shapes.cells.sea.mark(window, cells, stride);
}

void PlacedSources::mark_lines_and_points(const terrain::Window& window,
                                          std::uint8_t* cells) const {
  for (const Shapes& shapes : shapes_)
    shapes.cells.touched.mark(window, cells, window.shape.columns);
}

void PlacedSources::mark_seas_of_no_data(const terrain::Window& window, std::uint8_t* cells) const {
  if (seas_) seas_->mark_with_shores(window, cells);
}

void PlacedSources::read_marks(const terrain::Window& window, std::uint8_t* cells) const {
  read_sea(window, cells);
  mark_lines_and_points(window, cells);
  mark_seas_of_no_data(window, cells);
}

void PlacedSources::attach(terrain::GridReader& reader) const {
  if (!has_marks()) return;
  reader.read_sources = [this](const auto&... window) { read_marks(window...); };
}

terrain::Sources PlacedSources::whole(std::vector<std::uint8_t>& bytes) const {
  terrain::Sources sources = plain_;
  if (!has_marks()) return sources;
  bytes.resize(grid_.shape().cells());
  read_marks({{}, grid_.shape()}, bytes.data());
  sources.mask = {bytes.data()};
  return sources;
}

terrain::MarkCells PlacedSources::marks(const MemoryBound& memory, const Control& control) const {
  terrain::GridReader reader = grid_.quiet_reader(control);
  attach(reader);
  return memory.run(grid_, false, [&](std::uint64_t share) {
    return terrain::marks_of(reader, share, plain_, neighbors_, control);
  });
}

std::vector<std::filesystem::path> PlacedSources::files() const {
  std::vector<std::filesystem::path> files;
  for (const Grid& mask : masks_) std::ranges::copy(mask.files(), std::back_inserter(files));
  for (const Shapes& shapes : shapes_)
    std::ranges::copy(shapes.file.files, std::back_inserter(files));
  return files;
}

double PlacedSources::seconds_reading() const {
  double seconds = 0;
  for (const Grid& mask : masks_) seconds += mask.seconds_reading();
  return seconds;
}

std::vector<Json> PlacedSources::records() const {
  std::vector<Json> items;
  items.reserve(plain_.cells.size());
  for (const terrain::Cell cell : plain_.cells) items.push_back(cell_json(cell));
  if (plain_.edge) items.emplace_back("edge");
  if (plain_.nodata) items.emplace_back("nodata");
  for (const terrain::Cell cell : sea_cells_) {
    items.push_back(Json::object({{"nodata", cell_json(cell)}}));
  }
  for (const Grid& mask : masks_) items.push_back(Json::object(mask.record()));
  for (const auto& [file, cells] : shapes_) {
    Json::Members members = file.record();
    // Such a grid is recorded without its place on the map, so the shapes could not be put on it.
    if (grid_.is_raster_without_file()) {
      members.insert(members.end(),
                     {{"sea", runs_json(cells.sea)}, {"touched", runs_json(cells.touched)}});
    }
    items.push_back(Json::object(std::move(members)));
  }
  return items;
}

}  // namespace quintet::cli
