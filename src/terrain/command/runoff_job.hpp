#pragma once

// What hollows and rain share: a grid, the rules by which water leaves it, and the run's files.

#include <optional>
#include <string>
#include <vector>

#include "common/command/solver.hpp"
#include "terrain/command/options.hpp"
#include "terrain/command/sources.hpp"
#include "terrain/command/surface.hpp"
#include "terrain/gis/output_set.hpp"
#include "terrain/study/standing_water.hpp"

namespace quintet::cli {

/// `own`, then the options that `RunoffOptions` reads.
std::vector<Option> with_runoff_options(std::vector<Option> own);

struct RunoffOptions {
  explicit RunoffOptions(const Arguments& arguments);

  GridOptions grid;
  terrain::Neighbors neighbors;
  std::string outlets;
  std::vector<notation::GivenSource> sinks;
  std::vector<std::string> creation_options;
};

struct RunoffJob {
  /// `options` and `request` must outlive it.
  RunoffJob(const RunoffOptions& options, const Operands& operands, const Request& request);

  /// Call it once, before any file is added. `more_inputs` must not be replaced either.
  raster::OutputSet& begin_files(const std::vector<std::filesystem::path>& more_inputs = {});

  /// Begins a raster like the grid, and sets memory aside for it.
  raster::Output& add_raster(const std::string& role, const std::string& path,
                             terrain::CellType type, raster::Number nodata,
                             const std::string& format);

  [[nodiscard]] terrain::RunoffRules rules(terrain::Sources given_sinks) const;

  /// Marks the sinks, walls and cuts on `scene`, and sets the explanation and the picture.
  void show(notation::WaterScene& scene, Report& report) const;

  /// Commits the files, and adds to the report what both commands say.
  void finish(Report& report);

  const RunoffOptions& options;
  const Request& request;
  SurfaceOperands given;
  Grid grid;
  MemoryBound memory;
  study::GroundSizes ground;
  PlacedSources sinks;
  std::optional<raster::OutputSet> files{};
};

}  // namespace quintet::cli
