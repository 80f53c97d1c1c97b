// The second half of `TileSolver`: from the levels of a tile's terminals to those of its cells.

#include <array>
#include <cstring>

#include "terrain/engine/geometry.hpp"
#include "terrain/engine/tile_solver.hpp"

namespace quintet::terrain {

template <class Key>
TileMemo<Key> TileSolver<Key>::memo() const {
  // `kNoNode` narrows to a label past any terminal, which is all that `level_from` asks.
  return {{graph_.anchor_levels().begin(), graph_.anchor_levels().end()},
          {graph_.anchors().begin(), graph_.anchors().end()},
          with_data_};
}

template <class Key>
TileMemo<Key> TileSolver<Key>::remember(const Window& tile, Output output) const {
  const std::size_t memo_bytes = graph_.anchors().size() * (sizeof(Key) + sizeof(Label));
  if (ground_.codec.bytes < sizeof(Label) || memo_bytes > tile.shape.cells() * 5 / 4) return {};
  for (std::size_t row = 0; row < tile.shape.rows; ++row) {
    std::memcpy(output_at(output, {tile.origin.row + row, tile.origin.column}),
                basins_.labels() + row * kTileSide, tile.shape.columns * sizeof(Label));
  }
  return memo();
}

/// Returns whether water reaches every basin.
template <class Key>
bool TileSolver<Key>::level_basins(const TileMemo<Key>& memo, const Levels& levels) {
  const std::size_t count = memo.anchors.size();
  Key* basin_levels = basin_levels_.claim(count);
  std::uint8_t* reached = basin_reached_.claim(count);
  std::size_t reached_count = 0;
  for (std::size_t basin = 0; basin < count; ++basin) {
    const Level level = level_from(levels, memo.anchors[basin], memo.anchor_levels[basin]);
    basin_levels[basin] = static_cast<Key>(level.key);
    reached[basin] = level.reached ? 1 : 0;
    reached_count += level.reached ? 1 : 0;
  }
  return reached_count + 1 == count;  // The walls have a node too.
}

template <class Key>
Coverage TileSolver<Key>::finish(const Window& tile, const TileMemo<Key>& memo,
                                 const Levels& levels, Output output) {
  const bool parked = !memo.anchors.empty();
  if (!parked) outline(tile);
  const bool all_reached = parked ? level_basins(memo, levels) : level_basins(this->memo(), levels);
  Coverage coverage{parked ? memo.with_data : with_data_};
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
      prefetch(address_of(ground_.grid, ahead), count * ground_.codec.bytes);
      prefetch(output_at(output, ahead), count * ground_.codec.bytes);
    }
    std::byte* raised = output_at(output, first);
    const void* stored = basins_.labels() + (parked ? 0 : row * kTileSide);
    std::memcpy(labels.data(), parked ? raised : stored, count * sizeof(Label));
#pragma GCC unroll 8
    for (std::size_t i = 0; i < count; ++i) row_levels[i] = basin_levels[labels[i]];
    kernels_.raise(ground_.codec, address_of(ground_.grid, first), count, row_levels.data(),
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
  const Codec& codec = ground_.codec;
  std::array<Key, kTileSide> keys;
  std::array<std::uint8_t, kTileSide> has_data;
  encode_row(kernels_, codec, ground_.grid, first, count, keys.data(), has_data.data());
  std::byte* cells = output_at(output, first);
  std::uint64_t reached = 0;
  for (std::size_t i = 0; i < count; ++i) {
    if (has_data[i] == 0) continue;
    if (basin_reached_[labels[i]] != 0) {
      ++reached;
    } else if (ground_.floods) {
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
  outline(tile);
  level_basins(memo(), levels);
  for (std::size_t row = 0; row < tile.shape.rows; ++row) {
    const Label* labels = basins_.labels() + row * kTileSide;
    for (std::size_t column = 0; column < tile.shape.columns; ++column) {
      if (basin_reached_[labels[column]] != 0) reached[row * tile.shape.columns + column] = true;
    }
  }
  return reached;
}

template TileMemo<std::uint32_t> TileSolver<std::uint32_t>::remember(const Window&, Output) const;
template TileMemo<std::uint64_t> TileSolver<std::uint64_t>::remember(const Window&, Output) const;
template Coverage TileSolver<std::uint32_t>::finish(const Window&, const TileMemo<std::uint32_t>&,
                                                    const Levels&, Output);
template Coverage TileSolver<std::uint64_t>::finish(const Window&, const TileMemo<std::uint64_t>&,
                                                    const Levels&, Output);
template std::vector<bool> TileSolver<std::uint32_t>::reached_cells(const Window&, const Levels&);
template std::vector<bool> TileSolver<std::uint64_t>::reached_cells(const Window&, const Levels&);

}  // namespace quintet::terrain
