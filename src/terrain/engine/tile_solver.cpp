#include "terrain/engine/tile_solver.hpp"

#include <array>
#include <cstring>

#include "terrain/engine/geometry.hpp"

namespace quintet::terrain {
namespace {

template <class Visit>
void for_each_place_along(Shape shape, Side side, Visit visit) {
  std::size_t place = side == kBottom ? (shape.rows - 1) * kTileSide : 0;
  if (side == kRight) place = shape.columns - 1;
  for (std::size_t left = length_of({{}, shape}, side); left > 0; --left) {
    visit(place);
    place += is_horizontal(side) ? 1 : kTileSide;
  }
}

}  // namespace

template <class Key>
SpillGraph TileSolver<Key>::reduce(const Window& tile) {
  const Shape shape = tile.shape;
  const std::size_t index = subgrid_.index_of(tile);
  const bool has_max_keys = load(tile);
  const std::size_t most_sources =
      shape.cells() + 2 * (shape.rows + shape.columns) + subgrid_.sources.in_tile(index).size();
  basins_.find(kernels_, subgrid_.diagonals, has_max_keys ? has_data_.data() : nullptr,
               most_sources, graph_);

  SpillGraph spill_graph{
      {{subgrid_.origin.row + tile.origin.row, subgrid_.origin.column + tile.origin.column},
       shape}};
  link_sources(tile, spill_graph.window);
  for (const Side side : kSides) {
    if (on_edge(spill_graph.window, side, subgrid_.whole)) continue;
    std::vector<RimCell>& cells = spill_graph.sides[side];
    cells.reserve(length_of(tile, side));
    for_each_place_along(shape, side,
                         [&](std::size_t place) { cells.push_back(make_terminal(place)); });
  }
  for (const auto& query : subgrid_.queries.in_tile(index)) {
    spill_graph.queries.push_back(make_terminal(query.place));
    spill_graph.queries.back().query = query.index;
  }
  spill_graph.forest = graph_.reduce();
  spill_graph.terminal_count = graph_.terminal_count();
  return spill_graph;
}

/// Encodes the tile's cells as keys. Returns whether a cell with data may have a wall's key.
template <class Key>
bool TileSolver<Key>::load(const Window& tile) {
  const Shape shape = tile.shape;
  basins_.reset(shape);
  has_data_.claim(shape.rows * kTileSide);
  with_data_ = 0;
  bool has_max_keys = false;
  for (std::size_t row = 0; row < shape.rows; ++row) {
    const Cell first{tile.origin.row + row, tile.origin.column};
    if (row + kRowsAhead < shape.rows) {
      prefetch(address_of(subgrid_.grid, {first.row + kRowsAhead, first.column}),
               shape.columns * subgrid_.codec.bytes);
    }
    const RowCounts counts =
        encode_row(kernels_, subgrid_.codec, subgrid_.grid, first, shape.columns,
                   basins_.keys_of_row(row), &has_data_[row * kTileSide]);
    with_data_ += counts.with_data;
    has_max_keys |= counts.at_max_key > 0;
  }
  apply_nodata_role(tile);
  return has_max_keys && subgrid_.nodata_role != NodataRole::nodata_only;
}

/// Gives the cells with no data the lowest key where they are sea, and leaves the rest as walls.
template <class Key>
void TileSolver<Key>::apply_nodata_role(const Window& tile) {
  const NodataRole nodata_role = subgrid_.nodata_role;
  if (nodata_role == NodataRole::walls ||
      (nodata_role != NodataRole::nodata_only && with_data_ == tile.shape.cells())) {
    return;
  }
  const std::size_t columns = tile.shape.columns;
  for (std::size_t row = 0; row < tile.shape.rows; ++row) {
    Key* __restrict keys = basins_.keys_of_row(row);
    const std::uint8_t* __restrict has_data = &has_data_[row * kTileSide];
    if (nodata_role == NodataRole::sea) {
      for (std::size_t i = 0; i < columns; ++i) keys[i] &= has_data[i] != 0 ? kWall<Key> : 0;
    } else if (nodata_role == NodataRole::nodata_only) {
      for (std::size_t i = 0; i < columns; ++i) keys[i] = has_data[i] != 0 ? kWall<Key> : 0;
    } else {
      const std::vector<bool>& outer = subgrid_.outer_nodata[subgrid_.index_of(tile)];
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
  for (const auto& source : subgrid_.sources.in_tile(subgrid_.index_of(tile))) link(source.place);
  for (const Side side : kSides) {
    if (subgrid_.edge_is_source && on_edge(in_whole, side, subgrid_.whole)) {
      for_each_place_along(tile.shape, side, link);
    }
  }
  const bool has_sea =
      (subgrid_.nodata_role == NodataRole::sea || subgrid_.nodata_role == NodataRole::outer_sea) &&
      with_data_ < tile.shape.cells();
  const MaskView mask = mask_from(subgrid_.source_mask, subgrid_.grid.shape().columns, tile.origin);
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
RimCell TileSolver<Key>::make_terminal(std::size_t place) {
  const Label label = basins_.labels()[place];
  if (label == kWallLabel) return {};
  return {basins_.key(place), graph_.make_terminal(label)};
}

template <class Key>
BasinAnchors<Key> TileSolver<Key>::anchors() const {
  // `kNoNode` narrows to a label past any terminal, which `level_from` still takes for no anchor.
  return {{graph_.anchor_levels().begin(), graph_.anchor_levels().end()},
          {graph_.anchors().begin(), graph_.anchors().end()},
          with_data_};
}

template <class Key>
BasinAnchors<Key> TileSolver<Key>::save_labels(const Window& tile, Output output) const {
  const std::size_t anchor_bytes = graph_.anchors().size() * (sizeof(Key) + sizeof(Label));
  if (subgrid_.codec.bytes < sizeof(Label) || anchor_bytes > tile.shape.cells() * 5 / 4) return {};
  const std::size_t row_bytes = tile.shape.columns * sizeof(Label);
  for (std::size_t row = 0; row < tile.shape.rows; ++row) {
    const Cell first{tile.origin.row + row, tile.origin.column};
    if (row + kRowsAhead < tile.shape.rows) {
      prefetch(output_at(output, {first.row + kRowsAhead, first.column}), row_bytes);
    }
    std::memcpy(output_at(output, first), basins_.labels() + row * kTileSide, row_bytes);
  }
  return anchors();
}

/// Works out each basin's level from its anchor. Returns whether water reaches every basin.
template <class Key>
bool TileSolver<Key>::level_basins(const BasinAnchors<Key>& saved, const Levels& levels) {
  const std::size_t count = saved.anchors.size();
  Key* basin_levels = basin_levels_.claim(count);
  std::uint8_t* reached = basin_reached_.claim(count);
  std::size_t reached_count = 0;
  for (std::size_t basin = 0; basin < count; ++basin) {
    const Level level = level_from(levels, saved.anchors[basin], saved.anchor_levels[basin]);
    basin_levels[basin] = static_cast<Key>(level.key);
    reached[basin] = level.reached ? 1 : 0;
    reached_count += level.reached ? 1 : 0;
  }
  return reached_count + 1 == count;  // The walls have a node too.
}

template <class Key>
Coverage TileSolver<Key>::finish(const Window& tile, const BasinAnchors<Key>& saved,
                                 const Levels& levels, Output output) {
  const bool has_labels = !saved.anchors.empty();
  if (!has_labels) reduce(tile);
  const bool all_reached =
      has_labels ? level_basins(saved, levels) : level_basins(this->anchors(), levels);
  Coverage coverage{has_labels ? saved.with_data : with_data_};
  const bool plain =
      all_reached && (output.valid == nullptr || coverage.with_data == tile.shape.cells());
  if (plain) coverage.reached = coverage.with_data;

  const std::size_t count = tile.shape.columns;
  const Key* basin_levels = basin_levels_.data();
  std::array<Label, kTileSide> labels{};
  alignas(64) std::array<Key, kTileSide> row_levels{};
  for (std::size_t row = 0; row < tile.shape.rows; ++row) {
    const Cell first{tile.origin.row + row, tile.origin.column};
    if (row + kRowsAhead < tile.shape.rows) {
      const Cell ahead{first.row + kRowsAhead, first.column};
      prefetch(address_of(subgrid_.grid, ahead), count * subgrid_.codec.bytes);
      prefetch(output_at(output, ahead), count * subgrid_.codec.bytes);
      if (output.valid != nullptr) prefetch(output.valid + offset_of(ahead), count);
    }
    std::byte* raised = output_at(output, first);
    const void* stored = basins_.labels() + (has_labels ? 0 : row * kTileSide);
    std::memcpy(labels.data(), has_labels ? raised : stored, count * sizeof(Label));
#pragma GCC unroll 8
    for (std::size_t i = 0; i < count; ++i) row_levels[i] = basin_levels[labels[i]];
    kernels_.raise(subgrid_.codec, address_of(subgrid_.grid, first), count, row_levels.data(),
                   raised);
    if (!plain) {
      coverage.reached += mark_row(first, count, labels.data(), output);
    } else if (output.valid != nullptr) {
      std::memset(output.valid + offset_of(first), 255, count);
    }
  }
  return coverage;
}

/// Shows in `output` which cells have no data, and returns how many with data were reached.
template <class Key>
std::uint64_t TileSolver<Key>::mark_row(Cell first, std::size_t count, const Label* labels,
                                        Output output) const {
  const Codec& codec = subgrid_.codec;
  std::array<Key, kTileSide> keys;
  std::array<std::uint8_t, kTileSide> has_data;
  encode_row(kernels_, codec, subgrid_.grid, first, count, keys.data(), has_data.data());
  std::byte* cells = output_at(output, first);
  std::uint64_t reached = 0;
  for (std::size_t i = 0; i < count; ++i) {
    if (has_data[i] == 0) continue;
    if (basin_reached_[labels[i]] != 0) {
      ++reached;
    } else if (subgrid_.floods) {
      has_data[i] = 0;
      if (!codec.missing) continue;
      std::visit([&](auto value) { std::memcpy(cells + i * sizeof value, &value, sizeof value); },
                 *codec.missing);
    }
  }
  if (output.valid != nullptr) std::memcpy(output.valid + offset_of(first), has_data.data(), count);
  return reached;
}

template <class Key>
std::vector<bool> TileSolver<Key>::reached_cells(const Window& tile, const Levels& levels) {
  std::vector<bool> reached(tile.shape.cells());
  reduce(tile);
  level_basins(anchors(), levels);
  for (std::size_t row = 0; row < tile.shape.rows; ++row) {
    const Label* labels = basins_.labels() + row * kTileSide;
    for (std::size_t column = 0; column < tile.shape.columns; ++column) {
      if (basin_reached_[labels[column]] != 0) reached[row * tile.shape.columns + column] = true;
    }
  }
  return reached;
}

template class TileSolver<std::uint32_t>;
template class TileSolver<std::uint64_t>;

}  // namespace quintet::terrain
