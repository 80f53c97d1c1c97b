#include <fmt/format.h>

#include "terrain/gis/fixtures.hpp"

namespace quintet::test {
namespace {

/// Runs the command on each real raster, against published levels and the plain Priority-Flood.
class RealRaster : public ::testing::TestWithParam<const char*> {
 protected:
  void SetUp() override {
    SKIP_WITHOUT_DATA();
    path_ = data_folder() / "terrain" / GetParam();
    for (const std::string& line : lines_of(read_file(data_folder() / "terrain/expected.jsonl"))) {
      const auto entry = nlohmann::json::parse(line);
      if (entry["file"] == GetParam()) expected_ = entry;
    }
    ASSERT_FALSE(expected_.is_null());
    CPLSetConfigOption("AAIGRID_DATATYPE", "Float64");
  }

  void check_swims(const std::string& neighbors) {
    std::string pairs = "from_row,from_col,to_row,to_col\n";
    std::vector<std::string> levels;
    for (const auto& swim : expected_["swims"]) {
      const std::vector<int> from = swim["from"];
      const std::vector<int> to = swim["to"];
      pairs += fmt::format("{},{},{},{}\n", from[0], from[1], to[0], to[1]);
      levels.push_back(fmt::format("{}", swim["level"][neighbors].get<double>()));
    }
    EXPECT_EQ(lines_of(answer({"swim", path_, "--pairs", "-", "--neighbors", neighbors}, pairs)),
              levels);
  }

  void check_single_swim() {
    const auto& swim = expected_["swims"][1];
    const auto cell = [&](const char* end) { return "cell:" + swim[end].dump(); };
    EXPECT_EQ(answer({"swim", path_, "--from", cell("from"), "--to", cell("to")}),
              fmt::format("{}", swim["level"]["4"].get<double>()));
  }

  void check_fill(const Heights& heights, const std::string& neighbors) {
    const ScratchFolder folder;
    EXPECT_EQ(answer({"fill", path_, folder / "filled.tif", "--neighbors", neighbors}), "");
    const std::vector<double> filled = read_raster(folder / "filled.tif").heights;
    ASSERT_TRUE(same_cells(
        filled, check::fill_levels(heights, check::Drains::nodata, std::stoi(neighbors))));
    int raised = 0;
    for (std::size_t i = 0; i < filled.size(); ++i) raised += filled[i] > heights.heights[i];
    EXPECT_EQ(raised, expected_["raised_by_fill"][neighbors]);
  }

  std::string path_;
  nlohmann::json expected_;
};

TEST_P(RealRaster, GivesTheKnownLevelsAndFills) {
  const Heights heights = read_raster(path_);
  check_single_swim();
  for (const char* const neighbors : {"4", "8"}) {
    check_swims(neighbors);
    check_fill(heights, neighbors);
  }
}

INSTANTIATE_TEST_SUITE_P(All, RealRaster,
                         ::testing::Values("N00E010.hgt", "elev_lux.tif", "etopo1_1deg.tif",
                                           "lidar_dem.tif", "rhine_elv0.tif", "sfincs_dep.tif",
                                           "wbt_DEM.tif", "zSW3.asc"));

}  // namespace
}  // namespace quintet::test
