#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/command/solver.hpp"
#include "terrain/command/drain_options.hpp"
#include "terrain/engine/drainage/parts.hpp"
#include "terrain/gis/output_set.hpp"

namespace quintet::cli {

/// The files of one run of `drain`, each known by its role: "directions", or a key of
/// `DrainOptions::files`. They appear all or not at all.
class DrainFiles {
 public:
  /// Begins every file. `grid`, `options` and `request` must outlive this.
  /// Throws: InputError if a path is refused. IoError, LimitError.
  DrainFiles(const Grid& grid, const DrainOptions& options, std::optional<std::string> out,
             std::vector<std::filesystem::path> inputs, const MemoryBound& memory,
             const Request& request);

  [[nodiscard]] bool empty() const { return rasters_.empty() && tables_.empty(); }
  [[nodiscard]] bool has_raster(std::string_view role) const { return rasters_.contains(role); }
  [[nodiscard]] bool has_table(std::string_view role) const { return tables_.contains(role); }
  [[nodiscard]] bool wants_shapes(std::string_view role) const {
    return has_table(role) && tables_.at(role).output->wants_geometry();
  }

  /// The bound that leaves room for writing them all.
  [[nodiscard]] const MemoryBound& memory() const { return memory_; }

  /// The time that writing has taken, which is no part of solving.
  [[nodiscard]] double seconds_writing() const { return seconds_writing_; }

  /// Returns what writes windows to a raster, in its own cell type.
  template <class Value>
  terrain::TakeWindow<Value> writer(std::string_view role);

  void write(std::string_view role, const study::Feature& feature);

  /// Gives the files their names, and puts those in the report, with any table that is printed.
  void commit(Report& report);

 private:
  struct RasterFile {
    raster::Layout layout;
    raster::Output* output;
  };

  struct TableFile {
    std::vector<study::Column> columns;
    raster::VectorOutput* output;
  };

  void add_product(std::string_view role, const std::string& path);
  void add_raster(std::string_view role, const std::string& path, terrain::CellType type,
                  raster::Number nodata);
  void add_table(std::string_view role, const std::string& path, const raster::Schema& schema);

  const Grid& grid_;
  const DrainOptions& options_;
  const Request& request_;
  std::optional<std::string> out_;
  MemoryBound memory_;
  raster::OutputSet set_;
  std::map<std::string_view, RasterFile> rasters_;
  std::map<std::string_view, TableFile> tables_;
  raster::VectorOutput* printed_ = nullptr;
  std::vector<Json> printed_rows_;
  double seconds_writing_ = 0;
};

}  // namespace quintet::cli
