// The first half of `TileSolver`: from cells to an outline.

#include "terrain/engine/geometry.hpp"
#include "terrain/engine/tile_solver.hpp"

namespace quintet::terrain {
namespace {

template <class Visit>
void for_each_place_along(Shape shape, Side side, Visit visit) {
  std::size_t place = side == kBottom ? (shape.rows - 1) * kTileSide : 0;
  if (side == kRight) place = shape.columns - 1;
  for (std::size_t left = length_of({{}, shape}, side); left > 0; --left) {
    visit(place);
    place += is_level(side) ? 1 : kTileSide;
  }
}

}  // namespace

template <class Key>
Outline TileSolver<Key>::outline(const Window& tile) {
  const Shape shape = tile.shape;
  const std::size_t index = ground_.index_of(tile);
  const bool has_summits = load(tile);
  const std::size_t most_sources =
      shape.cells() + 2 * (shape.rows + shape.columns) + ground_.sources.in_tile(index).size();
  basins_.find(kernels_, ground_.corners, has_summits ? has_data_.data() : nullptr, most_sources,
               graph_);

  Outline outline{
      {{ground_.origin.row + tile.origin.row, ground_.origin.column + tile.origin.column}, shape}};
  link_sources(tile, outline.window);
  for (const Side side : kSides) {
    if (on_edge(outline.window, side, ground_.whole)) continue;
    std::vector<Contact>& contacts = outline.sides[side];
    contacts.reserve(length_of(tile, side));
    for_each_place_along(shape, side, [&](std::size_t place) { contacts.push_back(keep(place)); });
  }
  for (const auto& mark : ground_.marks.in_tile(index)) {
    outline.marks.push_back(keep(mark.place));
    outline.marks.back().mark = mark.index;
  }
  outline.forest = graph_.reduce();
  outline.terminal_count = graph_.terminal_count();
  return outline;
}

/// Returns whether a cell with data may have a wall's key.
template <class Key>
bool TileSolver<Key>::load(const Window& tile) {
  const Shape shape = tile.shape;
  basins_.reset(shape);
  has_data_.claim(shape.rows * kTileSide);
  with_data_ = 0;
  bool has_summits = false;
  for (std::size_t row = 0; row < shape.rows; ++row) {
    const Cell first{tile.origin.row + row, tile.origin.column};
    if (row + kRowsAhead < shape.rows) {
      prefetch(address_of(ground_.grid, {first.row + kRowsAhead, first.column}),
               shape.columns * ground_.codec.bytes);
    }
    const RowCensus census = encode_row(kernels_, ground_.codec, ground_.grid, first, shape.columns,
                                        basins_.keys_of_row(row), &has_data_[row * kTileSide]);
    with_data_ += census.with_data;
    has_summits |= census.at_top > 0;
  }
  cast_voids(tile);
  return has_summits && ground_.voids != Voids::channels;
}

/// Gives the cells with no data the keys of the part that they play.
template <class Key>
void TileSolver<Key>::cast_voids(const Window& tile) {
  const Voids voids = ground_.voids;
  if (voids == Voids::walls || (voids != Voids::channels && with_data_ == tile.shape.cells())) {
    return;
  }
  const std::size_t columns = tile.shape.columns;
  for (std::size_t row = 0; row < tile.shape.rows; ++row) {
    Key* __restrict keys = basins_.keys_of_row(row);
    const std::uint8_t* __restrict has_data = &has_data_[row * kTileSide];
    if (voids == Voids::sea) {
      for (std::size_t i = 0; i < columns; ++i) keys[i] &= has_data[i] != 0 ? kWall<Key> : 0;
    } else if (voids == Voids::channels) {
      for (std::size_t i = 0; i < columns; ++i) keys[i] = has_data[i] != 0 ? kWall<Key> : 0;
    } else {
      const std::vector<bool>& outer = ground_.outer_voids[ground_.index_of(tile)];
      for (std::size_t i = 0; i < columns; ++i) {
        if (outer[row * columns + i]) keys[i] = 0;
      }
    }
  }
}

template <class Key>
void TileSolver<Key>::link_sources(const Window& tile, const Window& in_whole) {
  const Label* labels = basins_.labels();
  const auto link = [&](std::size_t place) {
    if (labels[place] != kWallLabel) graph_.link(kOcean, labels[place], basins_.key(place));
  };
  for (const auto& source : ground_.sources.in_tile(ground_.index_of(tile))) link(source.place);
  for (const Side side : kSides) {
    if (ground_.edge_is_source && on_edge(in_whole, side, ground_.whole)) {
      for_each_place_along(tile.shape, side, link);
    }
  }
  const bool has_sea = (ground_.voids == Voids::sea || ground_.voids == Voids::outer_sea) &&
                       with_data_ < tile.shape.cells();
  const MaskView mask = mask_from(ground_.source_mask, ground_.grid.shape().columns, tile.origin);
  if (!has_sea && mask.bytes == nullptr) return;
  for (std::size_t row = 0; row < tile.shape.rows; ++row) {
    for (std::size_t column = 0; column < tile.shape.columns; ++column) {
      const std::size_t place = row * kTileSide + column;
      // `link` passes over the cells with no data that are not sea.
      if (has_data_[place] == 0 ||
          (mask.bytes != nullptr && mask.bytes[row * mask.stride + column] != 0)) {
        link(place);
      }
    }
  }
}

template <class Key>
Contact TileSolver<Key>::keep(std::size_t place) {
  const Label label = basins_.labels()[place];
  if (label == kWallLabel) return {};
  return {basins_.key(place), graph_.keep(label)};
}

template Outline TileSolver<std::uint32_t>::outline(const Window&);
template Outline TileSolver<std::uint64_t>::outline(const Window&);

}  // namespace quintet::terrain
