#include "smooth_terrain.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <complex>
#include <numbers>
#include <span>
#include <vector>

#include "check/random.hpp"

namespace quintet::bench {
namespace {

using Wave = std::complex<double>;
constexpr double kFullTurn = 2 * std::numbers::pi;

/// Stockham's fast Fourier transform, for a length that is a power of two.
void transform(std::vector<Wave>& values, std::span<const Wave> roots) {
  const std::size_t half = values.size() / 2;
  std::vector<Wave> next(values.size());
  for (std::size_t stride = 1; stride <= half; stride *= 2, values.swap(next)) {
    for (std::size_t first = 0; first < half; first += stride) {
      for (std::size_t i = first; i < first + stride; ++i) {
        next[first + i] = values[i] + values[i + half];
        next[first + i + stride] = (values[i] - values[i + half]) * roots[first];
      }
    }
  }
}

}  // namespace

check::Terrain<float> smooth_terrain(std::size_t side, std::uint64_t seed) {
  const std::size_t period = std::bit_ceil(side);
  const auto frequency = [&](std::size_t i) {
    return static_cast<double>(std::min(i, period - i));
  };
  std::vector<Wave> roots(period / 2);
  for (std::size_t i = 0; i < roots.size(); ++i) {
    roots[i] = std::polar(1.0, kFullTurn * frequency(i) / static_cast<double>(period));
  }
  check::Random random(seed);
  std::vector<std::vector<Wave>> columns(period, std::vector<Wave>(period));
  for (std::size_t x = 0; x < period; ++x) {
    for (std::size_t y = x == 0 ? 1 : 0; y < period; ++y) {
      const double amplitude = 100 * std::pow(std::hypot(frequency(x), frequency(y)), -1.9);
      columns[x][y] = std::polar(amplitude, kFullTurn * random.unit());
    }
    transform(columns[x], roots);
  }
  check::Terrain<float> terrain{side, side, std::vector<float>(side * side)};
  std::vector<Wave> row(period);
  for (std::size_t y = 0; y < side; ++y) {
    for (std::size_t x = 0; x < period; ++x) row[x] = columns[x][y];
    transform(row, roots);
    for (std::size_t x = 0; x < side; ++x) {
      terrain.heights[y * side + x] = static_cast<float>(1000 + row[x].real());
    }
  }
  return terrain;
}

}  // namespace quintet::bench
