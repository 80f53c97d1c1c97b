#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "terrain/command/memory_bound.hpp"
#include "terrain/gis/output.hpp"

namespace quintet::cli {

/// Rasters that lie where one grid does, are each written in one piece, and appear all or not at
/// all.
class RasterSet {
 public:
  /// `options` apply to every raster. `grid` must outlive this.
  RasterSet(const Grid& grid, raster::OutputOptions options, const MemoryBound& memory,
            const Control& control);

  /// Begins the raster that the other functions know as `role`.
  /// Throws: InputError if the path is refused or already in the set. IoError, LimitError.
  void add(std::string_view role, const std::string& path, terrain::CellType type,
           raster::Number nodata);

  [[nodiscard]] bool empty() const { return outputs_.empty(); }
  [[nodiscard]] bool has(std::string_view role) const { return outputs_.contains(role); }

  /// The bound that leaves room for writing them all.
  [[nodiscard]] const MemoryBound& memory() const { return memory_; }

  /// The time that `write` has taken, which is no part of solving.
  [[nodiscard]] double seconds_writing() const { return seconds_writing_; }

  /// Writes all cells of a raster, converted to its type.
  template <class Value>
  void write(std::string_view role, const std::vector<Value>& cells);

  void commit();

 private:
  struct Member {
    std::filesystem::path path;
    raster::Layout layout;
    std::unique_ptr<raster::Output> output;
  };

  const Grid& grid_;
  raster::OutputOptions options_;
  MemoryBound memory_;
  const Control& control_;
  std::map<std::string_view, Member> outputs_;
  double seconds_writing_ = 0;
};

}  // namespace quintet::cli
