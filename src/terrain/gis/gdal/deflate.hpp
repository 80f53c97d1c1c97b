#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

struct libdeflate_compressor;

// TIFF's Deflate compression, for one block at a time.

namespace quintet::raster::gdal {

using Bytes = std::vector<std::uint8_t>;

/// Each gives an ordinary zlib stream. The first two are ISA-L's, and about three times as fast as
/// the last, which is what GDAL does at level 1.
enum class DeflateMethod : std::uint8_t {
  runs,      ///< Finds only runs of equal bytes, which suits noisy floating-point cells.
  matches,   ///< Finds repeats anywhere in Deflate's window.
  thorough,  ///< libdeflate.
};

/// The bytes that each `DeflateMethod` makes of the same input.
using DeflatedSizes = std::array<std::uint64_t, 3>;

/// Compresses on one thread at a time.
class Deflater {
 public:
  /// About what one holds.
  static constexpr std::uint64_t kBytes = 600 << 10;

  void compress(std::span<const std::uint8_t> bytes, DeflateMethod method, Bytes& stream);

  /// Compresses by every method, and leaves the last one's result in `stream`.
  DeflatedSizes try_all(std::span<const std::uint8_t> bytes, Bytes& stream);

 private:
  struct Freer {
    void operator()(libdeflate_compressor* compressor) const;
  };

  Bytes isal_tables_;
  std::unique_ptr<libdeflate_compressor, Freer> compressor_;
};

/// Picks a fast method for as many of a file's blocks as cost little room. On some ground it
/// costs a tenth, so a sample of the blocks is compressed by every method.
class DeflateChoice {
 public:
  /// Block `n` is compressed as the trials up to block `n - kLag` suggest, so that this many can be
  /// under way at once and the file's bytes still do not depend on the threads.
  static constexpr std::size_t kLag = 32;

  DeflateChoice() { methods_.fill(DeflateMethod::thorough); }

  /// The period is a prime, so that trials seldom keep to one column of blocks.
  static bool is_trial(std::uint64_t block) { return block % 37 == 0; }

  [[nodiscard]] DeflateMethod method_for(std::uint64_t block) const {
    return methods_[block % kLag];
  }

  /// Call it for each block in order, with zeros for one that was no trial.
  void record(std::uint64_t block, const DeflatedSizes& sizes);

 private:
  DeflatedSizes totals_{};
  double fast_turns_ = 0;  ///< Earned and not yet taken.
  std::array<DeflateMethod, kLag> methods_{};
};

}  // namespace quintet::raster::gdal
