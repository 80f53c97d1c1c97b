#include "terrain/command/memory_bound.hpp"

#include <fmt/format.h>
#include <malloc.h>

#include <algorithm>
#include <thread>

#include "common/core/memory.hpp"
#include "common/text/sizes.hpp"
#include "terrain/gis/blocks.hpp"

namespace quintet::cli {
namespace {

constexpr std::uint64_t kMebibytes = 1 << 20;

/// Code not yet paged in, threads' stacks and the allocator's slack; and the same for GDAL.
constexpr std::uint64_t kProcessReserve = 4 * kMebibytes;
constexpr std::uint64_t kGdalReserve = 10 * kMebibytes;

std::uint64_t decoded_block_bytes(const Grid& grid) {
  const raster::Reader* const raster = grid.raster();
  return raster != nullptr ? raster->block().cells() * raster->cached_cell_bytes() : 0;
}

/// All that GDAL takes for reading, with a cache of `cache` bytes.
std::uint64_t gdal_bytes(const Grid& grid, std::uint64_t cache) {
  const raster::Reader* const raster = grid.raster();
  if (raster == nullptr) return kGdalReserve + cache;
  // A mosaic's own blocks are small and have no index, so the index is reckoned for common tiles.
  const std::uint64_t blocks = grid.shape().cells() / (raster::kBlockSide * raster::kBlockSide);
  const std::uint64_t decoder =
      raster::decoder_bytes(grid.shape(), raster->block(), raster->cached_cell_bytes());
  const std::uint64_t further_decoders =
      std::min<std::uint64_t>(cache / decoder, std::thread::hardware_concurrency() - 1);
  return kGdalReserve + cache + decoded_block_bytes(grid) + raster::kIndexBytesPerBlock * blocks +
         further_decoders * decoder;
}

/// Enough for a band of rows, so that a file in strips is decoded once for all the tiles across it.
std::uint64_t block_cache_bytes(const Grid& grid, std::uint64_t room) {
  constexpr std::uint64_t kBandRows = 1024;
  const raster::Reader* const raster = grid.raster();
  const std::uint64_t cell_bytes = raster != nullptr ? raster->cached_cell_bytes() : 8;
  const std::uint64_t band = kBandRows * grid.shape().columns * cell_bytes;
  return std::max(std::min(band, room / 8), decoded_block_bytes(grid) + 2 * kMebibytes);
}

}  // namespace

std::uint64_t MemoryBound::room() const {
  if (!limit_) return available_memory() / 2;
  // Otherwise glibc keeps freed windows, and they count against the limit.
  mallopt(M_MMAP_THRESHOLD, 4 * kMebibytes);
  return *limit_ - std::min(*limit_, resident_memory() + picture_bytes_);
}

MemoryBound MemoryBound::leaving_for_picture(std::uint64_t bytes) const {
  MemoryBound bound = *this;
  bound.picture_bytes_ = bytes;
  return bound;
}

MemoryBound MemoryBound::leaving_for(const raster::Output& output) const {
  const raster::WritingCost cost = output.cost();
  if (cost.to_finish > 0) {
    require_room(kGdalReserve + cost.to_finish, "writing in blocks of that size");
  }
  MemoryBound bound = *this;
  bound.outputs_ = {outputs_.while_writing + cost.while_writing,
                    std::max(outputs_.to_finish, cost.to_finish)};
  return bound;
}

void MemoryBound::require_room(std::uint64_t bytes, std::string_view task) const {
  constexpr std::uint64_t kWorthAsking = 64 * kMebibytes;
  if (!limit_ && bytes > kWorthAsking && bytes > available_memory()) {
    throw LimitError(fmt::format("out of memory: {} takes {}, and {} is free", task,
                                 notation::size_text(bytes),
                                 notation::size_text(available_memory())));
  }
  if (!limit_ || bytes + kProcessReserve <= room()) return;
  const std::uint64_t needed = resident_memory() + bytes + picture_bytes_ + kProcessReserve;
  throw LimitError(fmt::format("--memory {} is too small: {} takes {} in all{}",
                               notation::size_text(*limit_), task, notation::size_text(needed),
                               picture_bytes_ > 0 ? ", with the picture" : ""));
}

void MemoryBound::prepare(const Grid& grid) const {
  const std::uint64_t cache = block_cache_bytes(grid, room());
  const terrain::Shape block = grid.raster()->block();
  require_room(gdal_bytes(grid, cache),
               fmt::format("GDAL, with the blocks of {} by {} cells that {} is stored in,",
                           block.rows, block.columns, grid.title()));
  raster::limit_block_cache(cache);
}

std::uint64_t MemoryBound::engine_share(const Grid& grid, bool writes_raster) const {
  // Asking the kernel takes longer than solving a small grid, which matters in a batch.
  constexpr std::uint64_t kSmallGridCells = 1 << 16;
  if (!limit_ && grid.shape().cells() <= kSmallGridCells) return 1024 * kMebibytes;

  const std::uint64_t free = room();
  std::uint64_t others = 0;
  if (grid.raster() != nullptr || writes_raster) {
    const std::uint64_t cache = block_cache_bytes(grid, free);
    raster::limit_block_cache(cache);
    others = gdal_bytes(grid, cache) + outputs_.while_writing;
  }
  require_room(others + kMebibytes, fmt::format("starting on {}", grid.title()));
  return free - std::min(free, others + kProcessReserve);
}

void MemoryBound::release_to_gdal() const {
  if (outputs_.to_finish == 0) return;
  malloc_trim(0);
  const std::uint64_t free = room();
  raster::limit_block_cache(std::max((free - std::min(free, outputs_.to_finish)) / 2, kMebibytes));
}

void MemoryBound::throw_too_small(const LimitError& error, std::uint64_t share) const {
  if (!limit_) {
    throw LimitError(
        fmt::format("{}; a run takes at most half of the free memory, unless --memory says more",
                    error.what()));
  }
  throw LimitError(fmt::format(
      "--memory {} is too small: {}, besides {} for the rest of the process",
      notation::size_text(*limit_), error.what(), notation::size_text(*limit_ - share)));
}

}  // namespace quintet::cli
