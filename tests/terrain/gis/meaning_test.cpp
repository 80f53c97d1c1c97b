// What a raster's cells mean, and where they lie.

#include <fmt/format.h>
#include <ogr_spatialref.h>

#include <filesystem>

#include "terrain/gis/fixtures.hpp"
#include "terrain/gis/raster.hpp"

namespace quintet::test {
namespace {

struct CfAttribute {
  const char* name;
  std::vector<double> numbers{};  ///< In the variable's own type, unless `type` says otherwise.
  const char* text = nullptr;
  GDALDataType type = GDT_Unknown;
};

struct CfDimension {
  const char* name;
  std::vector<double> coordinates;
  CfAttribute mark;
};

void write_attribute(GDALMDArray& array, const CfAttribute& given) {
  if (std::string_view(given.name) == "units") {
    array.SetUnit(given.text);
  } else if (std::string_view(given.name) == "scale_factor") {
    array.SetScale(given.numbers[0]);  // The Zarr driver drops a plain attribute of this name.
  } else if (given.text != nullptr) {
    array.CreateAttribute(given.name, {}, GDALExtendedDataType::CreateString())->Write(given.text);
  } else {
    const auto type =
        given.type == GDT_Unknown ? array.GetDataType() : GDALExtendedDataType::Create(given.type);
    const std::vector<GUInt64> shape(given.numbers.size() > 1 ? 1 : 0, given.numbers.size());
    array.CreateAttribute(given.name, shape, type)
        ->Write(given.numbers.data(), given.numbers.size());
  }
}

void write_array(GDALMDArray& array, const std::vector<double>& values) {
  const std::vector<GUInt64> start(array.GetDimensionCount());
  std::vector<std::size_t> count;
  for (const auto& dimension : array.GetDimensions()) count.push_back(dimension->GetSize());
  ASSERT_TRUE(array.Write(start.data(), count.data(), nullptr, nullptr,
                          GDALExtendedDataType::Create(GDT_Float64), values.data()));
}

/// Writes the variable z(axes) as netCDF, or as Zarr if `path` says so, and returns `path`.
std::string write_variable(const std::string& path, GDALDataType type,
                           const std::vector<CfDimension>& axes, const std::vector<double>& cells,
                           const std::vector<CfAttribute>& attributes = {}) {
  write_raster(path + ".registers-the-drivers", {1, 1, {0}});
  std::filesystem::remove_all(path);
  const GDALDatasetUniquePtr file(GetGDALDriverManager()
                                      ->GetDriverByName(path.ends_with(".zarr") ? "Zarr" : "netCDF")
                                      ->CreateMultiDimensional(path.c_str(), nullptr, nullptr));
  const auto root = file->GetRootGroup();
  std::vector<std::shared_ptr<GDALDimension>> dimensions;
  for (const CfDimension& axis : axes) {
    dimensions.push_back(root->CreateDimension(axis.name, "", "", axis.coordinates.size()));
    const auto values = root->CreateMDArray(axis.name, {dimensions.back()},
                                            GDALExtendedDataType::Create(GDT_Float64));
    dimensions.back()->SetIndexingVariable(values);
    write_attribute(*values, axis.mark);
    write_array(*values, axis.coordinates);
  }
  const auto heights = root->CreateMDArray("z", dimensions, GDALExtendedDataType::Create(type));
  for (const CfAttribute& attribute : attributes) write_attribute(*heights, attribute);
  write_array(*heights, cells);
  return path;
}

CfDimension degrees(const char* name, std::vector<double> coordinates, const char* units) {
  return {name, std::move(coordinates), {.name = "units", .text = units}};
}

std::string height_at(const std::string& path, const std::string& point) {
  return answer({"swim", path, "--from", point, "--to", point});
}

TEST(RasterMeaning, CfAttributesHoldInNetcdfAndZarr) {
  const ScratchFolder folder;
  for (const char* const name : {"dem.nc", "dem.zarr"}) {
    SCOPED_TRACE(name);
    const auto read = [&](GDALDataType type, const std::vector<double>& cells,
                          const std::vector<CfAttribute>& attributes) {
      return cells_read_from(write_variable(
          folder / name, type,
          {degrees("lat", {5, 4}, "degrees_north"), degrees("lon", {1, 2}, "degrees_east")}, cells,
          attributes));
    };
    EXPECT_TRUE(same_cells(read(GDT_Int16, {-1, -2, -3, 4}, {{"missing_value", {-2, -1}}}),
                           {kHole, kHole, -3, 4}));
    EXPECT_TRUE(same_cells(read(GDT_Byte, {0, 100, 101, 255}, {{"valid_range", {0, 100}}}),
                           {0, 100, kHole, kHole}));
    EXPECT_TRUE(same_cells(read(GDT_Float32, {-1, 0.1, 5, 6}, {{"valid_min", {0.1}}}),
                           {kHole, 0.1F, 5, 6}));
    EXPECT_TRUE(same_cells(read(GDT_Int32, {-1, -2, 0, 7},
                                {{.name = "_Unsigned", .text = "true"}, {"valid_max", {-2}}}),
                           {kHole, 4294967294, 0, 7}));
    EXPECT_TRUE(
        same_cells(read(GDT_Int16, {-10, 0, 1000, 1001},
                        {{.name = "scale_factor", .numbers = {0.5}, .type = GDT_Float64},
                         {.name = "valid_range", .numbers = {-0.2, 500}, .type = GDT_Float64}}),
                   {kHole, 0, 1000, kHole}));
  }
}

TEST(RasterMeaning, NodataMatchesTheCellsThatGdalsMaskHides) {
  const ScratchFolder folder;
  for (const GDALDataType type : {GDT_Float32, GDT_Float64}) {
    for (const double nodata : {-9999.0, 1e20, 0.1}) {
      Heights heights{1, 41};
      for (int step = -20; step <= 20; ++step)
        heights.heights.push_back(nodata * (1 + step * 5e-8));
      const auto path = write_raster(folder / "dem.tif", heights, {type, nodata});
      EXPECT_TRUE(same_cells(cells_read_from(path), read_raster(path).heights)) << type << nodata;
    }
  }
  const auto half = write_raster(folder / "half.tif", {1, 2, {-10000, 3}},
                                 {.nodata = -9999, .options = {"NBITS=16"}});
  EXPECT_TRUE(same_cells(cells_read_from(half), {kHole, 3}));
}

TEST(RasterMeaning, NodataMarksOneMoreValueAndALikelyOneEarnsAWarning) {
  const ScratchFolder folder;
  const auto path = write_raster(folder / "dem.tif", {1, 3, {8, -9999, kHole}}, {GDT_Int16, -1});
  for (const std::string& grid : {path, std::string("[[8,-9999,null]]")}) {
    EXPECT_THAT(run({"fill", grid}).err, HasSubstr("add --nodata -9999\n"));
    const Finished told = run({"fill", grid, "--nodata", "-9999", "--json"});
    EXPECT_THAT(told.out, HasSubstr(R"("nodata":-9999)"));
    EXPECT_THAT(told.out, HasSubstr("\"answer\":[[8,null,null]]"));
    EXPECT_EQ(told.err, "");
    EXPECT_EQ(run({"verify", "-"}, told.out).exit, 0);
  }
  EXPECT_THAT(refusal({"fill", "[[1]]", "--nodata", "none"}), HasSubstr("takes a number"));
}

TEST(RasterMeaning, ColoursStandForHeightsOnRequest) {
  const ScratchFolder folder;
  const auto path =
      write_raster(folder / "tile.tif", {1, 2, {0, 0}},
                   {.type = GDT_Byte, .bands = 4, .options = {"PHOTOMETRIC=RGB", "ALPHA=YES"}});
  {
    const auto tile = open_raster(path, GA_Update);
    int band = 0;
    for (const double channel : {1, 135, 45, 255}) {
      write_band(tile->GetRasterBand(++band), {channel, 0});
    }
  }
  EXPECT_THAT(run({"fill", path}).err, HasSubstr("--encoding terrain-rgb"));
  const auto result = json_result({"fill", path, "--encoding", "terrain-rgb"});
  EXPECT_EQ(result["answer"].dump(), "[[14.1,null]]");
  EXPECT_EQ(verify(result).exit, 0);

  const auto indexed = write_raster(folder / "indexed.tif", {1, 1, {1}}, {GDT_Byte});
  EXPECT_THAT(refusal({"swim", indexed, "--encoding", "terrarium"}), HasSubstr("red, green"));
  GDALColorTable palette;
  const GDALColorEntry colour{128, 3, 128, 255};
  palette.SetColorEntry(1, &colour);
  open_raster(indexed, GA_Update)->GetRasterBand(1)->SetColorTable(&palette);
  EXPECT_EQ(answer({"swim", indexed, "--encoding", "terrarium"}), "3.5");
}

TEST(RasterMeaning, GrassHeadersHoldAndAnOpenCellTypeEarnsAWarning) {
  const ScratchFolder folder;
  const std::string header = "north:1\nsouth:0\neast:3\nwest:0\nrows:1\ncols:3\n";
  EXPECT_EQ(answer({"fill", "-"}, header + "null:-9\n1 -9 3\n"), "[[1,null,3]]");
  const auto grass = folder.write("a.txt", header + "null: nn\nmultiplier: 0.1\n1 nn 3\n");
  EXPECT_EQ(answer({"fill", grass}), "[[0.1,null,0.3]]");
  EXPECT_THAT(refusal({"fill", folder.write("a.vrt", mosaic_text({grass}, 1, 3))}),
              HasSubstr("multiplier"));

  const auto raw =
      write_raster(folder / "b.bil", {1, 1, {7}}, {.type = GDT_UInt16, .driver = "EHdr"});
  EXPECT_EQ(run({"swim", raw}).err, "");
  folder.write("b.hdr", "nrows 1\nncols 1\nnbits 16\nbyteorder I\n");
  EXPECT_THAT(run({"swim", raw}).err, HasSubstr("PIXELTYPE"));
}

TEST(RasterPlaces, CfAxesHoldInEitherOrderAndAnySpelling) {
  const ScratchFolder folder;
  const CfDimension north = degrees("j", {10, 11, 12}, "degree_N");
  const CfDimension east = degrees("i", {20, 21}, "degreeE");
  for (const char* const name : {"dem.nc", "dem.zarr"}) {
    SCOPED_TRACE(name);
    const std::string path = folder / name;
    write_variable(path, GDT_Int16, {north, east}, {1, 2, 3, 4, 5, 6});
    EXPECT_EQ(height_at(path, "lonlat:21,10"), "2");
    write_variable(path, GDT_Int16, {east, north}, {1, 2, 3, 4, 5, 6});
    EXPECT_EQ(height_at(path, "lonlat:21,10"), "4");
    write_variable(path, GDT_Int16,
                   {{"i", {500, 600}, {.name = "axis", .text = "X"}},
                    {"j", {7000, 8000}, {.name = "axis", .text = "Y"}}},
                   {1, 2, 3, 4});
    EXPECT_EQ(height_at(path, "xy:600,7000"), "3");
  }
  const auto globe = write_variable(
      folder / "globe.nc", GDT_Int16,
      {degrees("lat", {90, 0, -90}, "degrees_north"), degrees("lon", {0, 180}, "degrees_east")},
      {1, 2, 3, 4, 5, 6});
  EXPECT_EQ(height_at(globe, "lonlat:170,-89"), "6");
}

TEST(RasterPlaces, TheDatasetsOrderOfAxesHoldsAndSurvivesWriting) {
  const ScratchFolder folder;
  std::string mosaic = mosaic_text({write_raster(folder / "a.tif", {2, 2, {1, 2, 3, 4}})}, 2, 2);
  mosaic.insert(mosaic.find("<VRTRasterBand"),
                R"(<SRS dataAxisToSRSAxisMapping="1,2">EPSG:4326</SRS>)"
                "<GeoTransform>40,1,0,12,0,-1</GeoTransform>");
  const auto path = folder.write("latitude-first.vrt", mosaic);
  EXPECT_EQ(verify(json_result({"fill", path, folder / "out.tif"})).exit, 0);
  EXPECT_EQ(height_at(path, "lonlat:10.5,40.5"), "3");
  EXPECT_EQ(height_at(folder / "out.tif", "lonlat:10.5,40.5"), "3");
}

TEST(RasterPlaces, AnotherPlanetHasItsOwnDegrees) {
  const ScratchFolder folder;
  constexpr double kQuarter = 9504888.5;
  const auto path =
      write_raster(folder / "venus.tif", {1, 4, {1, 2, 3, 4}},
                   {.transform = Transform{-2 * kQuarter, kQuarter, 0, 1e6, 0, -2e6}});
  OGRSpatialReference venus;
  venus.importFromProj4("+proj=eqc +R=6051000");
  open_raster(path, GA_Update)->SetSpatialRef(&venus);
  const Finished finished = run({"swim", path, "--to", "lonlat:45,0"});
  EXPECT_EQ(finished.out, "3\n");
  EXPECT_THAT(finished.err, HasSubstr("360"));
}

TEST(RasterPlaces, AVerticalSystemIsKept) {
  const ScratchFolder folder;
  constexpr int kOsgbWithHeights = 7405;
  const auto path = write_raster(folder / "dem.tif", {1, 2, {1, 2}},
                                 {.transform = Transform{4e5, 1, 0, 3e5, 0, -1},
                                  .epsg = kOsgbWithHeights,
                                  .options = {"GEOTIFF_VERSION=1.0"}});
  answer({"fill", path, folder / "out.tif"});
  EXPECT_STREQ(open_raster(folder / "out.tif")->GetSpatialRef()->GetAuthorityCode("VERT_CS"),
               "5701");
}

TEST(RasterCuts, ARawFileWithLongRowsIsNotReadAsZeros) {
  const ScratchFolder folder;
  const auto path = write_raster(folder / "wide.bil", {3, 30'000, std::vector<double>(90'000, 5)},
                                 {.driver = "EHdr"});
  std::filesystem::resize_file(path, 300'000);
  std::vector<float> cells(10);
  EXPECT_THROW(raster::open(path, {}, {})->read({{2, 29'000}, {1, 10}}, cells.data()), IoError);
}

TEST(RasterCuts, NetcdfRecordsCountTheirPadding) {
  // A classic file with the variables a(t, x) and b(t, x) of three shorts, in four records.
  std::string bytes = "CDF\1";
  const auto add = [&bytes](std::initializer_list<std::uint32_t> words) {
    for (const std::uint32_t word : words) {
      for (const int shift : {24, 16, 8, 0}) bytes += static_cast<char>(word >> shift);
    }
  };
  add({4, 10, 2, 1, 't' << 24, 0, 1, 'x' << 24, 3, 0, 0, 11, 2});
  add({1, 'a' << 24, 2, 0, 1, 0, 0, 3, 8, 136});
  add({1, 'b' << 24, 2, 0, 1, 0, 0, 3, 8, 144});
  for (int row = 0; row < 8; ++row) add({0x70007, 0x70000});
  const ScratchFolder folder;
  const std::string name = fmt::format("NETCDF:\"{}\":b", folder.write("a.nc", bytes));
  EXPECT_TRUE(same_cells(cells_read_from(name), std::vector<double>(12, 7)));
  folder.write("a.nc", bytes.substr(0, bytes.size() - 4));
  EXPECT_THAT(thrown<IoError>([&] { cells_read_from(name); }), HasSubstr("is cut short"));
  const auto mosaic = folder.write("a.vrt", mosaic_text({name}, 4, 3));
  EXPECT_THAT(thrown<IoError>([&] { cells_read_from(mosaic); }), HasSubstr("is cut short"));
}

TEST(RasterMeaning, AMosaicWarnsOfCfAttributesThatItIgnores) {
  const ScratchFolder folder;
  const auto remarks_with = [&](const CfAttribute& attribute) {
    const auto part = write_variable(
        folder / "part.nc", GDT_Int16,
        {degrees("lat", {1, 2}, "degrees_north"), degrees("lon", {1, 2}, "degrees_east")},
        {1, 2, 3, 4}, {attribute});
    return run({"swim", folder.write("all.vrt", mosaic_text({part}, 2, 2))}).err;
  };
  EXPECT_EQ(remarks_with({"missing_value", {-1}}), "");  // GDAL takes this for the nodata value.
  EXPECT_THAT(remarks_with({"missing_value", {-1, -2}}), HasSubstr("a mosaic ignores"));
  EXPECT_THAT(remarks_with({"valid_min", {2}}), HasSubstr("a mosaic ignores"));
}

}  // namespace
}  // namespace quintet::test
