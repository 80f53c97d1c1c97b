#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "terrain/gis/gdal/deflate.hpp"
#include "terrain/gis/gdal/formats.hpp"
#include "terrain/gis/gdal/raw_tiff.hpp"
#include "terrain/gis/module.hpp"

namespace quintet::raster::gdal {

/// Fills an empty GeoTIFF with blocks. They are gathered and compressed on all threads, and stored
/// in order meanwhile. GDAL's own threads are not used: it hangs when it cannot start one.
class BlockWriter {
 public:
  /// `request` and `format` must outlive this.
  BlockWriter(const std::string& path, const WriteRequest& request, const Format& format);

  [[nodiscard]] std::uint64_t bytes_held() const;

  void write(const Window& window, const CellSource& source);
  void finish();

  [[nodiscard]] bool wrote_nan() const { return wrote_nan_; }

 private:
  /// A block as it is stored, before compression.
  struct Block {
    Bytes cells;
    Bytes mask;  ///< A bit for each cell, if the raster has a mask.
    std::uint64_t missing = 0;
  };

  /// The work on one block. Its memory is used again for later ones.
  struct Job {
    Window place;  ///< The block's cells that lie in the raster.
    Window part;   ///< Those that lie in the window too.
    std::uint64_t turn = 0;
    Block block;
    Deflater deflater;
    Bytes compressed;  ///< Empty for a block that a sparse file leaves out.
    DeflatedSizes trial{};
  };

  [[nodiscard]] std::uint64_t job_bytes() const;
  [[nodiscard]] std::uint64_t number_of(const Window& place) const;
  void clear(Block& block, const Window& place, bool padded) const;
  void paste(const terrain::GridView& cells, const Job& job, Block& block);
  void gather(const terrain::GridView& cells, Job& job);
  void compress(Job& job) const;
  void store(Job& job);

  const WriteRequest& request_;
  const Format& format_;
  RawTiff image_;
  std::optional<RawTiff> mask_;
  Control control_;  ///< With no more threads than there is room for.
  std::vector<Job> jobs_;
  DeflateChoice choice_;
  std::uint64_t turns_ = 0;
  std::uint64_t unsaved_bytes_ = 0;
  std::atomic<bool> wrote_nan_ = false;

  std::mutex unfinished_mutex_;
  std::map<std::uint64_t, Block> unfinished_;  ///< Blocks that windows have covered in part.
};

}  // namespace quintet::raster::gdal
