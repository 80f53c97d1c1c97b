// Levels, sources and sinks on grids in text, which need no GDAL.

#include "support/harness.hpp"

namespace quintet::test {
namespace {

using nlohmann::json;

std::string levels_listed(const std::string& list) {
  return json_result({"flood", "[[0]]", "--from", "0,0", "--levels", list})["input"]["levels"]
      .dump();
}

TEST(FloodLevels, StepInExactDecimalsAndRise) {
  EXPECT_EQ(levels_listed("0.1:0.7:0.2"), "[0.1,0.3,0.5,0.7]");
  EXPECT_EQ(levels_listed("-0.3:0.15:0.1"), "[-0.3,-0.2,-0.1,0,0.1]");
  EXPECT_EQ(levels_listed("2, 0.5,2,1"), "[0.5,1,2]");
}

TEST(FloodLevels, SayWhatIsWrongWithThem) {
  const auto refused = [](Words words, int exit = 2) {
    words.insert(words.begin(), {"flood", "[[0,1]]", "--from", "0,0"});
    return refusal(words, exit);
  };
  EXPECT_THAT(refused({"--level", "0.5", "1", "2"}), HasSubstr("write --levels 0.5,1,2"));
  EXPECT_THAT(refused({"--level", "0.5", "1"}), HasSubstr("write --levels 0.5,1"));
  EXPECT_THAT(refused({"--level", "1:9:1"}), HasSubstr("write --levels 1:9:1"));
  EXPECT_THAT(refused({"--levels", "1,,2"}), HasSubstr("is not a number"));
  for (const char* const range : {"1:2", "2:1:1", "1:2:0", "1:2:3:4"}) {
    EXPECT_THAT(refused({"--levels", range}), HasSubstr("is not FIRST:LAST:STEP")) << range;
  }
  EXPECT_THAT(refused({"--levels", "0:1e300:1"}, 3), HasSubstr("at most 100,000 levels"));
  EXPECT_THAT(refused({"--table", "-"}), HasSubstr("needs --level or --levels"));
  EXPECT_THAT(refused({"--level", "1", "--levels", "2"}), HasSubstr("cannot be used with"));
}

TEST(FloodLevels, WarnOfDryLevelsAndOfTheEdge) {
  const auto warnings = [](const char* option, const char* levels) {
    return run({"flood", "[[9,9,9],[9,3,5],[9,9,9]]", "--from", "1,1", option, levels}).err;
  };
  EXPECT_EQ(warnings("--levels", "3,5"), "");
  EXPECT_THAT(warnings("--levels", "3,5.5"), HasSubstr("reaches the grid's edge at level 5;"));
  EXPECT_THAT(warnings("--levels", "1:4:1"), HasSubstr("levels up to 2 wet no cell"));
  EXPECT_THAT(warnings("--level", "2.5"),
              HasSubstr("level 2.5 wets no cell, since the lowest source stands at 3;"));
}

TEST(Sources, APointInNoDataTakesOneSeaAlone) {
  const std::string coast = "[[null,1,5,1,null],[null,1,5,1,2]]";
  const Finished all = run({"flood", coast, "--from", "nodata"});
  EXPECT_THAT(all.err, HasSubstr("2 separate stretches"));
  EXPECT_THAT(all.err, HasSubstr("of 2 cells, write --from nodata:cell:0,0"));
  const json one = json_result({"flood", coast, "--from", "nodata:cell:0,0"});
  EXPECT_EQ(one["answer"].dump(), "[[null,1,5,5,null],[null,1,5,5,5]]");
  EXPECT_EQ(verify(one).exit, 0);
  EXPECT_THAT(refusal({"flood", coast, "--from", "nodata:0,3"}),
              HasSubstr("The nearest is nodata:cell:0,4"));
  EXPECT_THAT(refusal({"flood", coast, "--from", "1,0"}),
              HasSubstr("The nearest cell with data is cell:1,1"));
  EXPECT_THAT(refusal({"flood", coast, "--from", "sea.gpkg"}), HasSubstr("no file has that name"));
}

TEST(Sources, ASinkDrainsItsHollowAtItsOwnHeight) {
  const json result =
      json_result({"fill", "[[9,9,9,9,9],[9,3,4,1,9],[9,9,9,9,9]]", "--sink", "1,1"});
  EXPECT_EQ(result["answer"][1].dump(), "[9,3,4,4,9]");
  EXPECT_EQ(result["volume"], 3);
  EXPECT_EQ(verify(result).exit, 0);
  for (const char* const key : {"cells", "area", "volume"}) {
    json forged = result;
    forged[key] = 2;
    EXPECT_EQ(verify(forged).exit, 1) << key;
  }
}

TEST(Sources, SwimRunsToTheEdgeAndNamesItsSpill) {
  const std::string bowl = "[[9,9,9,9],[9,1,5,9],[9,9,2,4],[9,9,9,9]]";
  EXPECT_EQ(answer({"swim", bowl, "--from", "1,1", "--to", "edge"}), "5");
  json result = json_result({"swim", bowl, "--from", "1,1", "--to", "edge"});
  EXPECT_EQ(result["route"].dump(), "[[1,1],[1,2],[2,2],[2,3]]");
  EXPECT_EQ(verify(result).exit, 0);
  result["input"]["to"] = "nodata";
  EXPECT_EQ(verify(result).exit, 1);
  EXPECT_THAT(refusal({"swim", bowl, "--to", "nodata"}), HasSubstr("--to names no cell"));

  // The route crosses a shoal at the level, but the lake goes round it.
  json shoal = json_result({"swim", "[[1,5,1,5,1],[1,1,1,9,9]]", "--to", "0,4"});
  EXPECT_EQ(shoal["pass"].dump(), "[0,1]");
  EXPECT_EQ(shoal["spill"].dump(), "[0,3]");
  EXPECT_EQ(verify(shoal).exit, 0);
  shoal["spill"] = shoal["pass"];
  EXPECT_EQ(verify(shoal).exit, 1);
}

}  // namespace
}  // namespace quintet::test
