#include <ogrsf_frmts.h>

#include "check/terrain/landscapes.hpp"
#include "terrain/gis/fixtures.hpp"

namespace quintet::test {
namespace {

/// Two hollows in a row: the left one spills into the right one, which spills off the grid.
constexpr const char* kTwoHollows = "[[9,9,9,9,9,9],[9,5,7,1,2,4],[9,9,9,9,9,9]]";

class StandingWater : public ::testing::Test {
 protected:
  std::string path(const std::string& name) const { return folder_ / name; }

  /// Hills with cells of 10 m.
  std::string hills(std::size_t side = 80) {
    auto terrain = check::fractal_terrain(side, side, 3);
    terrain.heights[side * side / 2 + 9] = NAN;
    return write_raster(path("hills.tif"), widened(terrain), on_the_map_);
  }

  /// That `verify` accepts the result, and refuses it once the number at any of `places` is off.
  static void expect_verified(const nlohmann::json& result, const Words& places) {
    const Finished checked = verify(result);
    EXPECT_EQ(checked.exit, 0) << checked.out << checked.err;
    for (const std::string& place : places) {
      nlohmann::json forged = result;
      nlohmann::json& value = forged[nlohmann::json::json_pointer(place)];
      value = value.is_null() ? 1 : value.get<double>() * 1.001 + 1;
      EXPECT_EQ(verify(forged).exit, 1) << place;
    }
  }

  RasterForm on_the_map_{.transform = Transform{500'000, 10, 0, 6'000'000, 0, -10}, .epsg = 32632};
  ScratchFolder folder_;
};

TEST_F(StandingWater, ListsHollowsWithTheirCatchments) {
  EXPECT_EQ(answer({"hollows", kTwoHollows}),
            "id,level,max_depth,cells,area,volume,pour_row,pour_col,pour_x,pour_y,catchment_area,"
            "downstream\n"
            "1,4,3,2,2,5,1,5,5.5,1.5,9,\n"
            "2,7,2,1,1,2,1,2,2.5,1.5,6,1");
  const auto listed = [](const char* option, const char* least) {
    return json_result({"hollows", kTwoHollows, option, least})["table"];
  };
  EXPECT_EQ(listed("--min-depth", "200cm").size(), 2);
  EXPECT_EQ(listed("--min-depth", "2.1").size(), 1);
  EXPECT_EQ(listed("--min-area", "2cells").size(), 1);
  EXPECT_EQ(listed("--min-volume", "3")[0]["catchment_area"], 15);
  EXPECT_THAT(run({"hollows", kTwoHollows, "--min-area", "1ha"}).err, HasSubstr("no hollow has"));
  EXPECT_EQ(json_result({"hollows", kTwoHollows, "--sink", "1,3"})["answer"], 1);
  EXPECT_EQ(json_result({"hollows", "[[0,9,9],[9,1,9],[9,9,9]]"})["answer"], 0);
  EXPECT_EQ(json_result({"hollows", "[[0,9,9],[9,1,9],[9,9,9]]", "--neighbors", "4"})["answer"], 1);
}

TEST_F(StandingWater, GivesVolumesInCubicMetresAndDepthsInTheGridsUnit) {
  const std::string pit =
      write_raster(path("pit.tif"), {3, 3, {9, 9, 9, 9, 1, 5, 9, 9, 9}}, on_the_map_);
  const auto hollow =
      json_result({"hollows", pit, "--z-unit", "ft", "--min-depth", "1.2m"})["table"].at(0);
  EXPECT_EQ(hollow["max_depth"], 4);
  EXPECT_DOUBLE_EQ(hollow["volume"], 400 * 0.3048);
  EXPECT_EQ(hollow["pour_x"], 500'025);
  EXPECT_EQ(hollow["pour_y"], 5'999'985);
  const auto rain = json_result({"rain", pit, "--z-unit", "ft", "--rain", "304.8mm"});
  EXPECT_DOUBLE_EQ(rain["answer"][1][1], 1);
  EXPECT_DOUBLE_EQ(rain["held"], 30.48);
  EXPECT_DOUBLE_EQ(rain["lost"], 8 * 30.48);
  expect_verified(rain, {"/answer/1/1", "/answer/0/0"});
  EXPECT_THAT(run({"rain", pit, "--rain", "30"}).err, HasSubstr("write 30mm"));
  EXPECT_EQ(run({"rain", pit, "--rain", "10ft"}).err, "");
}

TEST_F(StandingWater, WritesPolygonsAndLabelsThatAgreeWithTheTable) {
  const auto result = json_result({"hollows", hills(), path("hollows.gpkg"), "--labels",
                                   path("labels.tif"), "--min-area", "200"});
  const std::vector<double> labels = read_raster(path("labels.tif")).heights;
  const GDALDatasetUniquePtr file(GDALDataset::Open(path("hollows.gpkg").c_str(), GDAL_OF_VECTOR));
  ASSERT_GT(result["table"].size(), 10);
  ASSERT_EQ(file->GetLayer(0)->GetFeatureCount(), result["table"].size());
  for (const auto& feature : *file->GetLayer(0)) {
    const int id = feature->GetFieldAsInteger("id");
    const auto& row = result["table"][id - 1];
    EXPECT_EQ(OGR_G_Area(feature->GetGeometryRef()), row["area"]);
    EXPECT_EQ(feature->GetFieldAsDouble("volume"), row["volume"]);
    EXPECT_EQ(std::ranges::count(labels, id), row["cells"]);
  }
  expect_verified(result, {"/answer", "/table/2/level", "/table/2/max_depth", "/table/2/cells",
                           "/table/2/area", "/table/0/volume", "/table/2/pour_col",
                           "/table/2/pour_x", "/table/2/catchment_area", "/table/2/downstream"});
  write_band(open_raster(path("labels.tif"), GA_Update)->GetRasterBand(1),
             std::vector<double>(labels.size()));
  EXPECT_THAT(verify(result).out, HasSubstr("wrong label"));
  const auto shapefile =
      json_result({"hollows", hills(), path("hollows.shp"), "--min-volume", "1000"});
  expect_verified(shapefile, {});
  answer({"hollows", hills(), path("hollows.shp"), "--overwrite", "--min-volume", "1000",
          "--z-unit", "ft"});
  EXPECT_EQ(verify(shapefile).exit, 1);
  answer({"hollows", hills(), path("hollows.txt"), "--format", "GeoJSON"});
  EXPECT_THAT(read_file(path("hollows.txt")), HasSubstr("FeatureCollection"));
}

TEST_F(StandingWater, RainsAsARasterSays) {
  std::vector<double> millimetres(80 * 80, 500);
  std::fill_n(millimetres.begin(), 80 * 40, kHole);
  write_raster(path("rain.tif"), {80, 80, millimetres}, on_the_map_);
  const Words words{"rain",           hills(),       path("depths.tif"), "--rain",
                    path("rain.tif"), "--overwrite", "--neighbors",      "4",
                    "--sink",         "cell:60,60"};
  EXPECT_THAT(run(words).err, HasSubstr("up to 500 metres; --rain-unit"));
  Words in_inches = words;
  in_inches.insert(in_inches.end(), {"--rain-unit", "in"});
  EXPECT_NEAR(json_result(in_inches)["fallen"], (80 * 40 - 1) * 100 * 12.7, 1e-6);
  expect_verified(json_result(in_inches), {"/fallen"});
  open_raster(path("rain.tif"), GA_Update)->GetRasterBand(1)->SetUnitType("mm");
  const auto result = json_result(words);
  EXPECT_DOUBLE_EQ(result["fallen"], (80 * 40 - 1) * 100 * 0.5);
  expect_verified(result, {"/fallen", "/held", "/lost"});
  write_band(open_raster(path("depths.tif"), GA_Update)->GetRasterBand(1), millimetres);
  EXPECT_EQ(verify(result).exit, 1);
}

TEST_F(StandingWater, ExplainsAndDraws) {
  const std::string dem = hills();
  EXPECT_THAT(answer({"hollows", dem, path("h.csv"), "--explain", "--picture", path("h.svg")}),
              HasSubstr("Hollow 1 holds"));
  EXPECT_THAT(
      answer({"rain", dem, path("r.tif"), "--rain", "1m", "--explain", "--picture", path("r.svg")}),
      HasSubstr("Fallen: 639,900 m³"));
  for (const char* name : {"h.svg", "r.svg"}) EXPECT_THAT(read_file(path(name)), HasSubstr("<svg"));
}

TEST_F(StandingWater, RefusesWhatItCannotDoAndLeavesNoFile) {
  const std::string dem = hills();
  EXPECT_THAT(refusal({"hollows", dem, path("out.tif")}), HasSubstr("--labels writes a raster"));
  EXPECT_THAT(refusal({"hollows", dem, "--min-depth", "3cells"}), HasSubstr("not a depth"));
  const std::string abyss =
      write_raster(path("abyss.tif"), {3, 3, {9, 9, 9, 9, -HUGE_VAL, 9, 9, 9, 9}});
  EXPECT_THAT(refusal({"hollows", abyss, path("out.csv"), "--labels", path("out.tif")}),
              HasSubstr("infinitely deep"));
  EXPECT_THAT(refusal({"rain", dem}), HasSubstr("--rain 30mm"));
  EXPECT_THAT(refusal({"rain", dem, "--rain", "wet"}), HasSubstr("no file has that name"));
  EXPECT_THAT(refusal({"rain", kTwoHollows, path("out.tif"), "--rain", dem}),
              HasSubstr("the rain is on another grid"));
  EXPECT_THAT(refusal({"rain", dem, "--rain", "30", "--rain-unit", "mm"}),
              HasSubstr("is for a raster"));
  EXPECT_THAT(refusal({"rain", "[[null]]", "--rain", "1"}), HasSubstr("data"));
  folder_.write(
      "vast.vrt",
      R"(<VRTDataset rasterXSize="40000" rasterYSize="40000"><VRTRasterBand dataType="Float32"/></VRTDataset>)");
  EXPECT_THAT(
      refusal({"rain", path("vast.vrt"), path("out.tif"), "--rain", "1", "--memory", "4G"}, 3),
      HasSubstr("needs 30518M"));
  EXPECT_FALSE(std::filesystem::exists(path("out.tif")) ||
               std::filesystem::exists(path("out.csv")));
}

TEST_F(StandingWater, TheManualsJobGivesItsFigures) {
  SKIP_WITHOUT_DATA();
  std::filesystem::copy(data_folder() / "terrain/lidar_dem.tif", folder_.path());
  const auto page = source_folder() / "docs/hollows.md";
  std::string script = "set -e\n";
  for (const Words& block : fenced_blocks(page, "sh")) {
    for (const std::string& line : block) script += line + '\n';
  }
  const std::string output = terminal_output(folder_, script);
  for (const char* figure : {"13.49 ha", "450,069 m³", "4,800 m³", "4,169 m³", "8,211 m²"}) {
    EXPECT_THAT(output, HasSubstr(figure));
    EXPECT_THAT(read_file(page), HasSubstr(figure));
  }
  constexpr std::size_t kDeepest = 100 * 400 + 115;
  EXPECT_NEAR(read_raster(path("depth.tif")).heights.at(kDeepest), 2.05, 0.005);
  EXPECT_TRUE(std::isnan(read_raster(path("drained.tif")).heights.at(kDeepest)));
}

TEST_F(StandingWater, MeetsTheKnownFiguresOfRealRasters) {
  SKIP_WITHOUT_DATA();
  for (const std::string& line : lines_of(read_file(data_folder() / "terrain/studies.jsonl"))) {
    const auto known = nlohmann::json::parse(line);
    const std::string dem = data_folder() / "terrain" / known["file"].get<std::string>();
    const Words rows = lines_of(answer({"hollows", dem}));
    std::vector<std::array<double, 3>> sizes(rows.size() - 1);
    std::array<double, 3> sums{};
    for (std::size_t i = 0; i < sizes.size(); ++i) {
      const CPLStringList fields(CSLTokenizeString2(rows[i + 1].c_str(), ",", 0));
      for (int j = 0; j < 3; ++j) sums[j] += sizes[i][j] = std::stod(fields[3 + j]);
    }
    SCOPED_TRACE(dem);
    EXPECT_EQ(sizes.size(), known["hollows"]);
    EXPECT_EQ(sums[0], known["hollow_cells"]);
    EXPECT_NEAR(sums[1] / known["hollow_area"].get<double>(), 1, 1e-4);
    EXPECT_NEAR(sums[2] / known["hollow_volume"].get<double>(), 1, 1e-4);
    EXPECT_NEAR(sizes.at(0)[2] / known["largest_volume"].get<double>(), 1, 1e-4);
    EXPECT_NEAR(json_result({"rain", dem, "--rain", "10km"})["held"].get<double>() / sums[2], 1,
                1e-9);
  }
  const std::string geographic = data_folder() / "terrain/elev_lux.tif";
  expect_verified(json_result({"hollows", geographic, "--neighbors", "4"}), {});
  expect_verified(json_result({"rain", geographic, "--rain", "30mm"}), {});
}

}  // namespace
}  // namespace quintet::test
