#include "terrain/command/sources.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "terrain/command/loading.hpp"
#include "terrain/command/places.hpp"

namespace quintet::cli {
namespace {

std::string grid_outline(const Grid& grid) {
  const raster::Layout& layout = grid.layout();
  std::string text = fmt::format("{} has {} rows and {} columns", grid.title(), layout.shape.rows,
                                 layout.shape.columns);
  if (!layout.transform) return text;
  const raster::Point first = layout.transform->to_map({0, 0});
  const raster::Point last = layout.transform->to_map(layout.size());
  return fmt::format("{}, with an extent from ({:.10g}, {:.10g}) to ({:.10g}, {:.10g})", text,
                     first.x, first.y, last.x, last.y);
}

void require_same_grid(const Grid& mask, const Grid& grid) {
  const auto& theirs = mask.layout().transform;
  const auto& ours = grid.layout().transform;
  const bool both_placed = theirs && ours;
  if (mask.shape() != grid.shape() ||
      (both_placed && !theirs->matches(*ours, grid.layout().size()))) {
    throw InputError(fmt::format("the mask is on another grid: {}, but {}; resample it first",
                                 grid_outline(mask), grid_outline(grid)));
  }
  if (both_placed && !mask.raster()->shares_crs_with(*grid.raster())) {
    throw InputError(
        fmt::format("the mask is on another grid: {} and {} have different coordinate systems; "
                    "reproject it first",
                    mask.title(), grid.title()));
  }
}

/// `sources` points at the place of the first of `cells`, in rows of `stride`.
void mark_sources(const Cells& cells, const raster::Layout& layout, std::uint8_t* sources,
                  std::size_t stride) {
  const raster::Number zero = notation::stored_level(0, layout.type, {layout.scale, layout.offset});
  raster::with_cell_type(layout.type, [&]<class T>(T) {
    const T* const values = static_cast<const T*>(cells.view().cells());
    for (std::size_t row = 0, i = 0; row < cells.shape.rows; ++row) {
      for (std::size_t column = 0; column < cells.shape.columns; ++column, ++i) {
        const raster::Number value = values[i];
        if (value != zero && !std::isnan(value) && value != layout.nodata &&
            (cells.valid.empty() || cells.valid[i] != 0)) {
          sources[row * stride + column] = 1;
        }
      }
    }
  });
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
      require_same_grid(masks_.back(), grid);
    }
  }
}

void FloodSources::read_masks(const terrain::Window& window, std::uint8_t* sources) const {
  std::fill_n(sources, window.shape.cells(), 0);
  const std::size_t stride = window.shape.columns;
  for (const Grid& mask : masks_) {
    raster::for_each_piece(window.shape, [&](const terrain::Window& piece) {
      mark_sources(mask.read(raster::within(window, piece)), mask.layout(),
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
