#include "support/harness.hpp"

namespace quintet::test {
namespace {

TEST(Flood, AddsUpItsSources) {
  const ScratchFolder folder;
  const std::string row = "[[1,5,2,7,3,null,4]]";
  EXPECT_EQ(answer({"flood", row, "--from", "0,0"}), "[[1,5,5,7,7,null,null]]");
  EXPECT_EQ(answer({"flood", "--from", "0,0", "nodata", row}), "[[1,5,5,7,3,null,4]]");
  const std::string mask = "mask:" + folder.write("mask.txt", "0 0 1 null 0 1 0");
  EXPECT_EQ(answer({"flood", row, "--from", mask, "--from", "0,6"}), "[[5,5,2,7,7,null,4]]");
  EXPECT_EQ(answer({"flood", "[[0,9,9],[9,1,9],[9,9,9]]", "--from", "edge", "--neighbors", "8"}),
            "[[0,9,9],[9,1,9],[9,9,9]]");
  EXPECT_THAT(refusal({"flood", "[[1,2]]", "--from", mask}), HasSubstr("another grid"));
  EXPECT_THAT(refusal({"flood", row, "--from", "0,5"}), HasSubstr("no data"));
  EXPECT_THAT(refusal({"flood", row}), HasSubstr("--from"));

  const Finished dry = run({"flood", "[[1,2]]", "--from", "nodata"});
  EXPECT_EQ(dry.out, "[[null,null]]\n");
  EXPECT_THAT(dry.err, HasSubstr("reaches nothing"));
}

TEST(Flood, GivesDepthsAtALevel) {
  EXPECT_EQ(answer({"flood", "[[-3,-1,-4]]", "--from", "0,0", "--level", "-1.5"}),
            "[[1.5,null,null]]");
  EXPECT_EQ(answer({"flood", "[[9007199254740992,9007199254740993,9007199254740994]]", "--from",
                    "0,0", "--level", "9007199254740993"}),
            "[[1,0,null]]");
  const auto result =
      json_result({"flood", "[[0.1,0.2]]", "--from", "0,0", "edge", "--level", "0.1"});
  EXPECT_EQ(result["answer"].dump(), "[[0,null]]");
  EXPECT_EQ(result["input"],
            nlohmann::json::parse(
                R"({"grid":[[0.1,0.2]],"from":[[0,0],"edge"],"neighbors":4,"level":0.1})"));
  EXPECT_THAT(refusal({"flood", "[[1]]", "--from", "edge", "--level", "high"}),
              HasSubstr("--level"));
}

TEST(Fill, FollowsItsOutletsAndNeighbors) {
  const std::string lakes = "[[9,9,9,9,9,9,9],[null,1,9,2,null,9,9],[9,9,9,9,9,9,9]]";
  const auto middle_row = [&](const char* outlets) {
    return json_result({"fill", lakes, "--outlets", outlets, "--depth"})["answer"][1].dump();
  };
  EXPECT_EQ(middle_row("nodata"), "[null,0,0,0,null,0,0]");
  EXPECT_EQ(middle_row("outer-nodata"), "[null,0,0,7,null,0,0]");
  EXPECT_EQ(middle_row("edge"), "[null,8,0,7,null,0,0]");
  const auto result = json_result({"fill", "[[0,9,9],[9,1,9],[9,9,9]]", "--neighbors", "4"});
  EXPECT_EQ(result["answer"][1][1], 9);
  EXPECT_EQ(result["input"]["outlets"], "nodata");
  EXPECT_EQ(result["input"]["depth"], false);
}

TEST(Fill, PrintsUpToTenThousandCells) {
  std::string row = "1";
  for (int i = 1; i < 10'000; ++i) row += ",1";
  EXPECT_EQ(answer({"fill", "-"}, row), "[[" + row + "]]");
  EXPECT_THAT(refusal({"fill", "-"}, 2, row + ",1"), HasSubstr("OUT"));
  EXPECT_THAT(refusal({"fill", "[[1]]", "--co", "A=B"}), HasSubstr("OUT"));
  EXPECT_THAT(refusal({"fill", "[[null]]"}), HasSubstr("every cell"));
  EXPECT_THAT(refusal({"fill", "[[1]]", "--memory", "lots"}), HasSubstr("512M"));
  EXPECT_THAT(refusal({"fill", "[[1]]", "--memory", "1M"}, 3), HasSubstr("too small"));
}

}  // namespace
}  // namespace quintet::test
