#include "terrain/gis/gdal/block_writer.hpp"

#include <oneapi/tbb/parallel_pipeline.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <type_traits>
#include <utility>

#include "common/core/parallel.hpp"
#include "common/core/prefetch.hpp"
#include "terrain/gis/blocks.hpp"
#include "terrain/gis/gdal/gdal_codec.hpp"
#include "terrain/gis/gdal/predictor.hpp"

namespace quintet::raster::gdal {
namespace {

/// So that a thread need not wait while an earlier block is still being compressed.
constexpr std::size_t kJobsPerThread = 2;

/// Saving as the blocks come leaves little to wait for when the file is flushed.
constexpr std::uint64_t kBytesBetweenSaves = 8 << 20;

/// Copies a row, with `hole` for NaN. Returns whether there was any.
template <class T>
bool copy_with_holes(const T* __restrict from, std::size_t count, T hole, T* __restrict to) {
  unsigned holes = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const bool is_hole = std::isnan(from[i]);
    to[i] = is_hole ? hole : from[i];
    holes |= is_hole ? 1U : 0U;
  }
  return holes != 0;
}

}  // namespace

BlockWriter::BlockWriter(const std::string& path, const WriteRequest& request, const Format& format)
    : request_(request),
      format_(format),
      image_(path, 0, request.shown_name),
      control_(request.control) {
  if (request.layout.masked) mask_.emplace(path, 1, request.shown_name);
  const std::uint64_t room = std::min(request.memory / job_bytes(), DeflateChoice::kLag);
  control_.threads = static_cast<unsigned>(
      std::clamp<std::uint64_t>(room / kJobsPerThread, 1, thread_count(control_)));
  jobs_.resize(control_.threads == 1 ? 1 : kJobsPerThread * control_.threads);
}

/// The block, its compressed form and what its source makes; GDAL's codecs copy it twice more.
std::uint64_t BlockWriter::job_bytes() const {
  const std::uint64_t block = format_.block.cells() * terrain::size_of(request_.layout.type);
  return (format_.own_deflate ? 3 : 5) * block + Deflater::kBytes;
}

std::uint64_t BlockWriter::bytes_held() const {
  const Layout& layout = request_.layout;
  const Shape blocks = blocks_in(layout.shape, format_.block);
  // Windows may cut through every strip of a flat raster.
  const bool all_unfinished = format_.block.columns > kBlockSide;
  return jobs_.size() * job_bytes() + (mask_ ? 2 : 1) * kIndexBytesPerBlock * blocks.cells() +
         (all_unfinished ? layout.shape.cells() * terrain::size_of(layout.type) : 0);
}

std::uint64_t BlockWriter::number_of(const Window& place) const {
  return block_number(place.origin, format_.block, request_.layout.shape);
}

void BlockWriter::clear(Block& block, const Window& place, bool padded) const {
  const Layout& layout = request_.layout;
  // A tile is stored whole even where it overhangs the raster, and a strip is not.
  const Shape stored = format_.tiled ? format_.block : place.shape;
  block.missing = place.shape.cells();
  block.cells.resize(stored.cells() * terrain::size_of(layout.type));
  if (layout.masked) block.mask.assign(stored.rows * ((stored.columns + 7) / 8), 0);
  if (!padded) return;
  with_cell_type(layout.type, [&]<class T>(T) {
    std::fill_n(reinterpret_cast<T*>(block.cells.data()), stored.cells(),
                static_cast<T>(layout.nodata.value_or(0)));
  });
}

void BlockWriter::paste(const terrain::GridView& cells, const Job& job, Block& block) {
  const Layout& layout = request_.layout;
  const Shape shape = job.part.shape;
  const std::size_t top = job.part.origin.row - job.place.origin.row;
  const std::size_t left = job.part.origin.column - job.place.origin.column;
  const std::size_t stride = format_.block.columns;
  with_cell_type(layout.type, [&]<class T>(T) {
    const T hole =
        layout.nodata ? static_cast<T>(*layout.nodata) : std::numeric_limits<T>::quiet_NaN();
    for (std::size_t row = 0; row < shape.rows; ++row) {
      const T* const from = static_cast<const T*>(cells.cells()) + row * cells.stride();
      T* const to = reinterpret_cast<T*>(block.cells.data()) + (top + row) * stride + left;
      if (row + kRowsAhead < shape.rows) {
        prefetch(from + kRowsAhead * cells.stride(), shape.columns * sizeof(T));
      }
      if constexpr (std::is_floating_point_v<T>) {
        if (copy_with_holes(from, shape.columns, hole, to) && !wrote_nan_) wrote_nan_ = true;
      } else {
        std::copy_n(from, shape.columns, to);
      }
    }
  });
  for (std::size_t row = 0; layout.masked && row < shape.rows; ++row) {
    const std::uint8_t* const valid = cells.valid().bytes + row * cells.valid().stride;
    std::uint8_t* const bits = &block.mask[(top + row) * ((stride + 7) / 8)];
    for (std::size_t i = 0; i < shape.columns; ++i) {
      if (valid[i] != 0) bits[(left + i) / 8] |= static_cast<std::uint8_t>(0x80 >> (left + i) % 8);
    }
  }
  block.missing -= shape.cells();
}

void BlockWriter::gather(const terrain::GridView& cells, Job& job) {
  if (job.part == job.place) {
    clear(job.block, job.place, job.place.shape != format_.block);
    paste(cells, job, job.block);
    return;
  }
  const std::scoped_lock lock(unfinished_mutex_);
  const auto [entry, is_new] = unfinished_.try_emplace(number_of(job.place));
  Block& block = entry->second;
  if (is_new) clear(block, job.place, true);
  paste(cells, job, block);
  job.block.missing = block.missing;
  if (block.missing == 0) job.block = std::move(unfinished_.extract(entry).mapped());
}

void BlockWriter::compress(Job& job) const {
  const CellType type = request_.layout.type;
  Bytes& cells = job.block.cells;
  if (!format_.own_deflate) {
    compress_with_gdal(cells, job.place.shape, request_, format_, job.compressed);
    return;
  }
  apply_predictor(predictor_for(type), cells, format_.block.columns, terrain::size_of(type));
  if (DeflateChoice::is_trial(job.turn)) {
    job.trial = job.deflater.try_all(cells, job.compressed);
  } else {
    job.deflater.compress(cells, choice_.method_for(job.turn), job.compressed);
  }
}

void BlockWriter::store(Job& job) {
  choice_.record(job.turn, std::exchange(job.trial, {}));
  if (job.block.missing > 0) return;
  if (!job.compressed.empty()) image_.add_compressed(number_of(job.place), job.compressed);
  if (mask_) mask_->add_plain(number_of(job.place), job.block.mask);
  unsaved_bytes_ += job.compressed.size();
  if (unsaved_bytes_ >= kBytesBetweenSaves && !format_.needs_draft) {
    image_.start_saving();
    unsaved_bytes_ = 0;
  }
}

void BlockWriter::write(const Window& window, const CellSource& source) {
  const Shape whole = request_.layout.shape;
  const BlockCover cover(window, format_.block);
  const std::uint64_t first_turn = std::exchange(turns_, turns_ + cover.size());
  const auto make = [&](std::uint64_t index) {
    control_.throw_if_cancelled();
    Job& job = jobs_[index % jobs_.size()];
    job.turn = first_turn + index;
    job.place = overlap(cover[index], {{}, whole});
    job.part = overlap(cover[index], window);
    source(relative_to(window, job.part), [&](const auto& cells) { gather(cells, job); });
    if (job.block.missing == 0) compress(job);
    return &job;
  };
  const auto keep = [&](Job* job) {
    store(*job);
    if (window.shape == whole) control_.report({"writing", job->turn, cover.size()});
  };
  std::uint64_t next = 0;
  if (control_.threads == 1 || cover.size() == 1) {
    for (; next < cover.size(); ++next) keep(make(next));
    return;
  }
  const auto count = [&](tbb::flow_control& flow) {
    if (next == cover.size()) flow.stop();
    return next++;
  };
  using Mode = tbb::filter_mode;
  with_threads(control_, [&] {
    tbb::parallel_pipeline(jobs_.size(),
                           tbb::make_filter<void, std::uint64_t>(Mode::serial_in_order, count) &
                               tbb::make_filter<std::uint64_t, Job*>(Mode::parallel, make) &
                               tbb::make_filter<Job*, void>(Mode::serial_in_order, keep));
  });
}

void BlockWriter::finish() {
  if (!unfinished_.empty()) throw Error("a raster was finished before all its cells were written");
  image_.finish();
  if (mask_) mask_->finish();
}

}  // namespace quintet::raster::gdal
