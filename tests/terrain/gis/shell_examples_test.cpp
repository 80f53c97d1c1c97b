// Runs the `sh` examples of the README and the docs, on stand-ins for the user's own files.

#include <fmt/format.h>
#include <ogrsf_frmts.h>

#include "terrain/gis/fixtures.hpp"

namespace quintet::test {
namespace {

/// What the page's `quintet` lines print, with a line for each that fails.
std::string output_of_page(const std::string& page, const ScratchFolder& folder) {
  std::string script = "trap 'echo \"failed: $BASH_COMMAND\"' ERR\n";
  for (const Words& block : fenced_blocks(source_folder() / page, "sh")) {
    for (const std::string& line : block) {
      if (line.starts_with("quintet ") || script.ends_with("\\\n")) script += line + '\n';
    }
  }
  return terminal_output(folder, script);
}

TEST(ShellExamples, ReadmeFloodsACoastAndJudgesASolution) {
  const ScratchFolder folder;
  write_raster(folder / "coast.tif", {1, 4, {kHole, 1, 3, 2}}, {.nodata = -9999});
  folder.write("sea.geojson",
               R"({"type":"Polygon","coordinates":[[[0,0],[2,0],[2,1],[0,1],[0,0]]]})");
  folder.write("my_solution.py", "class Solution: canTransform = lambda self, a, b: a == b");
  EXPECT_THAT(output_of_page("README.md", folder),
              HasSubstr("wrong answer\n  found by: examples\n  input:    \"XL\" \"LX\"\n"));
  EXPECT_TRUE(same_cells(read_raster(folder / "depth.tif").heights, {kHole, 1.5, kHole, kHole}));
}

TEST(ShellExamples, JudgeTakesFilesAFolderAndAProgram) {
  const ScratchFolder folder;
  const auto solutions = source_folder() / "tests/teach/solutions";
  std::filesystem::copy(solutions / "swap/right.cpp", folder / "mine.cpp");
  folder.write("mine.py", answer({"learn", "symbol", "--solution", "--language", "python"}));
  std::filesystem::create_directory(folder / "homework");
  std::filesystem::copy(solutions / "swim/right.py", folder / "homework/right.py");
  std::filesystem::permissions(folder.write("solver", "#!/bin/sh\nexec quintet symbol --batch -"),
                               std::filesystem::perms::owner_all);
  const Words lines = lines_of(output_of_page("docs/judge.md", folder));
  EXPECT_EQ(std::ranges::count(lines, "accepted"), 3) << ::testing::PrintToString(lines);
  EXPECT_THAT(lines, ::testing::Not(::testing::Contains(HasSubstr("failed: "))));
}

TEST(ShellExamples, AnSrtmTileBecomesAWatershed) {
  SKIP_WITHOUT_DATA();
  const ScratchFolder folder;
  std::filesystem::copy(data_folder() / "terrain/N00E010.hgt", folder.path());
  const std::string explanation = output_of_page("docs/drain.md", folder);
  GDALAllRegister();
  const GDALDatasetUniquePtr file(
      GDALDataset::Open((folder / "watershed.gpkg").c_str(), GDAL_OF_VECTOR));
  ASSERT_TRUE(file) << explanation;
  EXPECT_THAT(explanation, HasSubstr("reaches the grid's edge"));
  const OGRFeatureUniquePtr watershed(file->GetLayer(0)->GetNextFeature());
  const auto cells =
      std::lround(watershed->GetGeometryRef()->toMultiPolygon()->get_Area() * 1200 * 1200);
  EXPECT_NEAR(cells, 239'700, 300);
  EXPECT_THAT(explanation, HasSubstr(fmt::format("({},{:03} cells)", cells / 1000, cells % 1000)));
  for (const char* name : {"streams.gpkg", "map.png"})
    EXPECT_TRUE(std::filesystem::exists(folder / name));
}

TEST(ShellExamples, AnSrtmTileBecomesAFloodMap) {
  SKIP_WITHOUT_DATA();
  constexpr int kSide = 1201;
  const ScratchFolder folder;
  std::filesystem::copy(data_folder() / "terrain/N00E010.hgt", folder.path());
  folder.write("tiles.vrt", mosaic_text({folder / "N00E010.hgt"}, kSide, kSide));
  const Heights tile = read_raster(folder / "N00E010.hgt");
  const auto cell = [](double lon, double lat) {
    return static_cast<std::size_t>(std::lround((1 - lat) * (kSide - 1)) * kSide +
                                    std::lround((lon - 10) * (kSide - 1)));
  };

  const auto level = check::swim_level(tile, cell(10.1, 0.2), cell(10.8, 0.4), 4);
  EXPECT_EQ(output_of_page("docs/terrain.md", folder), fmt::format("{}\n", level.value()));

  std::vector<double> water = check::flood_levels(tile, {cell(10.01, 0.17)}, 4);
  EXPECT_TRUE(same_cells(read_raster(folder / "levels.tif").heights, water));
  for (std::size_t i = 0; i < water.size(); ++i) {
    water[i] = water[i] <= 60 ? 60 - tile.heights[i] : kHole;
  }
  EXPECT_TRUE(same_cells(read_raster(folder / "depth.tif").heights, water));
  EXPECT_THAT(read_file(folder / "route.geojson"), HasSubstr("LineString"));
  EXPECT_EQ(read_raster(folder / "filled.tif").heights.size(), water.size());
}

}  // namespace
}  // namespace quintet::test
