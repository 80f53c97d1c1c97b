#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <optional>
#include <vector>

#include "check/random.hpp"
#include "check/terrain/reference.hpp"
#include "quintet/terrain/stream.hpp"
#include "quintet/terrain/tiles.hpp"

namespace quintet::terrain {

/// A grid for the engine, and the same heights for the plain reference.
struct SampleGrid {
  /// Stores `terrain`'s order of heights in `type`, in a randomly chosen way: with or without
  /// extreme values, a reversed order, gaps between rows, and each means of showing no data.
  SampleGrid(const check::Terrain<float>& terrain, CellType type, check::Random& random);

  /// Any landscape of up to `longest` cells a side, with or without holes, of any type.
  static SampleGrid any(std::uint64_t longest, check::Random& random);

  [[nodiscard]] GridView view() const;
  [[nodiscard]] GridReader reader() const;
  [[nodiscard]] std::size_t index_of(Cell cell) const {
    return cell.row * shape.columns + cell.column;
  }
  [[nodiscard]] std::optional<Cell> any_cell_with_data(check::Random& random) const;

  /// A level from the engine, as the reference sees it.
  [[nodiscard]] std::optional<long double> plain(const std::optional<Height>& height) const;

  Shape shape;
  Encoding encoding;
  std::size_t stride;
  std::vector<std::byte> cells;
  std::vector<std::uint8_t> valid;
  check::Terrain<long double> reference;
};

/// Any flood or fill of `grid`.
struct SampleTask {
  SampleTask(const SampleGrid& grid, check::Random& random);
  SampleTask(const SampleTask&) = delete;
  SampleTask& operator=(const SampleTask&) = delete;

  Task task;
  std::vector<std::uint8_t> mask;
  std::vector<std::size_t> sources;  ///< All of them, for the reference.
};

struct Raised {
  explicit Raised(const SampleGrid& grid)
      : cells(grid.shape.cells() * size_of(grid.encoding.type), std::byte{0x5a}),
        valid(grid.shape.cells(), 7) {}

  [[nodiscard]] Output output() { return {cells.data(), valid.data()}; }
  void paste(const Window& window, Shape whole, const GridView& levels);
  bool operator==(const Raised&) const = default;

  std::vector<std::byte> cells;
  std::vector<std::uint8_t> valid;
  Coverage coverage;
};

Raised solve_in_memory(const SampleGrid& grid, const Task& task, const Control& control = {});

testing::AssertionResult matches_reference(const SampleGrid& grid, const SampleTask& sample,
                                           const Raised& raised);

/// That `crossing` has the reference's level, a shortest route at it, and that route's first pass.
testing::AssertionResult is_best_crossing(const SampleGrid& grid, Pair ends, Neighbors neighbors,
                                          const std::optional<Crossing>& crossing);

inline Neighbors any_neighbors(check::Random& random) {
  return random.chance(0.5) ? Neighbors::four : Neighbors::eight;
}

}  // namespace quintet::terrain
