#include <gmock/gmock.h>

#include <string>

#include "quintet/error.hpp"
#include "terrain/study/points.hpp"
#include "terrain/text/pairs.hpp"

namespace quintet::notation {
namespace {

std::string pairs_read_back(const std::string& bytes) {
  try {
    const Text text(bytes);
    std::string listed;
    for (const GivenPair& pair : read_pairs(text)) {
      listed += point_text(pair.from) + " " + point_text(pair.to) + ";";
    }
    return listed;
  } catch (const InputError& error) {
    return error.what();
  }
}

TEST(PointNotation, ReadsEachForm) {
  EXPECT_EQ(read_point("3,4"), (GivenPoint{PointKind::bare, 3, 4}));
  EXPECT_EQ(read_point("cell:[3, 4]"), (GivenPoint{PointKind::cell, 3, 4}));
  EXPECT_EQ(read_point("XY:-1.5,2e6"), (GivenPoint{PointKind::xy, -1.5, 2e6}));
  EXPECT_EQ(read_point("lonlat:\u221210.5, 45"), (GivenPoint{PointKind::lonlat, -10.5, 45}));
  for (const char* const bad : {"", "3", "cell:1.5,2", "cell:-1,2", "1,2,3", "xy:nan,1", "xy:inf,1",
                                "lonlat:45,120", "latlon:1,2", "10.5,45.2"}) {
    EXPECT_THROW(read_point(bad), InputError) << bad;
  }
}

TEST(PointNotation, TellsSourcesFromOperands) {
  EXPECT_EQ(read_source("edge").kind, GivenSource::Kind::edge);
  EXPECT_EQ(read_source("mask:a b:c.tif").mask, "a b:c.tif");
  for (const char* const word : {"nodata", "mask:sea.tif", "cell:oops", "1,2"}) {
    EXPECT_TRUE(is_meant_as_source(word)) << word;
  }
  for (const char* const word : {"dem.tif", "edge.tif", "[[1,2]]", "-", "--level"}) {
    EXPECT_FALSE(is_meant_as_source(word)) << word;
  }
}

TEST(PairsNotation, FindsItsColumnsByName) {
  EXPECT_EQ(pairs_read_back("to_col,name,to_row,from_col,from_row\n4,\"a, b\",3,2,1\n\n,,,,\n"),
            "cell:1,2 cell:3,4;");
  EXPECT_EQ(pairs_read_back("Wells\r\nFrom Longitude;From Lat;to-lng;TO_LAT\r\n1,5;2;3;-4,25\r\n"),
            "lonlat:1.5,2 lonlat:3,-4.25;");
  EXPECT_EQ(pairs_read_back("from_x,from_y,to_x,to_y\n"), "");
  EXPECT_EQ(pairs_read_back("```csv\nfrom_x,from_y,to_x,to_y\n1,2,3,4\n```\n"), "xy:1,2 xy:3,4;");
}

TEST(PairsNotation, FindsAHeaderBehindAHashOrAboveARule) {
  for (const char* const bytes :
       {"# wells\n# from_x,from_y,to_x,to_y\n1,2,3,4\n", "#;from_x;from_y;to_x;to_y\n9;1;2;3;4\n",
        "|from_x|from_y|to_x|to_y|\n|---|---|---|---|\n|1|2|3|4|\n"}) {
    EXPECT_EQ(pairs_read_back(bytes), "xy:1,2 xy:3,4;") << bytes;
  }
}

TEST(PairsNotation, LeavesNoRowOutInSilence) {
  const auto warnings = [](const std::string& bytes) {
    std::string all;
    read_pairs(Text(bytes), [&all](std::string_view warning) { all += warning; });
    return all;
  };
  const std::string header = "id,from_x,from_y,to_x,to_y\n";
  EXPECT_THAT(warnings("7,1,2,3,4\n" + header), ::testing::StartsWith("line 1, column 1"));
  EXPECT_THAT(warnings(header + "#1,1,2,3,4\n"), ::testing::StartsWith("line 2, column 1"));
  EXPECT_THAT(warnings(header), ::testing::HasSubstr("no pairs follow"));
  EXPECT_EQ(warnings("# wells\n" + header + "# north\n1,1,2,3,4\n"), "");
}

TEST(PairsNotation, NamesTheLineOfAFault) {
  using ::testing::HasSubstr;
  const std::string header = "from_row,from_col,to_row,to_col\n0,0,1,1\n";
  EXPECT_THAT(pairs_read_back("1,2,3,4\n"), HasSubstr("needs a header"));
  EXPECT_THAT(pairs_read_back(header + "1,2,3\n"), HasSubstr("line 3"));
  EXPECT_THAT(pairs_read_back(header + "1,2,,4\n"), HasSubstr("no to_row"));
  EXPECT_THAT(pairs_read_back(header + "1,2,3,4,5\n"), HasSubstr("header has 4"));
  EXPECT_THAT(pairs_read_back(header + "1,2,3,x\n"), HasSubstr("line 3, column 7"));
  EXPECT_THAT(pairs_read_back(header + "1,2.5,3,4\n"), HasSubstr("whole numbers"));
  EXPECT_THAT(pairs_read_back("from_x,from_x,from_y,to_x,to_y\n"), HasSubstr("two columns"));
}

}  // namespace
}  // namespace quintet::notation
