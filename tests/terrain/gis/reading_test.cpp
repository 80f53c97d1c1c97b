#include <fmt/format.h>

#include <cfloat>
#include <filesystem>

#include "check/terrain/landscapes.hpp"
#include "terrain/gis/fixtures.hpp"
#include "terrain/gis/raster.hpp"

namespace quintet::test {
namespace {

using raster::CellType;

Heights six_cells() { return {2, 3, {1, 2, kHole, 4, 5, 6}}; }
Heights six_whole_cells() { return {2, 3, {1, 2, 3, 4, 5, 6}}; }

std::string ascii_grid(std::string_view cells, std::string_view nodata = "-9999") {
  return fmt::format(
      "ncols 3\nnrows 2\nxllcenter 10\nyllcenter 20\ncellsize 2\nNODATA_value {}\n{}", nodata,
      cells);
}

TEST(RasterReading, KeepsEveryCellType) {
  const ScratchFolder folder;
  const std::vector<std::pair<GDALDataType, CellType>> types = {
      {GDT_Byte, CellType::uint8},     {GDT_Int16, CellType::int16},
      {GDT_UInt16, CellType::uint16},  {GDT_Int32, CellType::int32},
      {GDT_UInt32, CellType::uint32},  {GDT_Int64, CellType::int64},
      {GDT_UInt64, CellType::uint64},  {GDT_Float32, CellType::float32},
      {GDT_Float64, CellType::float64}};
  for (const auto& [stored, type] : types) {
    const auto path = write_raster(folder / "Höhe é 1.TIF", six_cells(), {stored, 99});
    EXPECT_EQ(raster::open(path, {}, {})->layout().type, type);
    EXPECT_TRUE(same_cells(cells_read_from(path), six_cells().heights)) << stored;
  }
  const auto signed_bytes = write_raster(folder / "signed.tif", {1, 3, {255, 128, 5}},
                                         {.type = GDT_Byte, .options = {"PIXELTYPE=SIGNEDBYTE"}});
  EXPECT_TRUE(same_cells(cells_read_from(signed_bytes), {-1, -128, 5}));
  const auto complex = write_raster(folder / "complex.tif", six_whole_cells(), {GDT_CFloat32});
  EXPECT_THAT(thrown<InputError>([&] { cells_read_from(complex); }), HasSubstr("complex"));
}

TEST(RasterReading, KnowsEveryFormOfNoData) {
  const ScratchFolder folder;
  const std::string path = folder / "dem.tif";
  const auto with_nodata = [&](const Heights& heights, GDALDataType type, double nodata) {
    write_raster(path, heights, {type});
    open_raster(path, GA_Update)->GetRasterBand(1)->SetNoDataValue(nodata);
    return cells_read_from(path);
  };
  EXPECT_TRUE(same_cells(with_nodata({1, 3, {kHole, -9, 1}}, GDT_Float32, -9), {kHole, kHole, 1}));
  EXPECT_TRUE(same_cells(with_nodata({1, 2, {0, 241}}, GDT_Byte, -9999), {0, 241}));
  EXPECT_TRUE(same_cells(with_nodata({1, 2, {0, 1}}, GDT_Int16, 0.5), {0, 1}));
  EXPECT_TRUE(same_cells(with_nodata({1, 2, {0.1, 1}}, GDT_Float32, 0.1), {kHole, 1}));
  EXPECT_TRUE(same_cells(with_nodata({1, 2, {-FLT_MAX, 1}}, GDT_Float32, -3.40282e38), {kHole, 1}));
  EXPECT_TRUE(same_cells(with_nodata({1, 2, {-FLT_MAX, 1}}, GDT_Float32, -DBL_MAX), {kHole, 1}));

  for (const GDALDataType type : {GDT_Byte, GDT_Int16, GDT_Float32}) {
    for (const std::optional<double> nodata : {std::optional<double>(), std::optional(6.0)}) {
      const std::vector<double> expected = {1, 2, kHole, 4, 5, nodata ? kHole : 6};
      write_raster(path, six_whole_cells(), {.type = type, .nodata = nodata});
      {
        const auto dataset = open_raster(path, GA_Update);
        dataset->CreateMaskBand(GMF_PER_DATASET);
        write_band(dataset->GetRasterBand(1)->GetMaskBand(), {255, 255, 0, 255, 255, 255});
      }
      EXPECT_TRUE(same_cells(cells_read_from(path), expected)) << "mask " << type;
      write_raster(path, six_whole_cells(),
                   {.type = type, .nodata = nodata, .bands = 2, .options = {"ALPHA=YES"}});
      write_band(open_raster(path, GA_Update)->GetRasterBand(2), {255, 255, 0, 1, 255, 255});
      EXPECT_TRUE(same_cells(cells_read_from(path), expected)) << "alpha " << type;
    }
  }
}

TEST(RasterReading, ChoosesBandsAndSubdatasets) {
  const ScratchFolder folder;
  const auto path = write_raster(folder / "bands.tif", {1, 2, {1, 2}}, {.bands = 3});
  EXPECT_TRUE(same_cells(cells_read_from(path, 3), {3, 6}));
  EXPECT_THAT(thrown<InputError>([&] { cells_read_from(path, 4); }), HasSubstr("it has 3"));
  std::string warning;
  raster::open(path, {}, {.on_warning = [&](std::string_view text) { warning = text; }});
  EXPECT_THAT(warning, HasSubstr("--band"));

  const auto two = write_raster(
      folder / "two.nc", six_whole_cells(),
      {.transform = Transform{0, 1, 0, 2, 0, -1}, .epsg = 4326, .bands = 2, .driver = "netCDF"});
  const std::string second = fmt::format("NETCDF:\"{}\":Band2", two);
  EXPECT_THAT(thrown<InputError>([&] { cells_read_from(two); }), HasSubstr(second));
  EXPECT_TRUE(same_cells(cells_read_from(second), {2, 4, 6, 8, 10, 12}));
  EXPECT_EQ(raster::open(second, {}, {})->files().front(), two);
}

TEST(RasterReading, ReadsAsciiGridsAtFullPrecision) {
  const ScratchFolder folder;
  const auto read = [&](const std::string& text) {
    return cells_read_from(folder.write("dem.asc", text));
  };
  const std::vector<double> fine = {1000.00001, 1000.00002, kHole, 4, 5, 0.5};
  EXPECT_TRUE(same_cells(read(ascii_grid("1000.00001 1000.00002 -9999\n4 5 5e-1\n")), fine));
  EXPECT_TRUE(same_cells(read(ascii_grid("1000,00001 1000,00002\r\n-9999 +4\t5 0,5")), fine));
  EXPECT_TRUE(same_cells(read(ascii_grid("1 2 nan\n4 5 6", "nan")), six_cells().heights));
  const auto reader =
      raster::open(folder.write("big.asc", ascii_grid("9007199254740993 2 3 4 5 6")), {}, {});
  std::int64_t first = 0;
  reader->read({{0, 0}, {1, 1}}, &first);
  EXPECT_EQ(first, 9007199254740993);
  EXPECT_EQ(reader->layout().transform->terms, (Transform{9, 2, 0, 23, 0, -2}));

  const auto fault = [&](const char* cells) {
    return thrown<InputError>([&] { read(ascii_grid(cells)); });
  };
  EXPECT_THAT(fault("1 2 3\n4 abc 6\n"),
              HasSubstr("line 8: 'abc' is not a number, at cell [1, 1]"));
  EXPECT_THAT(fault("abc 2 3\n4 5 6\n"), HasSubstr("'abc'"));
  EXPECT_THAT(thrown<InputError>([&] { read(ascii_grid("1 2 3 4 5 6", "x")); }),
              HasSubstr("line 6"));
  EXPECT_THAT(fault("1 2 3\n4 5\n"), HasSubstr("has 5 cells"));
  EXPECT_THAT(fault("1 2 3 0\n4 5 6 0\n"), HasSubstr("has 8 cells"));
  const auto mosaic = folder.write("m.vrt", mosaic_text({folder / "dem.asc"}, 2, 3));
  EXPECT_THAT(thrown<InputError>([&] { cells_read_from(mosaic); }), HasSubstr("has 8 cells"));
}

TEST(RasterReading, ReadsAnyWindowOfAnAsciiGrid) {
  const ScratchFolder folder;
  const Heights heights = widened(check::fractal_terrain(20, 1500, 1));
  const auto path = write_raster(folder / "wide.asc", heights, {.driver = "AAIGrid"});
  const auto reader = raster::open(path, {}, {});
  for (const raster::Window window : {raster::Window{{7, 1400}, {5, 100}}, {{0, 3}, {20, 900}}}) {
    std::vector<double> cells(window.shape.cells());
    reader->read(window, cells.data());
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const std::size_t row = window.origin.row + i / window.shape.columns;
      ASSERT_EQ(cells[i],
                heights.heights[row * 1500 + window.origin.column + i % window.shape.columns]);
    }
  }
}

TEST(RasterReading, ReadsNestedMosaicsAndArchives) {
  const ScratchFolder folder;
  const auto left = write_raster(folder / "left.tif", {1, 2, {1, 2}});
  const auto right = write_raster(folder / "right.tif", {1, 2, {3, 4}});
  const auto inner = folder.write("inner.dat", mosaic_text({right}, 1, 2));
  const auto outer = folder.write("outer.vrt", mosaic_text({left, inner}, 1, 2));
  EXPECT_TRUE(same_cells(cells_read_from(outer), {1, 2, 3, 4}));
  EXPECT_THAT(raster::open(outer, {}, {})->files(),
              ::testing::ElementsAre(outer, left, inner, right));

  const std::string archive = folder / "dem.zip";
  ASSERT_EQ(CPLCopyFile(("/vsizip/" + archive + "/dem.tif").c_str(), left.c_str()), 0);
  EXPECT_TRUE(same_cells(cells_read_from(archive), {1, 2}));
  EXPECT_THAT(raster::open(archive, {}, {})->files(), ::testing::ElementsAre(archive));

  std::filesystem::remove(right);
  EXPECT_THAT(thrown<IoError>([&] { cells_read_from(outer); }), HasSubstr("right.tif"));
  const auto loop = folder.write("loop.vrt", mosaic_text({folder / "loop.vrt"}, 1, 2));
  EXPECT_THROW(cells_read_from(loop), Error);
}

TEST(RasterReading, RefusesCutAndDamagedFiles) {
  const ScratchFolder folder;
  const Heights heights = widened(check::permutation_terrain(60, 70, 2));
  const std::vector<std::pair<const char*, RasterForm>> forms = {
      {"plain.tif", {}},
      {"packed.tif", {.options = {"COMPRESS=DEFLATE"}}},
      {"classic.nc", {.driver = "netCDF"}},
      {"long.nc", {.driver = "netCDF", .options = {"FORMAT=NC2"}}},
      {"hdf.nc", {.driver = "netCDF", .options = {"FORMAT=NC4"}}},
      {"envi.dat", {.driver = "ENVI"}},
      {"esri.bil", {.driver = "EHdr"}},
      {"pcr.map", {.transform = Transform{0, 1, 0, 60, 0, -1}, .driver = "PCRaster"}},
      {"dem.png", {.type = GDT_UInt16, .driver = "PNG"}}};
  for (const auto& [name, form] : forms) {
    const auto path = write_raster(folder / name, heights, form);
    ASSERT_TRUE(same_cells(cells_read_from(path), heights.heights)) << name;
    const std::string bytes = read_file(path);
    for (const std::size_t kept : {bytes.size() - 40, bytes.size() / 2, std::size_t{30}}) {
      folder.write(name, bytes.substr(0, kept));
      EXPECT_THAT(thrown<Error>([&] { cells_read_from(path); }), HasSubstr(name)) << kept;
    }
  }
  std::string bytes = read_file(write_raster(folder / "a.tif", heights, forms[1].second));
  bytes.replace(bytes.size() / 2, 64, 64, 'x');
  const auto damaged = folder.write("a.tif", bytes);
  EXPECT_THAT(thrown<IoError>([&] { cells_read_from(damaged); }), HasSubstr("damaged"));

  const auto pix = write_raster(folder / "a.pix", heights, {.driver = "PCIDSK"});
  ASSERT_TRUE(same_cells(cells_read_from(pix), heights.heights));
  std::filesystem::resize_file(pix, std::filesystem::file_size(pix) / 2);
  EXPECT_THAT(thrown<IoError>([&] { cells_read_from(pix); }), HasSubstr("is cut short"));

  // A tag that is set later goes to the file's end.
  const auto tagged = write_raster(folder / "tagged.tif", heights);
  open_raster(tagged, GA_Update)->GetRasterBand(1)->SetNoDataValue(-9999.5);
  std::filesystem::resize_file(tagged, std::filesystem::file_size(tagged) - 4);
  EXPECT_THROW(cells_read_from(tagged), IoError);
}

TEST(RasterReading, RefusesACutSidecar) {
  const ScratchFolder folder;
  const auto path = write_raster(folder / "dem.tif", {1, 2, {1, 2}});
  const std::string whole =
      R"(<PAMDataset><PAMRasterBand band="1"><NoDataValue>2</NoDataValue></PAMRasterBand></PAMDataset>)";
  folder.write("dem.tif.aux.xml", whole);
  EXPECT_TRUE(same_cells(cells_read_from(path), {1, kHole}));
  for (const std::size_t kept : {0, 45}) {
    folder.write("dem.tif.aux.xml", whole.substr(0, kept));
    EXPECT_THAT(thrown<IoError>([&] { cells_read_from(path); }), HasSubstr(".aux.xml' is cut"));
  }
}

TEST(RasterReading, RefusesSidesThatGdalWouldRoundOrWrap) {
  const ScratchFolder folder;
  const auto ascii = [&](const std::string& columns) {
    return folder.write(
        "a.asc", "ncols " + columns + "\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 2 3\n");
  };
  EXPECT_THROW(cells_read_from(ascii("4294967299")), LimitError);
  EXPECT_THROW(cells_read_from(ascii("3.7")), InputError);
  const auto mosaic =
      folder.write("a.vrt", R"(<VRTDataset rasterXSize="4294967299" rasterYSize="1">)"
                            R"(<VRTRasterBand dataType="Byte" band="1"/></VRTDataset>)");
  EXPECT_THROW(cells_read_from(mosaic), LimitError);
}

TEST(RasterReading, RefusesHeadersThatClaimTooMuch) {
  const ScratchFolder folder;
  const auto huge = folder.write("huge.vrt", mosaic_text({"a.tif"}, 1'000'000'000, 1'000'000'000));
  EXPECT_THAT(thrown<LimitError>([&] { raster::open(huge, {}, {}); }), HasSubstr("limit"));
  const auto open_ascii = [&](const char* side) {
    const auto ascii = folder.write(
        "huge.asc",
        fmt::format("ncols {0}\nnrows {0}\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 2 3\n", side));
    raster::open(ascii, {}, {});
  };
  EXPECT_THROW(open_ascii("1000000000"), LimitError);
  EXPECT_THAT(thrown<InputError>([&] { open_ascii("1000000"); }),
              ::testing::AnyOf(HasSubstr("has 3 cells"), HasSubstr("compared to file size"),
                               HasSubstr("Too large raster dimension")));
}

}  // namespace
}  // namespace quintet::test
