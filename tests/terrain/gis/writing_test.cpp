#include <filesystem>

#include "terrain/gis/fixtures.hpp"
#include "terrain/gis/output.hpp"

namespace quintet::test {
namespace {

/// Copies `from` through Quintet's reader and writer.
void rewrite(const std::string& from, const std::string& to, raster::OutputOptions options = {},
             const Control& control = {}) {
  const auto reader = raster::open(from, {}, {});
  const raster::Layout& layout = reader->layout();
  options.georeferenced_like = reader.get();
  options.inputs = reader->files();
  raster::Output output(to, layout, options, control);
  const raster::Window whole{{}, layout.shape};
  std::vector<std::uint64_t> words(layout.shape.cells());
  std::vector<std::uint8_t> valid(layout.shape.cells(), 1);
  reader->read(whole, words.data());
  if (layout.masked) reader->read_valid(whole, valid.data());
  output.write(whole, {words.data(), layout.shape, layout.encoding(), 0, {valid.data()}});
  output.commit();
}

Heights small_hill() { return {2, 3, {1, 2, kHole, 4, 5, 6}}; }
constexpr Transform kUtmCells = {500'000, 30, 0, 4'000'000, 0, -30};

TEST(RasterWriting, KeepsTypeNodataUnitsAndGeoreferencing) {
  const ScratchFolder folder;
  const Transform rotated = {500'000, 24, 18, 4'000'000, 18, -24};
  for (const GDALDataType type : {GDT_Byte, GDT_Int16, GDT_UInt32, GDT_Int64, GDT_Float32}) {
    const auto input = write_raster(folder / "in.tif", small_hill(), {type, 99, rotated, 32633});
    {
      const auto dataset = open_raster(input, GA_Update);
      dataset->SetMetadataItem(GDALMD_AREA_OR_POINT, GDALMD_AOP_POINT);
      dataset->GetRasterBand(1)->SetScale(-0.25);
      dataset->GetRasterBand(1)->SetOffset(100);
      dataset->GetRasterBand(1)->SetUnitType("m");
    }
    rewrite(input, folder / "out.TIF", {Overwrite::yes});
    const auto output = open_raster(folder / "out.TIF");
    GDALRasterBand* const band = output->GetRasterBand(1);
    EXPECT_TRUE(same_cells(read_raster(folder / "out.TIF").heights, small_hill().heights));
    EXPECT_EQ(band->GetRasterDataType(), type);
    EXPECT_EQ(type == GDT_Int64 ? band->GetNoDataValueAsInt64() : band->GetNoDataValue(), 99);
    EXPECT_EQ(std::pair(band->GetScale(), band->GetOffset()), std::pair(-0.25, 100.0));
    EXPECT_STREQ(band->GetUnitType(), "m");
    Transform transform;
    output->GetGeoTransform(transform.data());
    EXPECT_EQ(transform, rotated);
    EXPECT_STREQ(output->GetSpatialRef()->GetAuthorityCode(nullptr), "32633");
    EXPECT_STREQ(output->GetMetadataItem(GDALMD_AREA_OR_POINT), GDALMD_AOP_POINT);
    EXPECT_STREQ(output->GetMetadataItem("COMPRESSION", "IMAGE_STRUCTURE"), "DEFLATE");
    std::array<int, 2> block{};
    band->GetBlockSize(block.data(), &block[1]);
    EXPECT_EQ(block, (std::array{256, 256}));
    EXPECT_EQ(folder.entries(), 2);
  }
}

TEST(RasterWriting, KeepsMasksSignedBytesAndUndeclaredNan) {
  const ScratchFolder folder;
  const auto masked = write_raster(folder / "masked.tif", {1, 3, {255, 0, 7}},
                                   {.type = GDT_Byte, .options = {"PIXELTYPE=SIGNEDBYTE"}});
  {
    const auto dataset = open_raster(masked, GA_Update);
    dataset->CreateMaskBand(GMF_PER_DATASET);
    write_band(dataset->GetRasterBand(1)->GetMaskBand(), {255, 255, 0});
  }
  rewrite(masked, folder / "a.tif");
  EXPECT_TRUE(same_cells(cells_read_from(folder / "a.tif"), {-1, 0, kHole}));
  rewrite(write_raster(folder / "nan.tif", small_hill()), folder / "b.tif");
  EXPECT_TRUE(std::isnan(open_raster(folder / "b.tif")->GetRasterBand(1)->GetNoDataValue()));
}

TEST(RasterWriting, StoresBlocksOfNoDataToo) {  // Only GDAL reads a TIFF that leaves them out.
  const ScratchFolder folder;
  rewrite(write_raster(folder / "in.tif", {1, 1, {kHole}}, {GDT_Int16, -1}), folder / "out.tif");
  const auto output = open_raster(folder / "out.tif");
  EXPECT_NE(output->GetRasterBand(1)->GetMetadataItem("BLOCK_OFFSET_0_0", "TIFF"), nullptr);
}

TEST(RasterWriting, FollowsExtensionAndOptions) {
  const ScratchFolder folder;
  const auto input =
      write_raster(folder / "in.tif", small_hill(), {GDT_Float32, -9999, kUtmCells, 32633});
  const std::vector<std::pair<const char*, const char*>> formats = {
      {"a.ASC", "AAIGrid"}, {"b.nc", "netCDF"}, {"c.img", "HFA"}, {"d.bil", "EHdr"},
      {"e.gpkg", "GPKG"},   {"f.sdat", "SAGA"}, {"g", "GTiff"},   {"h.flt", "EHdr"}};
  for (const auto& [name, driver] : formats) {
    rewrite(input, folder / name);
    EXPECT_STREQ(open_raster(folder / name)->GetDriverName(), driver);
    EXPECT_TRUE(same_cells(read_raster(folder / name).heights, small_hill().heights)) << name;
  }
  for (const auto& entry : std::filesystem::directory_iterator(folder.path())) {
    EXPECT_THAT(entry.path().filename().string(), Not(HasSubstr("draft")));
  }
  rewrite(input, folder / "big.tif",
          {.creation_options = {"BIGTIFF=YES", "compress=lzw", "TILED=NO"}});
  EXPECT_EQ(read_file(folder / "big.tif")[2], 43);
  EXPECT_STREQ(open_raster(folder / "big.tif")->GetMetadataItem("COMPRESSION", "IMAGE_STRUCTURE"),
               "LZW");

  const std::size_t entries = folder.entries();
  const auto fault = [&](const char* name, const std::vector<std::string>& options) {
    return thrown<Error>([&] { rewrite(input, folder / name, {.creation_options = options}); });
  };
  EXPECT_THAT(fault("x.tif", {"COMPRES=LZW"}), HasSubstr("COMPRES"));
  EXPECT_THAT(fault("x.tif", {"LZW"}), HasSubstr("KEY=VALUE"));
  EXPECT_THAT(fault("x.docx", {}), HasSubstr(".docx"));
  EXPECT_THAT(fault("x.vrt", {}), HasSubstr(".vrt"));
  EXPECT_THAT(fault("x.png", {}), HasSubstr("Float32"));
  write_raster(input, {1, 2, {9, 200}}, {GDT_Byte});
  EXPECT_THAT(fault("x.jpg", {}), HasSubstr("does not keep this raster's cells"));
  EXPECT_EQ(folder.entries(), entries);
}

TEST(RasterWriting, HarmsNoInputAndLeavesNoStaleSidecar) {
  const ScratchFolder folder;
  const auto input = write_raster(folder / "in.tif", small_hill(), {.transform = kUtmCells});
  const auto mosaic = folder.write("mosaic.vrt", mosaic_text({input}, 2, 3));
  std::filesystem::create_symlink(input, folder / "link.tif");
  const auto flt = write_raster(folder / "dem.flt", small_hill(), {.driver = "EHdr"});
  for (const auto& [from, to] :
       std::vector<std::pair<std::string, std::string>>{{input, input},
                                                        {input, folder / "link.tif"},
                                                        {mosaic, input},
                                                        {flt, folder / "dem.bil"}}) {
    const auto write = [&from = from, &to = to] { rewrite(from, to, {Overwrite::yes}); };
    EXPECT_THAT(thrown<InputError>(write), HasSubstr("it is an input"));
  }

  const auto output = folder.write("out.tif", "old");
  const auto stale = folder.write("out.tif.aux.xml",
                                  "<PAMDataset><PAMRasterBand band='1'><NoDataValue>5</NoDataValue>"
                                  "</PAMRasterBand></PAMDataset>");
  EXPECT_THAT(thrown<InputError>([&] { rewrite(input, output); }), HasSubstr("--overwrite"));
  EXPECT_THROW(rewrite(input, output, {Overwrite::yes}, {.cancelled = [] { return true; }}),
               Cancelled);
  EXPECT_EQ(read_file(output), "old");
  EXPECT_TRUE(std::filesystem::exists(stale));
  rewrite(input, output, {Overwrite::yes});
  EXPECT_TRUE(same_cells(read_raster(output).heights, small_hill().heights));
  EXPECT_FALSE(std::filesystem::exists(stale));
}

}  // namespace
}  // namespace quintet::test
