#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "terrain/command/drain_options.hpp"
#include "terrain/command/gauges.hpp"
#include "terrain/command/sources.hpp"
#include "terrain/study/ground.hpp"

namespace quintet::cli {

/// All that one run of `drain` reads.
struct DrainInputs {
  /// Throws: InputError, IoError, LimitError.
  DrainInputs(const Operands& operands, const DrainOptions& options, const Control& control);
  DrainInputs(const DrainInputs&) = delete;
  DrainInputs& operator=(const DrainInputs&) = delete;

  [[nodiscard]] std::vector<std::filesystem::path> files() const;
  [[nodiscard]] double seconds_reading() const;

  /// The JSON result's `input`.
  [[nodiscard]] Json::Members record(const DrainOptions& options) const;

  Grid grid;
  study::GroundSizes ground;
  std::optional<Grid> weights;
  PlacedSources sinks;
  PlacedGauges gauges;
};

}  // namespace quintet::cli
