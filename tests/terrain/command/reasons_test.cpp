// --explain, --picture and verify, for swim, flood and fill.

#include <fmt/format.h>

#include <functional>

#include "check/random.hpp"
#include "support/harness.hpp"

namespace quintet::test {
namespace {

using nlohmann::json;

/// Small grids with ties and holes, one a line. Their corners have data.
std::string random_grid_lines(std::uint64_t seed, int count) {
  check::Random random(seed);
  std::string lines;
  while (count-- > 0) {
    json grid = json::array();
    const int columns = random.between(2, 7);
    for (int row = random.between(2, 7); row > 0; --row) {
      json& cells = grid.emplace_back(json::array());
      while (std::ssize(cells) < columns) {
        cells.push_back(random.chance(0.2) ? json() : json(random.between(-8, 8) * 0.25));
      }
    }
    grid.front().front() = grid.back().back() = -1;
    lines += grid.dump() + '\n';
  }
  return lines;
}

std::vector<json> terrain_results(Words arguments, std::uint64_t seed) {
  arguments.insert(arguments.end(), {"--json", "--batch", "-"});
  std::vector<json> results;
  for (const auto& line : lines_of(answer(arguments, random_grid_lines(seed, 120)))) {
    results.push_back(json::parse(line));
  }
  return results;
}

/// `alter` changes a result, or returns false where it does not apply.
void expect_terrain_verdicts(std::vector<json> results, const std::string& status,
                             const std::function<bool(json&)>& alter) {
  std::string lines;
  for (json& result : results) lines += alter(result) ? result.dump() + '\n' : "";
  const Finished finished = run({"verify", "-"}, lines);
  EXPECT_EQ(finished.exit, status == "ok" ? 0 : 1);
  EXPECT_EQ(lines_of(finished.out).size(), lines_of(lines).size());
  EXPECT_THAT(lines_of(finished.out), ::testing::Each(StartsWith(status)));
}

TEST(TerrainVerify, AcceptsTrueSwimsAndRejectsEachAlteration) {
  const std::vector<std::function<void(json&)>> alterations = {
      [](json& r) { r["answer"] = r["answer"].get<double>() + 0.25; },
      [](json& r) { r["answer"] = r["answer"].get<double>() - 0.25; },
      [](json& r) { r["answer"] = r["route"] = r["pass"] = nullptr; },
      [](json& r) { r.erase("route"); },
      [](json& r) { r["route"] = nullptr; },
      [](json& r) { r["route"].erase(1); },
      [](json& r) {
        r["route"].insert(r["route"].begin(), {json(r["route"][0]), json(r["route"][1])});
      },
      [](json& r) { r["route"][1] = {0, 99}; },
      [](json& r) {
        r["pass"] = r["pass"] == r["route"].back() ? r["route"].front() : r["route"].back();
      },
  };
  for (const char* neighbors : {"4", "8"}) {
    const auto results = terrain_results({"swim", "--neighbors", neighbors}, 1);
    expect_terrain_verdicts(results, "ok", [](json&) { return true; });
    for (const auto& alter : alterations) {
      expect_terrain_verdicts(results, "fault", [&](json& result) {
        if (result["answer"].is_null()) return false;
        alter(result);
        return true;
      });
    }
  }
}

TEST(TerrainVerify, RejectsAGoodRouteAtALevelTooHigh) {
  json result = json_result({"swim", "[[0,2],[1,0]]"});
  result.update({{"answer", 2}, {"pass", {0, 1}}, {"route", {{0, 0}, {0, 1}, {1, 1}}}});
  EXPECT_THAT(verify(result).out, HasSubstr("a route joins the ends below the level"));
}

TEST(TerrainVerify, AcceptsTrueSurfacesAndRejectsAnyChangedCell) {
  check::Random random(2);
  for (const Words& arguments :
       std::vector<Words>{{"fill"},
                          {"fill", "--outlets", "edge", "--depth"},
                          {"fill", "--outlets", "outer-nodata", "--neighbors", "4"},
                          {"flood", "--from", "cell:0,0"},
                          {"flood", "--from", "cell:0,0", "nodata", "--neighbors", "8"},
                          {"flood", "--from", "edge", "--level", "0.3"}}) {
    const auto results = terrain_results(arguments, 3);
    expect_terrain_verdicts(results, "ok", [](json&) { return true; });
    expect_terrain_verdicts(results, "fault", [&](json& result) {
      json& row = result["answer"][random.below(result["answer"].size())];
      json& cell = row[random.below(row.size())];
      cell = cell.is_null()       ? json(0)
             : random.chance(0.3) ? json()
                                  : json(cell.get<double>() + 0.01);
      return true;
    });
  }
}

TEST(TerrainVerify, ChecksEveryPair) {
  const ScratchFolder folder;
  const std::string pairs =
      folder.write("pairs.csv", "from_row,from_col,to_row,to_col\n0,0,0,2\n0,2,0,2\n0,0,0,4\n");
  json result = json_result({"swim", "[[1,7,2,null,3]]", "--pairs", pairs});
  EXPECT_EQ(result["answer"], json::parse("[7,2,null]"));
  EXPECT_EQ(verify(result).exit, 0);
  result["answer"][1] = 7;
  EXPECT_THAT(verify(result).out, HasSubstr("the level of pair 1 is 2"));
}

TEST(TerrainVerify, ReadsRastersAgainAndNoticesChanges) {
  const ScratchFolder folder;
  const std::string header = "ncols 3\nnrows 3\nxllcorner 0\nyllcorner 0\ncellsize 1\n";
  const std::string dem = folder.write("dem.asc", header + "5 5 5\n5 1.5 5\n5 5 4.1\n");
  const json filled = json_result({"fill", dem, folder / "out.tif"});
  EXPECT_EQ(verify(filled).exit, 0);
  answer({"fill", dem, folder / "out.tif", "--neighbors", "4", "--overwrite"});
  EXPECT_THAT(verify(filled).out, StartsWith("fault: line 1, fill: cell [1, 1] should be 4.1"));
  folder.write("dem.asc", header + "5 5 5\n5 2.5 5\n5 5 4.1\n");
  EXPECT_EQ(verify(filled).exit, 2);
  std::filesystem::remove(dem);
  EXPECT_EQ(verify(filled).exit, 2);
}

/// A raster of 3 by 3 cells of `type`, from cells in text. `band` and `dataset` are more VRT
/// elements.
std::string small_raster(const ScratchFolder& folder, const std::string& type,
                         const std::string& cells, const std::string& band = "",
                         const std::string& dataset = "") {
  const std::string source = folder.write(
      type + ".asc", "ncols 3\nnrows 3\nxllcorner 0\nyllcorner 0\ncellsize 1\n" + cells + "\n");
  return folder.write(
      type + ".vrt",
      fmt::format(R"(<VRTDataset rasterXSize="3" rasterYSize="3">{}<VRTRasterBand dataType="{}" )"
                  R"(band="1">{}<SimpleSource><SourceFilename>{}</SourceFilename></SimpleSource>)"
                  R"(</VRTRasterBand></VRTDataset>)",
                  dataset, type, band, source));
}

TEST(TerrainVerify, AcceptsExtremeNumbers) {
  const std::string grids =
      "[[1e308,1e308,1e308],[1e308,-1e308,1e308],[1e308,1e308,1e308]]\n[[0.1,0.2]]\n[[0,1]]\n"
      "[[1.0,2.0]]\n[[1.2345678901234567e18,5e18]]\n[[5e-324,1e-320]]\n"
      "[[9223372036854775807,9223372036854775806,-9223372036854775808]]\n";
  std::string lines = answer({"fill", "--depth", "--json", "--batch", "-"}, grids) + '\n';
  for (const char* level : {"1.1", "0.099999999999999999", "0.99999999999999999", "1e23",
                            "1.2345678901234569e18", "9223372036854775806.5"}) {
    lines +=
        answer({"flood", "--from", "edge", "--level", level, "--json", "--batch", "-"}, grids) +
        '\n';
  }
  EXPECT_THAT(lines, HasSubstr(R"([0,"inf",0])"));
  EXPECT_THAT(lines_of(answer({"verify", "-"}, lines)), ::testing::Each(StartsWith("ok")));

  json result = json_result({"flood", "[[0.5]]", "--from", "edge", "--level", "1000"});
  result["answer"][0][0] = 999.500001;
  EXPECT_THAT(verify(result).out, HasSubstr("should be 999.5"));
}

TEST(TerrainVerify, AcceptsPipedAndTurnedRasters) {
  const ScratchFolder folder;
  const std::string floats =
      read_file(small_raster(folder, "Float32", "5.1 5.2 5.3 5.4 1.1 5.7 4.1 4.2 4.3"));
  const std::string south_up = small_raster(folder, "Int16", "11 12 13 14 33 15 16 17 3",
                                            "<Scale>-0.1</Scale><Offset>2</Offset>",
                                            "<GeoTransform>0,1,0,5,0,1</GeoTransform>");
  json scaled = json_result({"fill", "-", folder / "scaled.tif"}, read_file(south_up));
  EXPECT_EQ(scaled["input"]["scale"], -0.1);
  json infinite = json_result({"swim", "[[0.5,7],[7,1]]"});
  infinite["input"].update(
      {{"grid", json::parse(R"([["-inf","inf"],["inf",1]])")}, {"cell_type", "float32"}});
  infinite["answer"] = "inf";
  expect_terrain_verdicts(
      {scaled, infinite, json_result({"fill", "-", folder / "floats.tif"}, floats),
       json_result({"flood", "-", "--from", "edge", "--level", "5.2"}, floats),
       json_result({"fill", south_up, folder / "turned.asc"})},
      "ok", [](json&) { return true; });
  scaled["input"]["grid"][0][0] = 40'000;
  EXPECT_THAT(verify(scaled).out, HasSubstr("does not fit its cell_type"));
}

TEST(TerrainReasons, APictureReplacesNoOtherFileAndKeepsWithinTheBound) {
  const ScratchFolder folder;
  const std::string path = folder / "map.svg";
  EXPECT_THAT(refusal({"swim", "[[1]]", "--route", folder / "./map.svg", "--picture", path}),
              HasSubstr("choose two names"));
  EXPECT_THAT(
      refusal({"fill", "[[1]]", folder / "a.png", "--picture", folder / "a.png", "--overwrite"}),
      HasSubstr("choose two names"));
  if (!kSanitized) {  // A sanitizer alone takes more than that.
    EXPECT_THAT(refusal({"swim", "[[1]]", "--picture", path, "--memory", "30M"}, 3),
                HasSubstr("with the picture"));
  }
  EXPECT_EQ(folder.entries(), 0);
  folder.write("map.svg", "1 0");
  EXPECT_THAT(
      refusal({"flood", "[[1,2]]", "--from", "mask:" + path, "--picture", path, "--overwrite"}),
      HasSubstr("it is an input"));
}

TEST(TerrainReasons, ASmallGridIsShownWithItsRouteAndPass) {
  const std::string text = answer({"swim", "[[0,2,9],[1,null,3],[6,4,5]]", "--explain"});
  EXPECT_THAT(text, StartsWith("6\nOnly a route's highest cell matters"));
  EXPECT_THAT(text, HasSubstr("covers 3 of 8 cells, and not the end"));
  // The 3 is under water at the level, but is no part of the proof.
  EXPECT_THAT(text, HasSubstr("\n (0)~  2~   9\n (1)~  .    3\n [6]  (4)  (5)\n"));
  EXPECT_THAT(text, HasSubstr("~ reached below the level"));
  EXPECT_THAT(
      answer({"swim", "[[5,1]]", "--explain"}),
      ::testing::AllOf(HasSubstr("start itself stands at 5"), ::testing::Not(HasSubstr("~"))));
  EXPECT_THAT(answer({"fill", "[[7,9,7],[9,1,8],[7,9,7]]", "--explain"}), HasSubstr(" 1>7 "));
}

TEST(TerrainReasons, ALargeGridIsSummarisedAndScaled) {
  const ScratchFolder folder;
  std::string raster = "ncols 2000\nnrows 30\nxllcorner 500\nyllcorner 0\ncellsize 10\n";
  for (int i = 0; i < 2000 * 30; ++i)
    raster += i % 2000 == 700 ? fmt::format("{} ", 90 - i / 2000 % 7) : "1 ";
  const std::string dem = folder.write("ridge.asc", raster);
  const std::string text = answer({"swim", dem, "--explain", "--picture", folder / "map.svg"});
  EXPECT_THAT(text, StartsWith("84\n"));
  EXPECT_THAT(text, HasSubstr(", 700]  xy:7505,"));
  EXPECT_LT(text.size(), 500);
  EXPECT_THAT(read_file(folder / "map.svg"), HasSubstr("data:image/png;base64,iVBORw0KGgo"));
  answer({"flood", dem, folder / "out.tif", "--from", "cell:0,0", "--level", "5", "--picture",
          folder / "map.png"});
  EXPECT_THAT(read_file(folder / "map.png"), StartsWith("\x89PNG"));
}

}  // namespace
}  // namespace quintet::test
