#include "terrain/study/ground.hpp"

#include <gmock/gmock.h>

#include <string>

namespace quintet::study {
namespace {

TEST(GroundUnits, ReadsAmountsWithTheirSuffixes) {
  EXPECT_EQ(read_area("2km2").amount, 2e6);
  EXPECT_EQ(read_area("5ha").amount, 5e4);
  EXPECT_TRUE(read_area("500cells").in_cells);
  EXPECT_DOUBLE_EQ(read_length("30mm").amount, 0.03);
  EXPECT_DOUBLE_EQ(read_length("30cm").amount, 0.3);
  EXPECT_DOUBLE_EQ(read_length("12in").amount, read_length("1ft").amount);
  EXPECT_EQ(read_volume("2km3").amount, 2e9);
  EXPECT_EQ(read_volume("7").amount, 7);
  for (const char* const bad : {"", "m3", "-1", "5ha", "3cells", "inf"}) {
    EXPECT_THROW(read_volume(bad), InputError) << bad;
  }
}

TEST(GroundUnits, TakesTheChosenHeightUnitAndThenTheDeclaredOne) {
  std::string warnings;
  const Control control{.on_warning = [&](std::string_view text) { warnings += text; }};
  const auto unit = [&](const char* chosen, const char* declared) {
    return height_unit_of(chosen, declared, "'a.tif'", "--z-unit", control);
  };
  EXPECT_EQ(unit("", ""), 1);
  EXPECT_EQ(unit("m", "foot"), 1);
  EXPECT_EQ(unit("", "Feet"), 0.3048);
  EXPECT_EQ(unit("us-ft", "furlong"), 1200.0 / 3937);
  EXPECT_EQ(unit("", "US survey foot"), 1200.0 / 3937);
  EXPECT_EQ(warnings, "");
  EXPECT_EQ(unit("", "furlong"), 1);
  EXPECT_THAT(warnings, testing::HasSubstr("'furlong', which is taken for metres; --z-unit"));
}

}  // namespace
}  // namespace quintet::study
