#include "support/harness.hpp"

namespace quintet::test {
namespace {

constexpr const char* kSwimGrid = "[[1,7,2],[3,5,null],[9,4,0]]";

TEST(Swim, JsonHoldsTheInputTheRouteAndThePass) {
  const nlohmann::json result = json_result({"swim", kSwimGrid});
  EXPECT_EQ(result["input"], nlohmann::json::parse(R"({"grid":[[1,7,2],[3,5,null],[9,4,0]],
      "from":[0,0],"to":[2,2],"neighbors":4})"));
  EXPECT_EQ(result["answer"], 5);
  EXPECT_EQ(result["route"].dump(), "[[0,0],[1,0],[1,1],[2,1],[2,2]]");
  EXPECT_EQ(result["pass"].dump(), "[1,1]");

  const nlohmann::json parted = json_result({"swim", "[[1,null,2]]"});
  EXPECT_TRUE(parted.at("answer").is_null() && parted.at("route").is_null());
  EXPECT_THAT(answer({"swim", "[[9007199254740993,1]]", "--json"}),
              HasSubstr("\"answer\":9007199254740993"));
}

TEST(Swim, ARouteIsNeverWrittenUnderAnotherFormatsName) {
  const ScratchFolder folder;
  for (const char* name : {"r.tif", "r.PNG", "r.geojson.gz"}) {
    EXPECT_THAT(refusal({"swim", kSwimGrid, "--route", folder / name}), HasSubstr(name));
  }
  EXPECT_EQ(folder.entries(), 0);
  for (const char* name : {"r.geojson", "r.json", "r.txt", "r"}) {
    EXPECT_EQ(run({"swim", kSwimGrid, "--route", folder / name}).exit, 0);
    EXPECT_THAT(read_file(folder / name), HasSubstr("LineString"));
  }
}

TEST(Swim, TakesEndsAndRefusesBadOnes) {
  EXPECT_EQ(answer({"swim", kSwimGrid, "--from", "0,2", "--to", "cell:2,2"}), "7");
  EXPECT_EQ(answer({"swim", kSwimGrid, "--to", "0,0"}), "1");
  EXPECT_THAT(refusal({"swim", kSwimGrid, "--to", "3,0"}), HasSubstr("rows 0 to 2"));
  EXPECT_THAT(refusal({"swim", kSwimGrid, "--to", "1,2"}),
              HasSubstr("[1, 2] of the grid has no data"));
  EXPECT_THAT(refusal({"swim", kSwimGrid, "--to", "xy:1,2"}), HasSubstr("no map coordinates"));
  EXPECT_THAT(refusal({"swim", kSwimGrid, "--band", "2"}), HasSubstr("no band 2"));
  EXPECT_THAT(refusal({"swim", "missing.tif"}), HasSubstr("no such file"));
}

TEST(Swim, ReadsTablesFromFilesAndPipes) {
  const ScratchFolder folder;
  EXPECT_EQ(answer({"swim", folder.write("grid.csv", "0,2\r\n1,3\r\n")}), "3");
  EXPECT_EQ(answer({"swim", "INPUT: grid = [[0,2],[1,3]]"}), "3");
  EXPECT_EQ(answer({"swim", "-"}, "Input: grid = [[0,2],[1,3]]"), "3");
  EXPECT_EQ(answer({"swim", "-"}, std::string("\xFF\xFE"
                                              "7\0 \0"
                                              "8\0",
                                              8)),
            "8");
  const Finished batch =
      run({"swim", "--batch", "-"}, "[[0,2],[1,3]]\n[[1],[2,3]]\n[[1,null,1]]\n");
  EXPECT_EQ(batch.exit, 2);
  EXPECT_THAT(lines_of(batch.out),
              ::testing::ElementsAre("3", StartsWith("error:"), "unreachable"));
}

TEST(Swim, AnswersEachPair) {
  const std::string header = "from_row,from_col,to_row,to_col\n";
  const Words words = {"swim", "[[1,3,2,null,5]]", "--pairs", "-"};
  EXPECT_EQ(answer(words, header + "0,0,0,2\n0,2,0,2\n0,0,0,4\n"), "3\n2\nunreachable");
  const nlohmann::json result = json_result(words, header + "0,0,0,2\n0,0,0,4\n");
  EXPECT_EQ(result["answer"].dump(), "[3,null]");
  EXPECT_EQ(result["input"]["pairs"].dump(), "[[[0,0],[0,2]],[[0,0],[0,4]]]");
  EXPECT_EQ(run(words, header).out, "");
  EXPECT_THAT(refusal(words, 2, header + "0,0,0,1\n0,0,0,3\n"), HasSubstr("line 3"));
  EXPECT_THAT(refusal(words, 2, header + "0,0,0,1\n\n0,0,1,0\n"), HasSubstr("line 4"));
}

TEST(Swim, WritesTheRouteButNeverOverAnInput) {
  const ScratchFolder folder;
  const std::string route = folder / "route.geojson";
  EXPECT_EQ(answer({"swim", "[[1,2],[9,3]]", "--route", route}), "3");
  const auto features = nlohmann::json::parse(read_file(route))["features"];
  EXPECT_EQ(features[0]["geometry"]["coordinates"].dump(), "[[0,0],[1,0],[1,1]]");
  EXPECT_EQ(features[1]["properties"]["level"], 3);
  EXPECT_THAT(refusal({"swim", "[[1]]", "--route", route}), HasSubstr("--overwrite"));
  EXPECT_EQ(answer({"swim", "[[1,null,1]]", "--route", route, "--overwrite"}), "unreachable");
  EXPECT_TRUE(nlohmann::json::parse(read_file(route)).at("features").empty());
  const std::string grid = folder.write("grid.txt", "1 2\n");
  EXPECT_THAT(refusal({"swim", grid, "--route", grid, "--overwrite"}), HasSubstr("input"));
}

}  // namespace
}  // namespace quintet::test
