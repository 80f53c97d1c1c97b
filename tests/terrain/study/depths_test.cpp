#include "quintet/terrain/depths.hpp"
#include "check/random.hpp"

#include <gmock/gmock.h>

#include <array>
#include <cmath>
#include <vector>

namespace quintet::terrain {
namespace {

using ::testing::ElementsAre;
using ::testing::IsNan;

TEST(Depths, LevelsWithNoDataAndLevelsAboveTheSurfaceAreDry) {
  const std::array<std::int16_t, 6> heights = {1, 2, 99, 3, 4, 99};
  const std::array<std::int16_t, 4> levels = {5, -1, 3, 7};
  const Encoding encoding{CellType::int16, std::int16_t{-1}};
  const GridView ground(heights.data(), {2, 2}, encoding, 3);
  const GridView water(levels.data(), {2, 2}, encoding);
  std::array<float, 4> result{};
  depths(ground, water, result.data());
  EXPECT_THAT(result, ElementsAre(4, IsNan(), 0, 3));
  depths(ground, water, result.data(), 5.5, 2);
  EXPECT_THAT(result, ElementsAre(9, IsNan(), 5, IsNan()));
}

TEST(Depths, ReversedHeightsKeepAll64Bits) {
  const std::array<std::uint64_t, 2> heights = {UINT64_MAX, UINT64_MAX - 3};
  const std::array<std::uint64_t, 2> levels = {UINT64_MAX - 1, UINT64_MAX - 3};
  const Encoding encoding{.type = CellType::uint64, .reversed = true};
  std::array<double, 2> result{};
  depths({heights.data(), {1, 2}, encoding}, {levels.data(), {1, 2}, encoding}, result.data(),
         UINT64_MAX - 2, -0.5);
  EXPECT_THAT(result, ElementsAre(1, IsNan()));
}

TEST(Depths, AreRoundedOnceWhateverTheMagnitudes) {
  check::Random random(1);
  const auto any_float = [&] {
    return std::ldexp(static_cast<float>(random.below(1 << 24)), random.below(80) - 60);
  };
  std::vector<float> heights(5000);
  std::vector<float> levels(heights.size());
  std::vector<float> expected(heights.size());
  for (std::size_t i = 0; i < heights.size(); ++i) {
    heights[i] = -any_float();
    levels[i] = any_float();
    expected[i] = levels[i] - heights[i];
  }
  std::vector<float> result(heights.size());
  depths({heights.data(), {50, 100}}, {levels.data(), {50, 100}}, result.data());
  EXPECT_EQ(result, expected);
}

TEST(Depths, RefuseLevelsOfAnotherGrid) {
  const std::array<float, 2> floats{};
  const std::array<double, 2> doubles{};
  const GridView grid(floats.data(), {1, 2});
  std::array<float, 2> result{};
  EXPECT_THROW(depths(grid, {floats.data(), {2, 1}}, result.data()), InputError);
  EXPECT_THROW(depths(grid, {doubles.data(), {1, 2}}, result.data()), InputError);
  EXPECT_THROW(depths(grid, grid, nullptr), InputError);
}

}  // namespace
}  // namespace quintet::terrain
