#include "check/terrain/landscapes.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <utility>
#include <vector>

#include "check/random.hpp"

namespace quintet::check {
namespace {

constexpr float kWallHeight = 1e8F;

template <class HeightAt>
Terrain<float> terrain_from(std::size_t rows, std::size_t columns, HeightAt height_at) {
  Terrain<float> terrain{rows, columns, std::vector<float>(rows * columns)};
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t column = 0; column < columns; ++column) {
      terrain.heights[row * columns + column] = static_cast<float>(height_at(row, column));
    }
  }
  return terrain;
}

}  // namespace

Terrain<float> fractal_terrain(std::size_t rows, std::size_t columns, std::uint64_t seed) {
  Random random(seed);
  Terrain<float> coarse = terrain_from(2, 2, [](std::size_t, std::size_t) { return 1000; });
  double amplitude = 1000;
  // Each round doubles the resolution, and adds noise of the new cells' scale.
  for (std::size_t spacing = std::bit_ceil(std::max(rows, columns)); spacing > 0; spacing /= 2) {
    const std::size_t margin = spacing == 1 ? 0 : 2;
    coarse = terrain_from(
        rows / spacing + margin, columns / spacing + margin, [&](std::size_t row, std::size_t col) {
          const float* upper = &coarse.heights[row / 2 * coarse.columns];
          const float* lower = &coarse.heights[(row + 1) / 2 * coarse.columns];
          const float sum =
              upper[col / 2] + upper[(col + 1) / 2] + lower[col / 2] + lower[(col + 1) / 2];
          return sum / 4 + amplitude * (random.unit() - 0.5);
        });
    amplitude *= 0.6155722066724582;  // 2^-0.7
  }
  return coarse;
}

Terrain<float> permutation_terrain(std::size_t rows, std::size_t columns, std::uint64_t seed) {
  Terrain<float> terrain = terrain_from(
      rows, columns, [&](std::size_t row, std::size_t column) { return row * columns + column; });
  Random(seed).shuffle(terrain.heights);
  return terrain;
}

Terrain<float> tied_terrain(std::size_t rows, std::size_t columns, int distinct,
                            std::uint64_t seed) {
  Random random(seed);
  return terrain_from(rows, columns,
                      [&](std::size_t, std::size_t) { return random.below(distinct); });
}

Terrain<float> spiral_terrain(std::size_t rows, std::size_t columns) {
  Terrain<float> terrain{rows, columns, std::vector<float>(rows * columns, kWallHeight)};
  std::size_t row = 0;
  std::size_t column = 0;
  std::size_t height = rows * columns / 2 + rows + columns;
  const auto dig = [&](std::size_t steps, int down, int right) {
    for (; steps > 0; --steps, row += down, column += right) {
      terrain.heights[row * columns + column] = static_cast<float>(height--);
    }
  };
  if (rows < 5 || columns < 5) return terrain;
  row = 1;
  std::size_t across = columns - 2;
  std::size_t along = rows - 3;
  for (int sign = 1; across > 2 && along > 1; sign = -sign) {
    dig(across, 0, sign);
    dig(along, sign, 0);
    across -= across == columns - 2 ? 1 : 2;
    along -= 2;
  }
  return terrain;
}

Terrain<float> maze_terrain(std::size_t rows, std::size_t columns, std::uint64_t seed) {
  Terrain<float> terrain{rows, columns, std::vector<float>(rows * columns, kWallHeight)};
  if (rows < 3 || columns < 3) return terrain;
  const auto at = [&](std::size_t row, std::size_t column) -> float& {
    return terrain.heights[row * columns + column];
  };
  Random random(seed);
  at(1, 0) = 1;
  at(1, 1) = 0;
  std::vector<std::pair<std::size_t, std::size_t>> trail{{1, 1}};
  while (!trail.empty()) {
    const std::size_t row = trail.back().first;
    const std::size_t column = trail.back().second;
    std::array<std::pair<std::size_t, std::size_t>, 4> rooms{
        {{row - 2, column}, {row + 2, column}, {row, column - 2}, {row, column + 2}}};
    random.shuffle(rooms);
    const auto* next = std::find_if(rooms.begin(), rooms.end(), [&](const auto& room) {
      return room.first < rows - 1 && room.second < columns - 1 && at(room.first, room.second) > 0;
    });
    if (next == rooms.end()) {
      trail.pop_back();
      continue;
    }
    at(next->first, next->second) = 0;
    at((row + next->first) / 2, (column + next->second) / 2) = 0;
    trail.push_back(*next);
  }
  return terrain;
}

Terrain<float> flat_terrain(std::size_t rows, std::size_t columns) {
  return terrain_from(rows, columns, [&](std::size_t row, std::size_t column) {
    if (row == rows - 1 && column == columns / 2) return 1;
    return row == 0 || column == 0 || row == rows - 1 || column == columns - 1 ? 2 : 0;
  });
}

Terrain<float> checkerboard_terrain(std::size_t rows, std::size_t columns, std::uint64_t seed) {
  Random random(seed);
  return terrain_from(rows, columns, [&](std::size_t row, std::size_t column) {
    return (row + column) % 2 * 50 + random.below(50U);
  });
}

void punch_holes(Terrain<float>& terrain, double share, std::uint64_t seed) {
  Random random(seed);
  for (float& height : terrain.heights) {
    if (random.chance(share)) height = std::numeric_limits<float>::quiet_NaN();
  }
}

}  // namespace quintet::check
