#pragma once

// What a question about drainage needs around the engine: other tools' codes, areas and streams.

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "quintet/terrain/drain.hpp"
#include "terrain/study/ground.hpp"
#include "terrain/study/levels.hpp"

namespace quintet::study {

enum class FlowCodes { esri, taudem, whitebox };

/// The names stand in the order of `FlowCodes`, and the first is the default.
inline constexpr std::array<std::string_view, 3> kFlowCodeNames = {"esri", "taudem", "whitebox"};

inline constexpr std::string_view kDefaultThreshold = "1km2";

/// Turns a grid of directions in `codes` into the engine's.
/// Throws: InputError, with the cell, for a value that is no code.
std::vector<std::uint8_t> read_directions(const terrain::GridView& grid, FlowCodes codes);

/// Turns the engine's directions into `codes`.
std::vector<std::uint8_t> write_directions(std::vector<std::uint8_t> directions, FlowCodes codes);

/// A grid's values in real units, with 0 where it has no data.
std::vector<double> read_weights(const terrain::GridView& grid, notation::Units units);

/// Flow directions on measured ground. Accumulations are worked out when they are first needed.
/// Each function throws InputError if the directions hold a loop.
class Drainage {
 public:
  /// All three must outlive this.
  Drainage(terrain::FlowView flow, const GroundSizes& ground, const Control& control)
      : flow_(flow), ground_(ground), control_(control) {}

  [[nodiscard]] const terrain::FlowView& flow() const { return flow_; }

  /// How many cells drain through each cell.
  const std::vector<std::uint64_t>& counts();

  /// The area that drains through the cell with this index.
  double area_at(std::size_t cell);

  /// Flags the cells that drain at least `threshold`, and warns if there are none.
  std::vector<std::uint8_t> streams(Extent threshold);

  terrain::Cell snap(terrain::Cell gauge, Extent radius);

 private:
  terrain::FlowView flow_;
  const GroundSizes& ground_;
  const Control& control_;
  std::vector<std::uint64_t> counts_;
  std::vector<double> areas_;  ///< This stays empty where all cells have one area.
};

}  // namespace quintet::study
