#include <fmt/format.h>

#include <filesystem>

#include "terrain/gis/fixtures.hpp"

namespace quintet::test {
namespace {

using nlohmann::json;

Heights ridge() { return {2, 3, {1, 7, 2, 3, 5, 4}}; }

TEST(RasterCommands, PlacePointsOnRotatedAndSouthUpRasters) {
  const ScratchFolder folder;
  const auto rotated = write_raster(
      folder / "rotated.tif", ridge(),
      {.transform = Transform{500'000, 0, 1000, 0, 1000, 0}, .epsg = 32633});  // Rows run east.
  const json result = json_result({"swim", rotated, "--from", "xy:500500,500", "--to",
                                   "lonlat:15.0135,0.0226", "--route", folder / "route.geojson"});
  EXPECT_EQ(result["input"]["from"], json({0, 0}));
  EXPECT_EQ(result["input"]["to"], json({1, 2}));
  EXPECT_EQ(result["input"]["band"], 1);
  EXPECT_EQ(result["input"]["grid"]["path"], rotated);
  EXPECT_EQ(result["answer"], 5);
  const json features = json::parse(read_file(folder / "route.geojson"))["features"];
  const json& line = features[0]["geometry"]["coordinates"];
  ASSERT_EQ(line.size(), 4);
  EXPECT_NEAR(line[3][0].get<double>(), 15.01348, 1e-4);
  EXPECT_NEAR(line[3][1].get<double>(), 0.02262, 1e-4);
  EXPECT_EQ(features[1]["geometry"]["coordinates"], line[2]);
  EXPECT_THAT(refusal({"swim", rotated, "--from", "1,1"}), HasSubstr("cell:1,1"));

  const auto south_up =
      write_raster(folder / "south.tif", ridge(), {.transform = Transform{10, 2, 0, 20, 0, 2}});
  EXPECT_EQ(answer({"swim", south_up, "--pairs", "-"},
                   "from_x,from_y,to_x,to_y\n11,21,11,23\n16,24,16,20\n"),
            "3\n4");
  EXPECT_THAT(refusal({"swim", south_up, "--to", "xy:9,21"}),
              HasSubstr("x 10 to 16 and y 20 to 24"));
  EXPECT_THAT(refusal({"swim", south_up, "--to", "lonlat:11,21"}),
              HasSubstr("no coordinate system"));
}

TEST(RasterCommands, KnowLongitudesFrom0To360) {
  const ScratchFolder folder;
  const auto globe = write_raster(
      folder / "globe.nc", {2, 4, {1, 2, 3, 4, 9, 9, 9, 9}},
      {.transform = Transform{0, 90, 0, 90, 0, -90}, .epsg = 4326, .driver = "netCDF"});
  const Finished finished = run({"swim", globe, "--from", "lonlat:10,45", "--to", "lonlat:-100,45",
                                 "--route", folder / "route.json"});
  EXPECT_EQ(finished.out, "3\n");
  EXPECT_THAT(finished.err, HasSubstr("360"));
  EXPECT_EQ(json::parse(read_file(folder / "route.json"))["features"][0]["geometry"]["coordinates"],
            json::parse("[[[45,45],[135,45],[180,45]],[[-180,45],[-135,45]]]"));
}

TEST(RasterCommands, ApplyScaleAndOffsetAlsoNegative) {
  const ScratchFolder folder;
  const auto path =
      write_raster(folder / "sea.tif", {3, 3, {11, 12, 13, 14, 33, 15, 16, 17, 3}}, {GDT_Int16});
  {
    const auto dataset = open_raster(path, GA_Update);
    dataset->GetRasterBand(1)->SetScale(-0.1);
    dataset->GetRasterBand(1)->SetOffset(2);
  }
  EXPECT_EQ(answer({"swim", path, "--to", "2,1"}), "0.9");
  EXPECT_EQ(answer({"fill", path}), "[[0.9,0.8,0.7],[0.6,0.3,0.5],[0.4,0.3,1.7]]");
  EXPECT_EQ(answer({"flood", path, "--from", "2,0", "--level", "0.6"}),
            "[[null,null,null],[0,1.9,0.1],[0.2,0.3,null]]");
  answer({"fill", path, folder / "rise.tif", "--depth"});
  EXPECT_TRUE(same_cells(read_raster(folder / "rise.tif").heights, {0, 0, 0, 0, 1.6F, 0, 0, 0, 0}));
  const auto rise = open_raster(folder / "rise.tif");
  EXPECT_EQ(rise->GetRasterBand(1)->GetScale(), 1);
  EXPECT_TRUE(std::isnan(rise->GetRasterBand(1)->GetNoDataValue()));
}

TEST(RasterCommands, FloodFromAMaskOnTheSameGridOnly) {
  const ScratchFolder folder;
  const RasterForm form{GDT_Float32, -9, Transform{0, 1, 0, 1, 0, -1}, 32633};
  const auto dem = write_raster(folder / "dem.tif", {1, 5, {0.4, 0.1, 3, kHole, 0}}, form);
  const auto mask = write_raster(folder / "sea.tif", {1, 5, {1, 0, kHole, 1, 0}}, form);
  EXPECT_EQ(answer({"flood", dem, "--from", "mask:" + mask, "--level", "0.4"}),
            "[[0,0.3,null,null,null]]");
  const json result = json_result({"flood", dem, folder / "out.tif", "--from", "mask:" + mask});
  EXPECT_EQ(result["answer"], folder / "out.tif");
  EXPECT_EQ(result["input"]["from"][0]["grid"]["path"], mask);
  EXPECT_TRUE(same_cells(read_raster(folder / "out.tif").heights, {0.4F, 0.4F, 3, kHole, kHole}));

  const Heights ones{1, 5, {1, 1, 1, 1, 1}};
  write_raster(mask, ones, {.transform = Transform{1, 1, 0, 1, 0, -1}});
  EXPECT_THAT(refusal({"flood", dem, "--from", "mask:" + mask}),
              HasSubstr("from (1, 1) to (6, 0)"));
  write_raster(mask, ones, {.transform = form.transform, .epsg = 32634});
  EXPECT_THAT(refusal({"flood", dem, "--from", "mask:" + mask}), HasSubstr("coordinate systems"));
}

TEST(RasterCommands, RefuseARasterWithNoDataAtAll) {
  const ScratchFolder folder;
  const auto empty = write_raster(folder / "empty.tif", {1, 2, {kHole, kHole}}, {GDT_Int16, -1});
  EXPECT_THAT(refusal({"swim", empty}), HasSubstr("every cell"));
  EXPECT_THAT(refusal({"fill", empty, folder / "out.tif"}), HasSubstr("every cell"));
  EXPECT_EQ(folder.entries(), 1);
}

TEST(RasterCommands, TakeRastersFromPipesAndWriteTextGrids) {
  const ScratchFolder folder;
  const auto path = write_raster(folder / "no extension", ridge(), {.bands = 2});
  EXPECT_EQ(answer({"swim", path, "--band", "2"}), "10");
  EXPECT_EQ(json_result({"swim", "-"}, read_file(path))["input"]["grid"],
            json::parse("[[1,7,2],[3,5,4]]"));
  answer({"flood", "[[-9999,null,1],[2,null,3]]", folder / "out.asc", "--from", "0,0"});
  EXPECT_TRUE(
      same_cells(read_raster(folder / "out.asc").heights, {-9999, kHole, kHole, 2, kHole, kHole}));
}

TEST(RasterCommands, KnowRastersByTheirHeadersInText) {
  const ScratchFolder folder;
  const Heights heights{1, 2, {1, 2}};
  EXPECT_EQ(answer({"swim", write_raster(folder / "r.grd", heights, {.driver = "RRASTER"})}), "2");
  const RasterForm tiled{.driver = "PCIDSK", .options = {"INTERLEAVING=TILED"}};
  EXPECT_EQ(answer({"swim", write_raster(folder / "tiled.pix", heights, tiled)}), "2");
}

TEST(RasterCommands, FindTheRasterAmongTheFilesOfAZip) {
  const ScratchFolder folder;
  const std::string bytes = read_file(write_raster(folder / "dem.tif", {1, 2, {1, 2}}));
  const auto pack = [&](const std::string& entry, const std::string& content) {
    VSILFILE* const file = VSIFOpenL(("/vsizip/" + folder / "all.zip/" + entry).c_str(), "wb");
    VSIFWriteL(content.data(), 1, content.size(), file);
    VSIFCloseL(file);
  };
  pack("README.txt", "Heights in metres");
  pack("tiles/a.tif", bytes);
  pack("tiles/a.tif.ovr", bytes);
  EXPECT_EQ(answer({"swim", folder / "all.zip"}), "2");
  pack("tiles/b.tif", bytes);
  EXPECT_THAT(refusal({"swim", folder / "all.zip"}), HasSubstr("holds 2 rasters"));
}

TEST(RasterCommands, FindTheModuleBesideAMovedCommand) {
  namespace fs = std::filesystem;
  const ScratchFolder folder;
  const auto dem = write_raster(folder / "dem.tif", ridge());
  const fs::path command = quintet_with({}).front();
  fs::create_directory(folder / "bin");
  fs::copy(command, folder / "bin/quintet");
  const Finished alone = Process({folder / "bin/quintet", "swim", dem}).wait();
  EXPECT_EQ(alone.exit, 2);
  EXPECT_THAT(alone.err, HasSubstr("GDAL module"));
  fs::create_directory_symlink(command.parent_path().parent_path() / "lib", folder / "lib");
  EXPECT_EQ(Process({folder / "bin/quintet", "swim", dem}).wait().out, "5\n");
}

}  // namespace
}  // namespace quintet::test
