// A run that writes loses no other file, and neither hangs nor passes its bound on memory.

#include <fmt/format.h>
#include <ogrsf_frmts.h>

#include <filesystem>

#include "terrain/gis/fixtures.hpp"

namespace quintet::test {
namespace {

/// A float32 raster of 0s.
std::string empty_mosaic(const ScratchFolder& folder, int rows, int columns) {
  return folder.write("zeros.vrt",
                      fmt::format(R"(<VRTDataset rasterXSize="{}" rasterYSize="{}">)"
                                  R"(<VRTRasterBand dataType="Float32" band="1"/></VRTDataset>)",
                                  columns, rows));
}

TEST(NothingIsLost, AnInputIsNoStaleSidecar) {
  const ScratchFolder folder;
  std::filesystem::create_symlink("small.tif", folder / "link.tif");
  for (const char* const name : {"small.tif.ovr", "small.tif.msk"}) {
    const auto input = write_raster(folder / name, {1, 2, {1, 2}});
    for (const char* const output : {"small.tif", "link.tif"}) {
      EXPECT_THAT(refusal({"fill", input, folder / output}), HasSubstr("take the input"));
    }
    EXPECT_TRUE(std::filesystem::exists(input));
  }
}

TEST(NothingIsLost, OutIsNoPartOfATileIndex) {
  const ScratchFolder folder;
  const auto part = write_raster(folder / "part.tif", {1, 2, {1, 2}},
                                 {.transform = Transform{0, 1, 0, 1, 0, -1}});
  if (GDALGetDriverByName("GTI") == nullptr) GTEST_SKIP() << "GTI came with GDAL 3.9";
  const std::string index = folder / "index.gti.gpkg";
  {
    const GDALDatasetUniquePtr file(GetGDALDriverManager()->GetDriverByName("GPKG")->Create(
        index.c_str(), 0, 0, 0, GDT_Unknown, nullptr));
    OGRLayer* const layer = file->CreateLayer("tiles", nullptr, wkbPolygon);
    OGRFieldDefn location("location", OFTString);
    ASSERT_EQ(layer->CreateField(&location), OGRERR_NONE);
    OGRFeature tile(layer->GetLayerDefn());
    tile.SetField("location", "part.tif");
    OGRGeometry* extent = nullptr;
    OGRGeometryFactory::createFromWkt("POLYGON((0 0,0 1,2 1,2 0,0 0))", nullptr, &extent);
    tile.SetGeometryDirectly(extent);
    ASSERT_EQ(layer->CreateFeature(&tile), OGRERR_NONE);
  }
  const auto described = folder.write(
      "all.gti",
      fmt::format("<GDALTileIndexDataset><IndexDataset>{}</IndexDataset></GDALTileIndexDataset>",
                  index));
  for (const std::string& mosaic : {index, described}) {
    EXPECT_EQ(answer({"swim", mosaic}), "2");
    for (const std::string& output : {part, index}) {
      EXPECT_THAT(refusal({"fill", mosaic, output, "--overwrite"}), HasSubstr("it is an input"));
    }
  }
}

TEST(NothingIsLost, OutIsNoFileBehindASubdatasetOfAMosaic) {
  const ScratchFolder folder;
  const auto part = write_raster(folder / "part.nc", {1, 2, {1, 2}}, {.driver = "netCDF"});
  for (const std::string& source :
       {std::string(R"(relativeToVRT="1">NETCDF:"part.nc":Band1)"), ">NETCDF:" + part + ":Band1"}) {
    const auto mosaic = folder.write(
        "all.vrt", fmt::format(R"(<VRTDataset rasterXSize="2" rasterYSize="1">)"
                               R"(<VRTRasterBand dataType="Float32" band="1"><SimpleSource>)"
                               "<SourceFilename {}</SourceFilename></SimpleSource>"
                               "</VRTRasterBand></VRTDataset>",
                               source));
    EXPECT_THAT(refusal({"fill", mosaic, part, "--overwrite"}), HasSubstr("it is an input"));
    const auto result = json_result({"swim", mosaic});
    EXPECT_EQ(result["answer"], 2);
    EXPECT_THAT(result["input"]["companions"].dump(), HasSubstr(part));
  }
}

TEST(NothingIsLost, NoChunkOfAZarrStoreIsReplaced) {
  const ScratchFolder folder;
  const auto store = write_raster(folder / "dem.zarr", {1, 2, {1, 2}}, {.driver = "Zarr"});
  EXPECT_THAT(refusal({"swim", store, "--route", store + "/dem/0.0", "--overwrite"}),
              HasSubstr("dem.zarr' is an input"));
  EXPECT_EQ(answer({"swim", store}), "2");
}

TEST(NothingIsLost, AFileBehindAStreamIsNotReplaced) {
  const ScratchFolder folder;
  const auto log = folder.write("log", "earlier\n");
  for (const char* const words :
       {"swim '[[1,2]]' --route /dev/stdout >> log", "fill '[[1,2]]' /dev/fd/3 3>> log"}) {
    EXPECT_THAT(terminal_output(folder, fmt::format("quintet {} --overwrite; echo $?", words)),
                ::testing::EndsWith("open stream, not a regular file\n2\n"));
    EXPECT_EQ(read_file(log), "earlier\n");
  }
}

TEST(NoBlowUp, GdalNeedsNoThreadOfItsOwn) {
  if (kSanitized) GTEST_SKIP() << "a sanitizer needs more address space";
  const ScratchFolder folder;
  write_raster(folder / "in.tif", {600, 600, std::vector<double>(600UL * 600, 1)},
               {.options = {"COMPRESS=LZW", "TILED=YES"}});
  for (const char* const options : {"", "--co COMPRESS=LZW --co NUM_THREADS=2", "--co TILED=NO"}) {
    // No thread with a stack of the default size fits.
    const std::string script = fmt::format(
        "ulimit -s 2097152 && ulimit -v 2000000 || exit; GDAL_NUM_THREADS=2 timeout -s KILL 60 "
        "quintet fill in.tif out.tif --overwrite --threads 2 {}; echo exit $?",
        options);
    const std::string shown = terminal_output(folder, script);
    if (shown.find("ulimit") != std::string::npos) GTEST_SKIP() << shown;
    EXPECT_EQ(shown, "exit 0\n") << options;
  }
}

TEST(NoBlowUp, LargeOutputBlocksCountAgainstTheBound) {
  const ScratchFolder folder;
  const Words fill = {"fill", empty_mosaic(folder, 4000, 4000), folder / "out.tif", "--memory",
                      "200M"};
  for (const Words& options : {Words{"--co", "BLOCKXSIZE=4096", "--co", "BLOCKYSIZE=4096"},
                               Words{"--co", "TILED=NO", "--co", "BLOCKYSIZE=4000"}}) {
    Words words = fill;
    words.insert(words.end(), options.begin(), options.end());
    EXPECT_THAT(refusal(words, 3), HasSubstr("too small"));
  }
  EXPECT_EQ(folder.entries(), 1);
}

TEST(Progress, ShowsTheTimeLeftOnATerminal) {
  const ScratchFolder folder;
  empty_mosaic(folder, 200'000, 20'000);
  const std::string shown = terminal_output(folder,
                                            "command -v script >/dev/null || exit; touch seen\n"
                                            "script -qfc 'echo $$ > id; exec quintet fill "
                                            "zeros.vrt out.tif --memory 1G' seen >/dev/null &\n"
                                            "until grep -q left seen || ! kill -0 $!; do sleep "
                                            "0.05; done; kill $(cat id); wait; cat seen");
  if (shown.empty()) GTEST_SKIP() << "this needs the program 'script'";
  EXPECT_THAT(shown, ::testing::ContainsRegex("filling .*% [0-9ms ]+, [0-9hms ]+ left"));
}

}  // namespace
}  // namespace quintet::test
