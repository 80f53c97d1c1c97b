#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "common/command/solver.hpp"
#include "quintet/terrain/stream.hpp"
#include "terrain/command/depths.hpp"
#include "terrain/command/grid.hpp"
#include "terrain/command/memory_bound.hpp"
#include "terrain/command/sources.hpp"
#include "terrain/gis/output_set.hpp"
#include "terrain/text/scene.hpp"

// What flood and fill share: from GRID [OUT] to a printed or written grid.

namespace quintet::cli {

/// The largest grid that is printed.
inline constexpr std::uint64_t kMaxPrintedCells = 10'000;

/// Throws: InputError, which asks for an OUT, if `grid` has more cells than that.
void require_printable(const Grid& grid);

struct SurfaceOperands {
  Operands grid;
  std::optional<std::string> out;
};

SurfaceOperands split_surface_operands(const Operands& operands);

/// The files that a run on `grid` writes. None may replace one that it reads.
raster::OutputSet output_set_for(const Grid& grid, const PlacedSources& sources,
                                 const Request& request);

struct SurfaceTask {
  const Grid& grid;
  const PlacedSources& sources;
  raster::OutputSet& files;  ///< OUT is added to these, and the caller commits them.
  std::optional<std::string> out;
  std::vector<std::string> creation_options;
  MemoryBound memory;
  std::string format{};
  std::optional<Depths> depths{};  ///< Set to give depths in place of levels.
  bool prints = true;              ///< Whether the result is printed where there is no OUT.
  std::optional<notation::WaterScene> scene{};  ///< Set, still dry, to explain or draw the result.
  /// Runs the engine within so many bytes.
  std::function<terrain::Coverage(std::uint64_t, const terrain::GridWriter&)> solve{};
  /// Optional. Sees each window of the result, in time that counts as solving.
  terrain::GridWriter measure{};
  /// What to say if water reaches no cell at all.
  std::string_view nothing_reached{};
};

/// Fills in all of the report but the command's own part of `input`.
/// Throws: InputError if the grid is all no data, or too large to print. IoError, LimitError.
Report make_surface(SurfaceTask& task, const Request& request);

/// Makes OUT and the task's other files appear. Throws: IoError, InputError.
void commit_surface(SurfaceTask& task);

}  // namespace quintet::cli
