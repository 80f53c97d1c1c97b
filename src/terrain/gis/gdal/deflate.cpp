#include "terrain/gis/gdal/deflate.hpp"

#include <isa-l/igzip_lib.h>
#include <libdeflate.h>

#include <algorithm>
#include <new>

#include "quintet/error.hpp"

namespace quintet::raster::gdal {

void Deflater::Freer::operator()(libdeflate_compressor* compressor) const {
  libdeflate_free_compressor(compressor);
}

void Deflater::compress(std::span<const std::uint8_t> bytes, DeflateMethod method, Bytes& stream) {
  // Both libraries store what they cannot shrink, at a few bytes for each piece.
  stream.resize(bytes.size() + bytes.size() / 256 + 1024);
  std::size_t size = 0;
  if (method == DeflateMethod::thorough) {
    if (!compressor_) compressor_.reset(libdeflate_alloc_compressor(1));
    if (!compressor_) throw std::bad_alloc();
    size = libdeflate_zlib_compress(compressor_.get(), bytes.data(), bytes.size(), stream.data(),
                                    stream.size());
  } else {
    isal_tables_.resize(ISAL_DEF_LVL2_DEFAULT);
    isal_zstream job;
    isal_deflate_stateless_init(&job);
    job.level = method == DeflateMethod::runs ? 1 : 2;
    job.hist_bits = method == DeflateMethod::runs ? 2 : ISAL_DEF_MAX_HIST_BITS;
    job.level_buf = isal_tables_.data();
    job.level_buf_size = static_cast<std::uint32_t>(isal_tables_.size());
    job.gzip_flag = IGZIP_ZLIB;
    job.end_of_stream = 1;
    job.next_in = const_cast<std::uint8_t*>(bytes.data());
    job.avail_in = static_cast<std::uint32_t>(bytes.size());
    job.next_out = stream.data();
    job.avail_out = static_cast<std::uint32_t>(stream.size());
    if (isal_deflate_stateless(&job) == COMP_OK) size = job.total_out;
  }
  if (size == 0) throw Error("a block of cells could not be compressed");
  stream.resize(size);
}

DeflatedSizes Deflater::try_all(std::span<const std::uint8_t> bytes, Bytes& stream) {
  DeflatedSizes sizes{};
  for (std::size_t method = 0; method < sizes.size(); ++method) {
    compress(bytes, static_cast<DeflateMethod>(method), stream);
    sizes[method] = stream.size();
  }
  return sizes;
}

void DeflateChoice::record(std::uint64_t block, const DeflatedSizes& sizes) {
  for (std::size_t method = 0; method < sizes.size(); ++method) totals_[method] += sizes[method];
  const auto [runs, matches, thorough] = totals_;
  // The fast method gets as large a share of the blocks as the allowance pays for.
  constexpr double kAllowedGrowth = 0.024;
  const double growth = static_cast<double>(std::min(runs, matches)) /
                            static_cast<double>(std::max<std::uint64_t>(thorough, 1)) -
                        1;
  fast_turns_ += kAllowedGrowth / std::max(growth, kAllowedGrowth);
  DeflateMethod& method = methods_[block % kLag];
  method = DeflateMethod::thorough;
  if (fast_turns_ < 1) return;
  fast_turns_ -= 1;
  method = runs <= matches ? DeflateMethod::runs : DeflateMethod::matches;
}

}  // namespace quintet::raster::gdal
