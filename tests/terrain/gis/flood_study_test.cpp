// Tables, outlines, walls, cuts and sources, as the command gives them.

#include <fmt/format.h>
#include <ogrsf_frmts.h>

#include <iterator>
#include <sstream>

#include "check/terrain/landscapes.hpp"
#include "terrain/gis/fixtures.hpp"

namespace quintet::test {
namespace {

using nlohmann::json;

/// Cells of 10 m, with the top left corner at 500000, 5000000 in UTM zone 33N.
const RasterForm kPolderForm{
    .nodata = -9999, .transform = Transform{500000, 10, 0, 5000000, 0, -10}, .epsg = 32633};

/// `points` are columns and rows on such a grid.
std::string utm_points(const std::vector<std::array<double, 2>>& points) {
  std::string text;
  for (const auto [x, y] : points) {
    text += fmt::format("{}[{},{}]", text.empty() ? "" : ",", 500000 + 10 * x, 5000000 - 10 * y);
  }
  return '[' + text + ']';
}

std::string utm_shape(std::string_view type, const std::string& coordinates,
                      std::string_view properties = "") {
  return fmt::format(
      R"({{"type":"FeatureCollection","crs":{{"type":"name","properties":{{"name":"EPSG:32633"}}}},)"
      R"("features":[{{"type":"Feature","properties":{{{}}},)"
      R"("geometry":{{"type":"{}","coordinates":{}}}}}]}})",
      properties, type, coordinates);
}

/// Three rows of a sea at -2, a beach at 1 and a polder at 0.
class Polder : public ::testing::Test {
 protected:
  ScratchFolder folder_;
  std::string dem_ = write_raster(
      folder_ / "dem.tif", {3, 6, {-2, -2, 1, 0, 0, 0, -2, -2, 1, 0, 0, 0, -2, -2, 1, 0, 0, 0}},
      kPolderForm);
  std::string sea_ = folder_.write(
      "sea.geojson",
      utm_shape("Polygon", '[' + utm_points({{0, 0}, {2.4, 0}, {2.4, 3}, {0, 3}, {0, 0}}) + ']'));
  std::string dike_ = folder_.write(
      "dike.geojson", utm_shape("LineString", utm_points({{3.5, -1}, {3.5, 4}}), R"("crest":2.5)"));
  std::string culvert_ = folder_.write(
      "culvert.geojson", utm_shape("LineString", utm_points({{2.5, 1.5}, {4.5, 1.5}})));
};

TEST_F(Polder, ATableLeavesTheSeaOutOfTheLand) {
  const std::string before = read_file(dem_);
  EXPECT_THAT(lines_of(answer({"flood", dem_, "--from", sea_, "--wall", dike_ + ":crest",
                               "--levels", "3,0.5,2"})),
              ::testing::ElementsAre("level,cells,area,volume,max_depth,land_area,land_volume",
                                     "0.5,6,600,1500,2.5,0,0", "2,9,900,2700,4,300,300",
                                     "3,18,1800,5550,5,1200,2550"));
  EXPECT_EQ(read_file(dem_), before);
}

TEST_F(Polder, FeetChangeVolumesButNotDepths) {
  const Words flood{"flood", dem_, "--from", sea_, "--level", "0.5"};
  const auto row_with = [&](const Words& more) {
    Words words = flood;
    words.insert(words.end(), more.begin(), more.end());
    const json result = json_result(words);
    EXPECT_EQ(result["units"]["volume"], "m3");
    EXPECT_EQ(verify(result).exit, 0);
    return result["table"][0];
  };
  EXPECT_DOUBLE_EQ(row_with({"--z-unit", "ft"})["volume"], 1500 * 0.3048);
  EXPECT_EQ(row_with({"--z-unit", "ft"})["max_depth"], 2.5);
  open_raster(dem_, GA_Update)->GetRasterBand(1)->SetUnitType("US survey foot");
  EXPECT_DOUBLE_EQ(row_with({})["volume"], 1500 * 1200.0 / 3937);
  EXPECT_EQ(row_with({"--z-unit", "m"})["volume"], 1500);
}

TEST_F(Polder, ExplanationsGiveSizesWithTheirUnits) {
  EXPECT_THAT(
      answer({"flood", dem_, "--from", sea_, "--level", "0.5", "--z-unit", "ft", "--explain"}),
      HasSubstr("That is 600 m², under 457.2 m³ of water."));
  const std::string pit =
      write_raster(folder_ / "pit.tif", {3, 3, {9, 9, 9, 9, 1, 5, 9, 9, 9}}, kPolderForm);
  EXPECT_THAT(answer({"fill", pit, "--explain"}),
              HasSubstr("That is 100 m², under 400 m³ of water."));
}

TEST_F(Polder, ACutGoesThroughAWallForEveryCommand) {
  const Words swim{"swim", dem_, "--from", sea_, "--to", "cell:0,5", "--wall", dike_ + ":7"};
  EXPECT_EQ(answer(swim), "7");
  Words with_cut = swim;
  with_cut.insert(with_cut.end(), {"--cut", culvert_});
  const json result = json_result(with_cut);
  EXPECT_EQ(result["answer"], 1);
  EXPECT_EQ(verify(result).exit, 0);
  const json filled = json_result({"fill", dem_, "--cut", culvert_, "--wall", dike_ + ":7"});
  EXPECT_EQ(filled["answer"].dump(), "[[-2,-2,1,7,0,0],[-2,-2,1,0.5,0,0],[-2,-2,1,7,0,0]]");
  EXPECT_EQ(verify(filled).exit, 0);
  folder_.write("culvert.geojson", "{}");
  EXPECT_THAT(verify(filled).out, HasSubstr("has changed"));
}

TEST_F(Polder, AFractionalWallOnWholeNumbersKeepsItsHeightAndTheNoData) {
  RasterForm form = kPolderForm;
  form.type = GDT_Int16;
  const std::string dem = write_raster(folder_ / "whole.tif", {1, 6, {0, 1, 1, 0, 0, kHole}}, form);
  const json result = json_result(
      {"flood", dem, folder_ / "out.tif", "--from", "cell:0,0", "--wall", dike_ + ":crest"});
  EXPECT_TRUE(same_cells(read_raster(folder_ / "out.tif").heights, {0, 1, 1, 2.5, 2.5, kHole}));
  EXPECT_EQ(verify(result).exit, 0);
}

TEST_F(Polder, WritesOutlinesAndACogThatVerify) {
  const json result =
      json_result({"flood", dem_, folder_ / "out.tif", "--format", "COG", "--from", sea_, "--wall",
                   dike_ + ":2.5", "--levels", "-3:3:2", "--outline", folder_ / "wet.gpkg",
                   "--table", folder_ / "t.csv"});
  EXPECT_STREQ(open_raster(folder_ / "out.tif")->GetMetadataItem("LAYOUT", "IMAGE_STRUCTURE"),
               "COG");
  {
    const GDALDatasetUniquePtr file(
        GDALDataset::Open((folder_ / "wet.gpkg").c_str(), GDAL_OF_VECTOR));
    std::vector<double> areas;
    for (const auto& feature : *file->GetLayer(0)) {
      OGRGeometry* const shape = feature->GetGeometryRef();
      areas.push_back(shape != nullptr ? OGR_G_Area(OGRGeometry::ToHandle(shape)) : 0);
      EXPECT_EQ(areas.back(), feature->GetFieldAsDouble("area"));
    }
    EXPECT_THAT(areas, ::testing::ElementsAre(0, 600, 900, 1800));
  }
  EXPECT_THAT(verify(result).out, HasSubstr("holds exactly the wet cells"));
  for (const char* const column :
       {"level", "cells", "area", "volume", "max_depth", "land_area", "land_volume"}) {
    json forged = result;
    forged.erase("files");
    forged["table"][3][column] = forged["table"][3][column].get<double>() + 1;
    EXPECT_EQ(verify(forged).exit, 1) << column;
  }
  folder_.write("t.csv", "level\n-3\n-1\n1\n3\n");
  EXPECT_EQ(verify(result).exit, 1);
}

TEST_F(Polder, NoFileAppearsIfOneIsRefusedAndNoInputIsReplaced) {
  const std::size_t entries = folder_.entries();
  const Words flood{"flood", dem_, "--from", sea_, "--level", "1", "--overwrite"};
  const auto refused = [&](const Words& more) {
    Words words = flood;
    words.insert(words.end(), more.begin(), more.end());
    return refusal(words);
  };
  EXPECT_THAT(refused({"--table", folder_ / "t.csv", "--outline", sea_}), HasSubstr("is an input"));
  EXPECT_THAT(refused({"--wall", dike_ + ":2", "--outline", dike_}), HasSubstr("is an input"));
  EXPECT_THAT(refused({folder_ / "o.tif", "--table", folder_ / "t.csv", "--format", "MEM"}),
              HasSubstr("no driver 'MEM'"));
  EXPECT_THAT(refused({"--wall", dike_}), HasSubstr("is not FILE:HEIGHT"));
  EXPECT_THAT(refused({"--wall", dike_ + ":top"}), HasSubstr("its fields are 'crest'"));
  EXPECT_THAT(refused({"--cut", sea_}), HasSubstr("is a polygon; a cut is a line"));
  EXPECT_EQ(folder_.entries(), entries);
}

TEST_F(Polder, WarnsOfAWallThatRaisesNothing) {
  EXPECT_THAT(run({"fill", dem_, "--wall", dike_ + ":0"}).err, HasSubstr("raises no cell"));
  EXPECT_EQ(run({"fill", dem_, "--wall", dike_ + ":0.1"}).err, "");
}

TEST_F(Polder, ARasterFromAPipeStillVerifies) {
  const json result = json_result(
      {"flood", "-", "--from", sea_, "--wall", dike_ + ":2.5", "--levels", "2,3"}, read_file(dem_));
  EXPECT_EQ(result["table"][1]["land_volume"], 2550);
  EXPECT_EQ(verify(result).exit, 0);
}

TEST_F(Polder, ARouteGoesToAnyVectorFormatOrATable) {
  for (const char* const name : {"route.gpkg", "route.csv"}) {
    answer({"swim", dem_, "--from", sea_, "--to", "cell:0,3", "--route", folder_ / name});
  }
  EXPECT_THAT(read_file(folder_ / "route.csv"), StartsWith("row,col,x,y\n0,1,500015,4999995\n"));
  const GDALDatasetUniquePtr file(
      GDALDataset::Open((folder_ / "route.gpkg").c_str(), GDAL_OF_VECTOR));
  const OGRFeatureUniquePtr route(file->GetLayer(0)->GetNextFeature());
  EXPECT_EQ(route->GetFieldAsInteger("spill_col"), 2);
  EXPECT_EQ(OGR_G_Length(OGRGeometry::ToHandle(route->GetGeometryRef())), 20);
}

TEST(FloodStudy, IsTheSameInBandsAndOnAnyThreads) {
  if (kSanitized) GTEST_SKIP() << "the sanitizers' own memory passes the bound";
  const ScratchFolder folder;
  const std::string dem =
      write_raster(folder / "dem.tif", widened(check::fractal_terrain(2200, 2200, 3)),
                   {.transform = Transform{10, 0.001, 0, 50, 0, -0.001},
                    .epsg = 4326,
                    .options = {"TILED=YES"}});
  const std::string dike = folder.write(
      "dike.geojson", R"({"type":"LineString","coordinates":[[10,49.9],[12.2,47.9]]})");
  const auto table_with = [&](const char* memory, const char* threads) {
    return answer({"flood", dem, "--from", "cell:2199,0", "--wall", dike + ":1500", "--levels",
                   "0:2000:50", "--memory", memory, "--threads", threads});
  };
  EXPECT_EQ(table_with("125M", "1"), table_with("2G", "2"));
}

void expect_size(const json& actual, const json& known) {
  EXPECT_NEAR(actual.get<double>() / known.get<double>(), 1, 1e-4);
}

TEST(FloodStudy, MeetsTheKnownFiguresOfRealRasters) {
  SKIP_WITHOUT_DATA();
  const Words studies = lines_of(read_file(data_folder() / "terrain/studies.jsonl"));
  ASSERT_FALSE(studies.empty());
  for (const std::string& line : studies) {
    const json known = json::parse(line);
    SCOPED_TRACE(known["file"]);
    const std::string path = data_folder() / "terrain" / known["file"].get<std::string>();
    const json& rows = known["table"];
    const json flood =
        json_result({"flood", path, "--from", "cell:" + known["flood_from"].dump(), "--levels",
                     rows[0]["level"].dump() + ',' + rows[1]["level"].dump()});
    for (std::size_t i = 0; i < rows.size(); ++i) {
      EXPECT_EQ(flood["table"][i]["cells"], rows[i]["cells"]);
      expect_size(flood["table"][i]["area"], rows[i]["area"]);
      expect_size(flood["table"][i]["volume"], rows[i]["volume"]);
    }
    const ScratchFolder folder;
    const json fill = json_result({"fill", path, folder / "filled.tif"});
    EXPECT_EQ(fill["cells"], known["hollow_cells"]);
    expect_size(fill["area"], known["hollow_area"]);
    expect_size(fill["volume"], known["hollow_volume"]);
  }
}

/// Each of the page's rounded rows, from the one that begins with `first`, must be a row of `csv`.
void expect_rows_on_page(const std::string& csv, const std::string& first) {
  const Words page = lines_of(read_file(source_folder() / "docs/flood-study.md"));
  auto shown =
      std::ranges::find_if(page, [&](const auto& line) { return line.starts_with(first); });
  const Words rows = lines_of(csv);
  ASSERT_GT(rows.size(), 1);
  ASSERT_GE(page.end() - shown, std::ssize(rows));
  const auto numbers_in = [](std::string line, char separator) {
    std::ranges::replace(line, separator, ' ');
    std::istringstream words(line);
    return std::vector<double>(std::istream_iterator<double>(words), {});
  };
  for (std::size_t i = 1; i < rows.size(); ++i) {
    const std::vector<double> exact = numbers_in(rows[i], ',');
    const std::vector<double> rounded = numbers_in(*shown++, '|');
    ASSERT_GE(rounded.size(), 5);
    for (std::size_t j = 0; j < rounded.size(); ++j) EXPECT_NEAR(rounded[j] / exact[j], 1, 5e-4);
  }
}

TEST(FloodStudy, TheManualsJobsGiveItsFigures) {
  SKIP_WITHOUT_DATA();
  const ScratchFolder folder;
  for (const char* const name : {"sfincs_dep.tif", "N00E010.hgt"}) {
    std::filesystem::copy(data_folder() / "terrain" / name, folder.path());
  }
  std::string script = "set -e\n";
  for (const Words& block : fenced_blocks(source_folder() / "docs/flood-study.md", "sh")) {
    for (const std::string& line : block) script += line + '\n';
  }
  const std::string output = terminal_output(folder, script);
  EXPECT_THAT(output, HasSubstr("\n594\n"));
  EXPECT_THAT(output, HasSubstr("lonlat:10.403333,0.525000"));
  expect_rows_on_page(read_file(folder / "flooded.csv"), "| 0.5 |");
  expect_rows_on_page(read_file(folder / "lake.csv"), "| 510 |");

  for (const char* const source : {"nodata", "nodata:cell:0,0"}) {
    const Finished leak = run({"flood", folder / "sfincs_dep.tif", "--from", source, "--wall",
                               folder / "dike.geojson:1.5", "--levels", "1"});
    EXPECT_THAT(leak.out, HasSubstr("\n1,17201,"));
    EXPECT_THAT(leak.err, HasSubstr("one cell wide, along the grid's side from cell [30, 250]"));
  }
}

}  // namespace
}  // namespace quintet::test
