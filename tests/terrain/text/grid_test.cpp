#include <gmock/gmock.h>

#include <bit>
#include <cmath>
#include <limits>
#include <string>

#include "check/random.hpp"
#include "quintet/error.hpp"
#include "terrain/study/levels.hpp"
#include "terrain/text/grid.hpp"

namespace quintet::notation {
namespace {

std::string grid_read_back(const std::string& text, const Warn& warn = {}) {
  try {
    return grid_text(read_grid(Text(text), warn).view());
  } catch (const InputError& error) {
    return error.what();
  }
}

TEST(GridNotation, ReadsBracketsAndTablesAlike) {
  for (const char* const text :
       {"[[1,-2.5],[null,4]]", "{{1, \u22122.5},\n {NULL, 4},}",
        "array([[ 1. , -2.5],\n [ nan, 4. ]])", "1 -2.5\nNaN 4\n", "1,-2.5\r\n,4\r\n",
        "\xEF\xBB\xBF\"1\";\"-2,5\"\n;4", "a\tb\n1\t-2.5\n\t4", ",0,1\n0,1,-2.5\n1,,4\n"}) {
    EXPECT_EQ(grid_read_back(text), "[[1,-2.5],[null,4]]") << text;
  }
  EXPECT_EQ(grid_read_back("[3,1,2]"), "[[3,1,2]]");
}

TEST(GridNotation, KeepsEveryDigit) {
  for (const char* const text :
       {"[[9223372036854775807,-9223372036854775808,null]]", "[[18446744073709551615,0,null]]",
        "[[9007199254740993,9007199254740992]]", "[[-9999,-10000,null,-10002]]",
        "[[1000.00001,0.1,100000000000000000000]]", "[[2147483648,null]]"}) {
    EXPECT_EQ(grid_read_back(text), text);
  }
  for (const char* const text :
       {"[[9007199254740993,0.5]]", "[[18446744073709551615,-1]]", "[[18446744073709551617]]"}) {
    EXPECT_THAT(grid_read_back(text), ::testing::HasSubstr("would be rounded"));
  }
}

TEST(GridNotation, NamesWhatItRefuses) {
  EXPECT_THAT(grid_read_back("1 2\n3 4x"), ::testing::HasSubstr("line 2, column 3"));
  EXPECT_THAT(grid_read_back("[[1,inf]]"), ::testing::HasSubstr("finite"));
  EXPECT_THAT(grid_read_back("[[1,1e999]]"), ::testing::HasSubstr("1e999"));
  EXPECT_THAT(grid_read_back("[[]]"), ::testing::HasSubstr("no cells"));
}

TEST(GridNotation, NeverGuessesAtHeadersOrMarginsInSilence) {
  for (const char* const text :
       {"0,1,2\n5,7,6\n9,8,4", "1,50,70\n2,60,40\n3,80,90", ",5,7\n,9,8"}) {
    bool warned = false;
    grid_read_back(text, [&](std::string_view) { warned = true; });
    EXPECT_TRUE(warned) << text;
  }
}

TEST(LevelNotation, IsPlainAndShortest) {
  EXPECT_EQ(level_text(401.5679F), "401.5679");
  EXPECT_EQ(level_text(1e-7), "0.0000001");
  EXPECT_EQ(level_text(-3e38F), "-3" + std::string(38, '0'));
  EXPECT_EQ(level_text(-0.0), "0");
  EXPECT_EQ(level_text(std::int8_t{-128}), "-128");
  check::Random random(1);
  for (int i = 0; i < 2000; ++i) {
    const auto value = std::bit_cast<double>(random.next());
    if (!std::isnormal(value)) continue;
    const std::string text = level_text(value);
    ASSERT_EQ(text.find('e'), std::string::npos);
    ASSERT_EQ(std::stod(text), value);
  }
}

TEST(LevelNotation, AppliesScaleAndOffsetAsDecimals) {
  EXPECT_EQ(level_text(std::int16_t{1234}, {0.1, 0}), "123.4");
  EXPECT_EQ(level_text(std::int16_t{1234}, {0.1F, -123.4F}), "0");
  EXPECT_EQ(level_text(std::int16_t{5}, {-0.25, 100}), "98.75");
  EXPECT_EQ(level_text(std::int16_t{10}, {10, 0}), "100");
  EXPECT_EQ(level_text(0.7F, {0.3048, 0}), "0.21336");
  EXPECT_EQ(level_text(std::int16_t{30000}, {1.0 / 3, 0}), "10000");
}

TEST(LevelNotation, APrintedLevelMeansItsCell) {
  using terrain::CellType;
  EXPECT_EQ(stored_level(*parse_level("0.4"), CellType::float32), 0.4F);
  EXPECT_EQ(stored_level(*parse_level("0.400000001"), CellType::float32), 0.4F);
  EXPECT_LT(stored_level(*parse_level("0.399999999"), CellType::float32), 0.4F);
  EXPECT_EQ(stored_level(*parse_level("0.1"), CellType::float64), 0.1);
  EXPECT_EQ(stored_level(*parse_level("0.3"), CellType::int16, {-0.1, 2}), 17);
  EXPECT_EQ(stored_level(*parse_level("2.5"), CellType::int16), 2.5);
  EXPECT_EQ(stored_level(*parse_level("300"), CellType::uint8), 300);
  EXPECT_EQ(number_text(*parse_level("+9007199254740993")), "9007199254740993");
  EXPECT_FALSE(parse_level("nan"));
}

}  // namespace
}  // namespace quintet::notation
