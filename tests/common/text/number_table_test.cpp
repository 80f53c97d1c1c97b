#include "common/text/number_table.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "quintet/error.hpp"

namespace quintet::notation {
namespace {

using ::testing::HasSubstr;

struct TableReading {
  std::string cells;  // The shape and the cells, or the error.
  std::string warnings;
};

TableReading table_reading(const std::string& input, EmptyCells empty = EmptyCells::are_no_data) {
  TableReading reading;
  try {
    const auto shape = read_number_table(
        Text(input), empty,
        [&](const TableCell& cell) { reading.cells.append("|").append(cell.plain); },
        [&](std::string_view warning) { reading.warnings += warning; });
    reading.cells.insert(0, fmt::format("{}x{}", shape.rows, shape.columns));
  } catch (const InputError& error) {
    reading.cells = error.what();
  }
  return reading;
}

constexpr std::string_view kTableCells = "2x2|7.5|1234|-3|9";

TEST(NumberTable, ReadsEachDialectWithoutARemark) {
  for (const char* input : {
           "7.5,1234\n-3,9",
           "  7.5  1234\n\n   -3     9  \n",
           "7.5\t1234\r\n-3\t9\r\n",
           "7.5,\t1234\n-3,\t9",
           "7,5;1234\n-3;9\n",
           "7,5;1.234\n-3;9\n",
           "7,5;1\u00A0234\n-3;9\n",
           "sep=;\n7,5;1234\n-3;9",
           "\"7.5\",\"1,234\"\n\"-3\",\"9\"",
           "\"7,5\",1234\n-3,9",
           "# heights, in m\n7.5 1234 # north\n-3 9",
       }) {
    EXPECT_EQ(table_reading(input).cells, kTableCells) << input;
    EXPECT_EQ(table_reading(input).warnings, "") << input;
  }
}

TEST(NumberTable, LeavesLabelsAndMarginsOutAndSaysSo) {
  for (const char* input : {
           "Heights in 2024\n7.5,1234\n-3,9",
           "Survey, north field\n\nwest;east\n7,5;1234\n-3;9",
           "A,B\n7.5,1234\n-3,9",
           ",0,1\n0,7.5,1234\n1,-3,9",
           "\"\",\"V1\",\"V2\"\n\"1\",7.5,1234\n\"2\",-3,9",
           "     0     1\n0  7.5  1234\n1   -3     9",
           "| A | B |\n|---|--:|\n| 7.5 | 1234 |\n| -3 | 9 |",
           "V1 V2\n1 7.5 1234\n2 -3 9",
           "id,west,east\n41,7.5,1234\n17,-3,9",
           "north,7.5,1234\nsouth,-3,9",
           "7.5,1234,\n-3,9,\n",
           ",,\n,7.5,1234\n,-3,9\n,,\n",
           "| 7.5 | 1234 |\n| -3 | 9 |",
       }) {
    EXPECT_EQ(table_reading(input).cells, kTableCells) << input;
    EXPECT_THAT(table_reading(input).warnings, HasSubstr("left out")) << input;
  }
}

TEST(NumberTable, NeverTakesLikelyLabelsForHeightsInSilence) {
  EXPECT_THAT(table_reading("0,1,2\n9,4,7\n5,5,8").warnings, HasSubstr("if it is a header"));
  EXPECT_THAT(table_reading("1,8,2\n2,4,7\n3,5,8").warnings, HasSubstr("if it is an index"));
  EXPECT_THAT(table_reading(",10,20\n50,4,7\n60,5,8").warnings, HasSubstr("if it is a header"));
  for (const char* top : {"2020,2021,2022", "100.5,101,101.5", "2024,,"}) {
    EXPECT_THAT(table_reading(top + std::string("\n9,4,7\n5,5,8")).warnings,
                HasSubstr("if it is a header"));
  }
  for (const char* input : {"year,a,b\n2020,5,7\n2021,9,8", "10,8.5\n11,4.5\n12,5.5"}) {
    EXPECT_THAT(table_reading(input).warnings, HasSubstr("if it is an index")) << input;
  }
  EXPECT_EQ(table_reading("5,5,5\n5,9,5\n5,5,5").warnings, "");
  EXPECT_THAT(table_reading("x,y,z\n0,0,5\n1,0,6").cells, HasSubstr("a list of points"));
}

TEST(NumberTable, KeepsEmptyCellsThatAreData) {
  EXPECT_EQ(table_reading("5,\n,7").cells, "2x2|5|||7");
  EXPECT_EQ(table_reading("5\t\n\t7").cells, "2x2|5|||7");
  EXPECT_EQ(table_reading(",,\n5,,6\n,,\n7,8,9").cells, "4x3||||5||6||||7|8|9");
  EXPECT_EQ(table_reading("#N/A,5\n7,8").cells, "2x2|#N/A|5|7|8");
  EXPECT_EQ(table_reading("5,6\n,\n7,8", EmptyCells::mean_nothing).cells, "2x2|5|6|7|8");
}

TEST(NumberTable, RefusesWhatReadsTwoWays) {
  EXPECT_THAT(table_reading("5,6\n,\n7,8").cells,
              HasSubstr("line 2, column 1: this row has only empty"));
  EXPECT_THAT(table_reading("1,234\t5\n6\t7").cells, HasSubstr("'1,234' may be a decimal or"));
  EXPECT_THAT(table_reading("1,5;2.5\n6;7").cells, HasSubstr("in different ways"));
  EXPECT_THAT(table_reading("5,6\n7").cells, HasSubstr("line 2, column 1: this row has 1 value"));
  EXPECT_THAT(table_reading("5,6\n7,8,9").cells, HasSubstr("this row has 3 values"));
  EXPECT_THAT(table_reading("dem.tif").cells, HasSubstr("'dem.tif' is not a number"));
  EXPECT_THAT(table_reading("\n\n").cells, HasSubstr("no numbers"));
}

}  // namespace
}  // namespace quintet::notation
