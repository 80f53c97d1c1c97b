// Blocks that Quintet compresses or decodes itself, on several threads, against GDAL doing the
// same.

#include <fmt/format.h>

#include <filesystem>
#include <fstream>
#include <random>

#include "check/terrain/landscapes.hpp"
#include "terrain/gis/fixtures.hpp"
#include "terrain/gis/output.hpp"

namespace quintet::test {
namespace {

using raster::CellType;
using raster::Shape;
using raster::Window;

/// Whole heights from 0 to 100, which every type holds.
Heights low_hills(Shape shape) {
  Heights hills{shape.rows, shape.columns, std::vector<double>(shape.cells())};
  for (std::size_t i = 0; i < shape.cells(); ++i) {
    hills.heights[i] = static_cast<double>((i / shape.columns * 3 + i * i / 7) % 101);
  }
  return hills;
}

/// Writes in windows of shape `step`. NaN is no data.
void write_cells(const std::string& path, const Heights& heights, raster::Layout layout, Shape step,
                 raster::OutputOptions options = {}, unsigned threads = 0) {
  layout.shape = {heights.rows, heights.columns};
  options.overwrite = Overwrite::yes;
  raster::Output output(path, layout, options, {.threads = threads});
  raster::with_cell_type(layout.type, [&]<class T>(T) {
    std::vector<T> cells(heights.heights.size());
    std::vector<std::uint8_t> valid(cells.size());
    for (std::size_t i = 0; i < cells.size(); ++i) {
      valid[i] = std::isnan(heights.heights[i]) ? 0 : 1;
      if (valid[i] != 0 || std::is_floating_point_v<T>)
        cells[i] = static_cast<T>(heights.heights[i]);
    }
    const terrain::GridView all(cells.data(), layout.shape, layout.encoding(), 0, {valid.data()});
    for (std::uint64_t row = 0; row < heights.rows; row += step.rows) {
      for (std::uint64_t column = 0; column < heights.columns; column += step.columns) {
        const Window window{{row, column},
                            {std::min(step.rows, heights.rows - row),
                             std::min(step.columns, heights.columns - column)}};
        output.write(window, all.part(window));
      }
    }
  });
  output.commit();
}

constexpr Shape kAtOnce{1 << 30, 1 << 30};

TEST(RasterBlocks, GdalReadsEveryTypeFromAnyWindows) {
  const ScratchFolder folder;
  const Heights hills = low_hills({270, 300});
  for (const CellType type : {CellType::uint8, CellType::int16, CellType::uint32, CellType::int64,
                              CellType::float32, CellType::float64}) {
    for (const Shape step : {kAtOnce, Shape{100, 77}}) {
      write_cells(folder / "out.tif", hills, {.shape = {}, .type = type}, step);
      EXPECT_TRUE(read_raster(folder / "out.tif").heights == hills.heights)
          << static_cast<int>(type);
    }
  }
}

TEST(RasterBlocks, KeepHolesUnderEveryOptionAndShape) {
  const ScratchFolder folder;
  for (const Shape shape : {Shape{270, 300}, Shape{3, 700}, Shape{700, 3}, Shape{20, 300}}) {
    Heights hills = low_hills(shape);
    for (std::size_t i = 0; i < shape.cells(); i += 11) hills.heights[i] = kHole;
    for (const char* const option : {"BIGTIFF=YES", "COMPRESS=NONE", "COMPRESS=LZW",
                                     "ENDIANNESS=INVERTED", "SPARSE_OK=YES", "TILED=NO"}) {
      for (const raster::Layout& layout :
           {raster::Layout{.shape = {}, .type = CellType::int16, .masked = true},
            raster::Layout{.shape = {}, .type = CellType::float32}}) {
        write_cells(folder / "out.tif", hills, layout, {256, 256}, {.creation_options = {option}});
        EXPECT_TRUE(same_cells(read_raster(folder / "out.tif").heights, hills.heights))
            << shape.rows << ' ' << option << ' ' << layout.masked;
      }
    }
  }
}

TEST(RasterBlocks, ASparseFileLeavesOutBlocksOfNoData) {
  const ScratchFolder folder;
  Heights row{1, 300, std::vector(300, kHole)};
  row.heights[0] = 1;
  write_cells(folder / "out.tif", row, {.shape = {}, .type = CellType::float32, .nodata = -9},
              kAtOnce, {.creation_options = {"SPARSE_OK=YES", "TILED=YES"}});
  const auto output = open_raster(folder / "out.tif");
  EXPECT_NE(output->GetRasterBand(1)->GetMetadataItem("BLOCK_OFFSET_0_0", "TIFF"), nullptr);
  EXPECT_EQ(output->GetRasterBand(1)->GetMetadataItem("BLOCK_OFFSET_1_0", "TIFF"), nullptr);
}

TEST(RasterBlocks, FitAThinRaster) {
  const ScratchFolder folder;
  for (const Shape shape : {Shape{1, 100'000}, Shape{100'000, 1}, Shape{17, 6000}}) {
    write_cells(folder / "out.tif", low_hills(shape), {.shape = {}, .type = CellType::float32},
                kAtOnce, {.creation_options = {"COMPRESS=NONE"}});
    EXPECT_LT(std::filesystem::file_size(folder / "out.tif"), 2 * 4 * shape.cells()) << shape.rows;
  }
}

// There are enough blocks here for the fast methods to take over from the first trial.
TEST(RasterBlocks, AreHardlyLargerThanGdalsAndTheSameOnAnyThreads) {
  const ScratchFolder folder;
  const check::Terrain<float> hills = check::fractal_terrain(512, 512, 1);
  Heights noisy{32, 256 * 100, {}};
  Heights gentle = noisy;
  Heights repeating = noisy;
  for (std::size_t i = 0; i < noisy.rows * noisy.columns; ++i) {
    noisy.heights.push_back(hills.heights[i % hills.heights.size()]);
    gentle.heights.push_back(std::round(noisy.heights[i] / 8));
    repeating.heights.push_back(hills.heights[i % 100]);
  }
  for (const auto& [heights, type] :
       {std::pair(&noisy, CellType::float32), std::pair(&gentle, CellType::int16),
        std::pair(&repeating, CellType::float32)}) {
    write_cells(folder / "one.tif", *heights, {.shape = {}, .type = type}, kAtOnce, {}, 1);
    write_cells(folder / "all.tif", *heights, {.shape = {}, .type = type}, kAtOnce);
    write_cells(folder / "gdal.tif", *heights, {.shape = {}, .type = type}, kAtOnce,
                {.creation_options = {"ZLEVEL=1"}});
    const std::string bytes = read_file(folder / "all.tif");
    EXPECT_TRUE(bytes == read_file(folder / "one.tif"));
    EXPECT_LE(bytes.size(), 1.03 * std::filesystem::file_size(folder / "gdal.tif"));
    EXPECT_TRUE(read_raster(folder / "all.tif").heights == heights->heights);
  }
}

std::uint64_t bytes_read_so_far() {
  std::string label;
  std::uint64_t bytes = 0;
  std::ifstream("/proc/self/io") >> label >> bytes;
  return bytes;
}

TEST(RasterBlocks, AWideDraftIsNotDecodedAgainForEachRow) {
  if (bytes_read_so_far() == 0) GTEST_SKIP() << "this kernel does not count what is read";
  const ScratchFolder folder;
  Heights noise{128, 4000, std::vector<double>(128UL * 4000)};
  std::minstd_rand random(1);  // NOLINT(bugprone-random-generator-seed): the same cells each time.
  for (double& height : noise.heights) height = static_cast<double>(random());
  const GIntBig cache = GDALGetCacheMax64();
  raster::limit_block_cache(2 << 20);  // Half of the cells.
  const std::uint64_t before = bytes_read_so_far();
  write_cells(folder / "out.tif", noise, {}, kAtOnce,
              {.creation_options = {"TILED=NO"}, .memory = 1 << 19});
  EXPECT_LT(bytes_read_so_far() - before, 6 * std::filesystem::file_size(folder / "out.tif"));
  raster::limit_block_cache(cache);
}

/// Compares windows that are large enough to be shared out between threads.
void expect_decoded_as_gdal_does(const std::string& path) {
  const Heights expected = read_raster(path);
  const auto reader = raster::open(path, {}, {});
  const Shape shape = reader->layout().shape;
  for (const Window& window :
       {Window{{}, shape}, Window{{3, 5}, {shape.rows - 7, shape.columns - 6}}}) {
    raster::with_cell_type(reader->layout().type, [&]<class T>(T) {
      std::vector<T> cells(window.shape.cells());
      reader->read(window, cells.data());
      std::size_t wrong = 0;
      for (std::size_t i = 0; i < cells.size(); ++i) {
        const std::size_t row = window.origin.row + i / window.shape.columns;
        const std::size_t column = window.origin.column + i % window.shape.columns;
        wrong += static_cast<double>(cells[i]) != expected.heights[row * shape.columns + column];
      }
      EXPECT_EQ(wrong, 0);
    });
  }
}

TEST(RasterBlocks, AreDecodedAsGdalDoes) {
  const ScratchFolder folder;
  Heights hills = widened(check::fractal_terrain(530, 520, 2));
  std::fill_n(hills.heights.begin(), 256 * 520, 0);
  const std::vector<std::pair<GDALDataType, std::vector<const char*>>> forms = {
      {GDT_Float32, {"PREDICTOR=3", "TILED=YES"}},
      {GDT_Float64, {"PREDICTOR=3", "BLOCKYSIZE=7"}},
      {GDT_Float32, {"PREDICTOR=2"}},
      {GDT_Int16, {"PREDICTOR=2", "TILED=YES", "BLOCKXSIZE=48", "BIGTIFF=YES"}},
      {GDT_Byte, {"PREDICTOR=2"}},
      {GDT_Int32, {"TILED=YES", "SPARSE_OK=YES"}},
      {GDT_UInt16, {"NBITS=12"}},
      {GDT_Int16, {"PREDICTOR=2", "ENDIANNESS=BIG"}}};
  for (auto [type, options] : forms) {
    SCOPED_TRACE(fmt::format("{} {}", GDALGetDataTypeName(type), options.back()));
    options.push_back("COMPRESS=DEFLATE");
    expect_decoded_as_gdal_does(
        write_raster(folder / "in.tif", hills, {.type = type, .options = options}));
  }
  const auto part = write_raster(folder / "lzw.tif", hills, {.options = {"COMPRESS=LZW"}});
  expect_decoded_as_gdal_does(part);
  expect_decoded_as_gdal_does(folder.write("all.vrt", mosaic_text({part, part, part}, 530, 520)));
}

TEST(RasterBlocks, ADamagedOneIsAnErrorOnAnyThread) {
  const ScratchFolder folder;
  const auto path = write_raster(folder / "in.tif", widened(check::fractal_terrain(530, 520, 2)),
                                 {.options = {"COMPRESS=DEFLATE", "TILED=YES"}});
  const std::string whole = read_file(path);
  for (const std::size_t tenths : {1, 9}) {
    folder.write("in.tif", std::string(whole).replace(whole.size() * tenths / 10, 8, "damaged!"));
    EXPECT_THAT(refusal({"fill", path, folder / "out.tif"}), HasSubstr("damaged"));
  }
}

}  // namespace
}  // namespace quintet::test
