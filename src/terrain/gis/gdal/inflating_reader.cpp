#include "terrain/gis/gdal/inflating_reader.hpp"

#include <libdeflate.h>
#include <oneapi/tbb/enumerable_thread_specific.h>
#include <oneapi/tbb/parallel_for.h>
#include <tiffio.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstring>

#include "common/core/parallel.hpp"
#include "common/core/prefetch.hpp"
#include "terrain/gis/blocks.hpp"
#include "terrain/gis/gdal/session.hpp"

namespace quintet::raster::gdal {
namespace {

/// A larger block would not stay in the processor's cache, nor be worth holding twice.
constexpr std::uint64_t kMostInflatedBytes = 8 << 20;

/// 0 if the file has no such tag.
template <class Value>
Value tiff_tag(TIFF* file, std::uint32_t tag) {
  Value value{};
  TIFFGetFieldDefaulted(file, tag, &value);
  return value;
}

}  // namespace

struct InflatingReader::Worker {
  std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> decompressor{
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor};
  std::unique_ptr<std::uint8_t[]> stream;
  std::unique_ptr<std::uint8_t[]> cells;
};

std::unique_ptr<InflatingReader> InflatingReader::of(GDALRasterBandH band) {
  GDALDatasetH dataset = GDALGetBandDataset(band);
  if (driver_name(dataset) != "GTiff" || GDALGetRasterCount(dataset) != 1) return nullptr;
  auto reader = std::make_unique<InflatingReader>();
  reader->file_ = open_tiff(GDALGetDescription(dataset), false, reader->complaint_);
  TIFF* const file = reader->file_.get();
  if (file == nullptr) return nullptr;
  const auto short_tag = [file](std::uint32_t tag) { return tiff_tag<std::uint16_t>(file, tag); };
  const auto long_tag = [file](std::uint32_t tag) { return tiff_tag<std::uint32_t>(file, tag); };
  const std::uint16_t compression = short_tag(TIFFTAG_COMPRESSION);
  if (compression != COMPRESSION_ADOBE_DEFLATE && compression != COMPRESSION_DEFLATE)
    return nullptr;

  const Shape shape{long_tag(TIFFTAG_IMAGELENGTH), long_tag(TIFFTAG_IMAGEWIDTH)};
  reader->shape_ = shape;
  reader->tiled_ = TIFFIsTiled(file) != 0;
  reader->block_ = {std::min<std::uint64_t>(long_tag(TIFFTAG_ROWSPERSTRIP), shape.rows),
                    shape.columns};
  if (reader->tiled_) reader->block_ = {long_tag(TIFFTAG_TILELENGTH), long_tag(TIFFTAG_TILEWIDTH)};
  const GDALDataType type = GDALGetRasterDataType(band);
  reader->cell_bytes_ = GDALGetDataTypeSizeBytes(type);
  const std::uint16_t predictor = short_tag(TIFFTAG_PREDICTOR);
  reader->predictor_ = static_cast<Predictor>(predictor);
  reader->offsets_ = tiff_tag<const std::uint64_t*>(file, TIFFTAG_STRIPOFFSETS);
  reader->sizes_ = tiff_tag<const std::uint64_t*>(file, TIFFTAG_STRIPBYTECOUNTS);
  const bool is_plain =
      shape == shape_of(dataset) && reader->block_ == block_of(band) &&
      reader->block_.cells() <= kMostInflatedBytes / reader->cell_bytes_ &&
      short_tag(TIFFTAG_SAMPLESPERPIXEL) == 1 &&
      short_tag(TIFFTAG_BITSPERSAMPLE) == 8 * reader->cell_bytes_ &&
      short_tag(TIFFTAG_FILLORDER) == FILLORDER_MSB2LSB && TIFFIsByteSwapped(file) == 0 &&
      (predictor == PREDICTOR_NONE || predictor == PREDICTOR_HORIZONTAL ||
       (predictor == PREDICTOR_FLOATINGPOINT && GDALDataTypeIsFloating(type) != 0)) &&
      reader->offsets_ != nullptr && reader->sizes_ != nullptr;
  return is_plain ? std::move(reader) : nullptr;
}

bool InflatingReader::inflate(const Window& block, Worker& worker) const {
  const std::size_t whole_bytes = block_.cells() * cell_bytes_;
  const std::size_t most_stream_bytes = whole_bytes + whole_bytes / 8 + 1024;
  if (!worker.cells) {
    worker.stream = std::make_unique_for_overwrite<std::uint8_t[]>(most_stream_bytes);
    worker.cells = std::make_unique_for_overwrite<std::uint8_t[]>(whole_bytes);
  }
  const std::uint64_t number = block_number(block.origin, block_, shape_);
  const std::uint64_t size = sizes_[number];
  const std::size_t bytes =
      tiled_ ? whole_bytes : overlap(block, {{}, shape_}).shape.cells() * cell_bytes_;
  return worker.decompressor && size <= most_stream_bytes &&
         pread(TIFFFileno(file_.get()), worker.stream.get(), size,
               static_cast<off_t>(offsets_[number])) == static_cast<ssize_t>(size) &&
         libdeflate_zlib_decompress(worker.decompressor.get(), worker.stream.get(), size,
                                    worker.cells.get(), bytes, nullptr) == LIBDEFLATE_SUCCESS;
}

bool InflatingReader::read(const Window& window, void* cells, const Control& control) const {
  const BlockCover cover(window, block_);
  const std::size_t row_bytes = block_.columns * cell_bytes_;
  const std::size_t window_row_bytes = window.shape.columns * cell_bytes_;
  tbb::enumerable_thread_specific<Worker> workers;
  std::atomic<bool> succeeded = true;
  const auto read_block = [&](std::uint64_t index) {
    Worker& worker = workers.local();
    const Window block = cover[index];
    if (!succeeded || !inflate(block, worker)) {
      succeeded = false;
      return;
    }
    const Window part = overlap(block, window);
    const terrain::Cell from = relative_to(block, part).origin;
    const terrain::Cell to = relative_to(window, part).origin;
    const std::size_t part_bytes = part.shape.columns * cell_bytes_;
    std::byte* const corner =
        static_cast<std::byte*>(cells) + to.row * window_row_bytes + to.column * cell_bytes_;
    // Going a few rows at a time, the predictor is undone while their place in the window is
    // fetched.
    for (std::size_t top = 0; top < part.shape.rows; top += kRowsAhead) {
      const std::size_t rows = std::min(kRowsAhead, part.shape.rows - top);
      std::byte* const target = corner + top * window_row_bytes;
      std::uint8_t* const stored = &worker.cells[(from.row + top) * row_bytes];
      for (std::size_t row = 0; tiled_ && row < rows; ++row) {
        prefetch(target + row * window_row_bytes, part_bytes);
      }
      undo_predictor(predictor_, {stored, rows * row_bytes}, block_.columns, cell_bytes_);
      for (std::size_t row = 0; row < rows; ++row) {
        std::memcpy(target + row * window_row_bytes,
                    stored + row * row_bytes + from.column * cell_bytes_, part_bytes);
      }
    }
  };
  with_threads(control, [&] { tbb::parallel_for(std::uint64_t{0}, cover.size(), read_block); });
  return succeeded;
}

}  // namespace quintet::raster::gdal
