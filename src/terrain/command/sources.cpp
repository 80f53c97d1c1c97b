#include "terrain/command/sources.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "terrain/command/loading.hpp"
#include "terrain/command/places.hpp"
#include "terrain/study/sources.hpp"

namespace quintet::cli {
namespace {

void require_same_map(const Grid& mask, const Grid& grid) {
  study::require_same_grid(placement_of(mask), placement_of(grid));
  const bool both_placed = mask.layout().transform && grid.layout().transform;
  if (both_placed && !mask.raster()->shares_crs_with(*grid.raster())) {
    throw InputError(
        fmt::format("the mask is on another grid: {} and {} have different coordinate systems; "
                    "reproject it first",
                    mask.title(), grid.title()));
  }
}

}  // namespace

FloodSources::FloodSources(const Grid& grid, std::span<const notation::GivenSource> given,
                           const MemoryBound& memory, const Control& control) {
  using Kind = notation::GivenSource::Kind;
  for (const notation::GivenSource& source : given) {
    plain_.edge |= source.kind == Kind::edge;
    plain_.nodata |= source.kind == Kind::nodata;
    if (source.kind == Kind::point) {
      plain_.cells.push_back(locate_with_data(grid, source.point, "--from", control));
    } else if (source.kind == Kind::mask) {
      masks_.push_back(load_grid({.words = {source.mask}}, {.memory = memory}, control));
      require_same_map(masks_.back(), grid);
    }
  }
}

void FloodSources::read_masks(const terrain::Window& window, std::uint8_t* sources) const {
  std::fill_n(sources, window.shape.cells(), 0);
  const std::size_t stride = window.shape.columns;
  for (const Grid& mask : masks_) {
    raster::for_each_piece(window.shape, [&](const terrain::Window& piece) {
      study::mark_sources(mask.read(raster::within(window, piece)).view(), mask.units(),
                          sources + piece.origin.row * stride + piece.origin.column, stride);
    });
  }
}

Json FloodSources::record() const {
  std::vector<Json> items;
  items.reserve(plain_.cells.size());
  for (const terrain::Cell cell : plain_.cells) items.push_back(cell_json(cell));
  if (plain_.edge) items.emplace_back("edge");
  if (plain_.nodata) items.emplace_back("nodata");
  for (const Grid& mask : masks_) items.push_back(Json::object(mask.record()));
  return Json::array(std::move(items));
}

}  // namespace quintet::cli
