#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/command/solver.hpp"
#include "terrain/command/sources.hpp"
#include "terrain/gis/outlines.hpp"
#include "terrain/gis/output_set.hpp"
#include "terrain/study/stage_table.hpp"

namespace quintet::cli {

/// What flood's --level, --levels, --table and --outline ask for.
struct LevelOptions {
  /// Throws: InputError, LimitError.
  explicit LevelOptions(const Arguments& arguments);

  [[nodiscard]] bool wants_rows() const { return table || outline; }

  std::optional<raster::Number> level;  ///< OUT holds the depths at this one.
  std::vector<raster::Number> levels;   ///< Those of either option, from the lowest up.
  std::optional<std::string> table;
  std::optional<std::string> outline;
};

/// Sums a flood at its levels, a window at a time, and writes the table and the outlines.
class FloodTables {
 public:
  /// Begins its files in `files`, and takes the room that it needs from `memory`. All arguments
  /// but that must outlive it.
  /// Throws: InputError if a path is refused, or the cells cannot be measured. IoError, LimitError.
  FloodTables(const Grid& grid, const PlacedSources& sources, const LevelOptions& options,
              raster::OutputSet& files, MemoryBound& memory, const Request& request);

  void add(const terrain::Window& window, const terrain::GridView& heights,
           const terrain::GridView& levels);

  [[nodiscard]] const study::StageTable& stages() const { return stages_.value(); }

  /// Gives the warnings, writes the rows, and adds them to `report` as far as it shows them.
  void finish(Report& report);

 private:
  void write_outlines(const study::Table& table);

  const Grid& grid_;
  const PlacedSources& sources_;
  const LevelOptions& options_;
  const Request& request_;
  std::optional<study::GroundSizes> ground_;  ///< Nothing if no size is shown.
  std::optional<study::StageTable> stages_;
  raster::VectorOutput* table_file_ = nullptr;
  raster::VectorOutput* outline_file_ = nullptr;
  std::optional<raster::Outlines> outlines_;
  std::vector<std::uint8_t> sea_;
  std::vector<std::uint32_t> numbers_;
};

}  // namespace quintet::cli
