#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "terrain/command/grid.hpp"
#include "terrain/gis/output.hpp"

namespace quintet::cli {

/// Shares `--memory` out between what the process holds already, GDAL and the engine.
class MemoryBound {
 public:
  /// With no limit, a run may take half of what the machine or container has free.
  explicit MemoryBound(std::optional<std::uint64_t> limit) : limit_(limit) {}
  MemoryBound() = default;

  /// This bound, with `bytes` kept free for drawing a picture at the end.
  [[nodiscard]] MemoryBound leaving_for_picture(std::uint64_t bytes) const;

  /// This bound, with `bytes` kept for what grows beside the engine as it runs.
  [[nodiscard]] MemoryBound leaving(std::uint64_t bytes) const {
    MemoryBound bound = *this;
    bound.outputs_.while_writing += bytes;
    return bound;
  }

  /// The bytes that an output may spend on being quick.
  [[nodiscard]] std::uint64_t spare() const { return room() / 8; }

  /// This bound, with room kept for writing `output`. Call it for each output of a run.
  /// Throws: LimitError if there is none.
  [[nodiscard]] MemoryBound leaving_for(const raster::Output& output) const;

  /// Throws: LimitError if `bytes` more would pass the limit, or what is free. `task` is what for.
  void require_room(std::uint64_t bytes, std::string_view task) const;

  /// Sizes GDAL's cache for a raster that was just opened, before any cell of it is read.
  /// Throws: LimitError if not even its blocks fit.
  void prepare(const Grid& grid) const;

  /// The bytes that the engine may allocate for `grid`. Ask once all else is loaded.
  /// Throws: LimitError if there are none.
  [[nodiscard]] std::uint64_t engine_share(const Grid& grid, bool writes_raster) const;

  /// Gives GDAL what the engine has left behind, for copying a result into another format.
  void release_to_gdal() const;

  /// Runs `solve` with the engine's share, and says of a LimitError how it bears on `--memory`.
  template <class Solve>
  auto run(const Grid& grid, bool writes_raster, const Solve& solve) const {
    const std::uint64_t share = engine_share(grid, writes_raster);
    try {
      return solve(share);
    } catch (const LimitError& error) {
      throw_too_small(error, share);
    }
  }

 private:
  [[nodiscard]] std::uint64_t room() const;
  [[noreturn]] void throw_too_small(const LimitError& error, std::uint64_t share) const;

  std::optional<std::uint64_t> limit_;
  std::uint64_t picture_bytes_ = 0;
  raster::WritingCost outputs_;
};

}  // namespace quintet::cli
