#include "terrain/study/cell_meaning.hpp"

#include <gmock/gmock.h>

#include <cfloat>
#include <cmath>
#include <vector>

#include "quintet/error.hpp"
#include "terrain/study/cf_axes.hpp"
#include "terrain/study/colour_heights.hpp"
#include "terrain/study/marker_search.hpp"

namespace quintet::terrain {
namespace {

/// A character for each cell: '#' if it has data, and '.' if it has none.
template <class T>
std::string data_pattern(std::vector<T> cells, Declaration declared) {
  if (declared.cf_unsigned.empty()) declared.type = type_of(T{});
  const CellMeaning meaning(declared);
  EXPECT_EQ(meaning.type(), type_of(T{}));
  meaning.normalize(cells.data(), cells.size());
  std::string pattern;
  for (const long double cell : cells) {
    pattern += std::isnan(cell) || cell == meaning.nodata() ? '.' : '#';
  }
  return pattern;
}

template <class T>
std::string marker_warning(const std::vector<T>& cells, std::optional<Height> nodata = {}) {
  const GridView grid(cells.data(), {1, cells.size()}, {type_of(T{}), nodata});
  UndeclaredMarkerSearch search;
  UndeclaredMarkerSearch last_cell;
  search.observe(grid.part({{0, 0}, {1, cells.size() - 1}}));
  last_cell.observe(grid.part({{0, cells.size() - 1}, {1, 1}}));
  search.merge(last_cell);
  return search.warning("it", "--nodata ").value_or("");
}

TEST(CellMeaning, EveryMarkerThatFitsTheTypeCounts) {
  EXPECT_EQ(data_pattern<std::int16_t>({-32768, -9999, 0, 1}, {.markers = {0.5, -32768, -9999}}),
            "..##");
  EXPECT_EQ(data_pattern<std::uint8_t>({0, 241, 255}, {.markers = {-9999, -1, NAN}}), "###");
  EXPECT_EQ(data_pattern<std::uint64_t>({UINT64_MAX, UINT64_MAX - 1}, {.markers = {UINT64_MAX}}),
            ".#");
  EXPECT_EQ(data_pattern<float>({-10000, -9992}, {.was_float16 = true, .markers = {-9999}}), ".#");
  EXPECT_EQ(data_pattern<float>({-FLT_MAX, -3.3e38F}, {.markers = {-DBL_MAX}}), ".#");
  EXPECT_EQ(data_pattern<double>({1e20F, 1.00001e20, 0, 1e-300}, {.markers = {1e20, 0}}), ".#.#");
  EXPECT_TRUE(CellMeaning({.type = CellType::int16, .markers = {-1}}).is_plain());
}

TEST(CellMeaning, CellsOutsideTheValidRangeHaveNoData) {
  const std::vector<std::int16_t> cells = {-32768, -1, 0, 9000, 9001, 32767};
  EXPECT_EQ(data_pattern(cells, {.valid_range = {0, 9000}, .valid_max = 5}), "..##..");
  EXPECT_EQ(data_pattern(cells, {.valid_min = -0.5}), "..####");
  EXPECT_EQ(data_pattern(cells, {.valid_max = 9000}), "####..");
  EXPECT_EQ(data_pattern(cells, {.valid_range = {9000, 0}}), "######");
  EXPECT_EQ(data_pattern(cells, {.valid_range = {0, 9000}, .scale = 0.1, .offset = 5}), "..##..");
  EXPECT_EQ(
      data_pattern(
          cells, {.valid_range = {5, 905}, .limits_are_floating = true, .scale = 0.1, .offset = 5}),
      "..##..");
  EXPECT_EQ(data_pattern<float>({0.09F, 0.1F, 0.7F, INFINITY}, {.valid_range = {0.1, 0.7}}),
            ".##.");
}

TEST(CellMeaning, UnsignedChangesTheTypeAndItsAttributes) {
  EXPECT_EQ(data_pattern<std::uint16_t>({0, 40000, 65534, 65535}, {.type = CellType::int16,
                                                                   .cf_unsigned = "true",
                                                                   .markers = {-1},
                                                                   .valid_range = {0, -3}}),
            "##..");
  EXPECT_EQ(data_pattern<std::int8_t>(
                {-1, 5}, {.type = CellType::uint8, .cf_unsigned = "FALSE", .markers = {255}}),
            ".#");
}

TEST(CellMeaning, AUsualMarkerFarBelowTheRestEarnsAWarning) {
  using ::testing::EndsWith;
  std::vector<float> cells(100, 5);
  cells[3] = NAN;
  EXPECT_EQ(marker_warning(cells), "");
  cells[40] = -FLT_MAX;
  EXPECT_THAT(marker_warning(cells), EndsWith("--nodata -3.4028235e+38"));
  EXPECT_THAT(marker_warning<std::int16_t>({-400, 7, -9999}), EndsWith("--nodata -9999"));
  EXPECT_THAT(marker_warning<std::int16_t>({-32768, -9999, 7}, std::int16_t{-32768}),
              EndsWith("--nodata -9999"));
  EXPECT_EQ(marker_warning<std::int16_t>({-9999, 7}, std::int16_t{-9999}), "");
  EXPECT_EQ(marker_warning<std::int16_t>({-9999, 7, -9800}), "");
  EXPECT_EQ(marker_warning<std::int16_t>({-9999, -9800, 7}), "");
}

TEST(ColourHeights, DecodesBothEncodings) {
  std::vector<float> heights(2);
  const std::vector<std::uint8_t> tenths = {1, 134, 160, 1, 135, 45};
  decode_colours(colour_encoding_named("terrain-rgb"), tenths, 3, heights);
  EXPECT_THAT(heights, ::testing::ElementsAre(0, 14.1F));
  const std::vector<std::uint8_t> with_alpha = {137, 219, 68, 255, 128, 0, 0, 0};
  decode_colours(colour_encoding_named("terrarium"), with_alpha, 4, heights);
  EXPECT_THAT(heights, ::testing::ElementsAre(2523.265625F, ::testing::IsNan()));
  EXPECT_THROW(colour_encoding_named("rgb"), InputError);
}

TEST(CfAxes, KnowsEverySpellingOfDegreesAndTheOrderOfAxes) {
  for (const char* const units :
       {"degrees_east", "degree_east", "degree_E", "degrees_E", "degreeE", "degreesE"}) {
    const CfAxis axis{.name = "y", .units = units};
    EXPECT_TRUE(axis.is_geographic() && axis.direction() == CfAxis::Direction::x) << units;
  }
  EXPECT_FALSE((CfAxis{.units = "degrees", .standard_name = "grid_longitude"}.is_geographic()));
  EXPECT_TRUE(is_transposed({.axis = "X"}, {.axis = "Y"}));
  EXPECT_TRUE(is_transposed({.name = "i"}, {.units = "degree_N"}));
  EXPECT_FALSE(is_transposed({.name = "lat"}, {.name = "lon"}));
  EXPECT_FALSE(is_transposed({.name = "i"}, {.name = "j"}));
}

}  // namespace
}  // namespace quintet::terrain
