#pragma once

// Checks the tables and shapes of a saved `drain` or `hollows` result against what plain code
// gives.

#include <string>
#include <vector>

#include "check/terrain/drainage.hpp"
#include "common/command/claim.hpp"
#include "terrain/command/grid.hpp"
#include "terrain/study/ground.hpp"

namespace quintet::cli {

/// Sums of real numbers depend a little on the order in which they are added.
inline constexpr long double kDrainSumTolerance = 1e-9;

/// A table that a result printed, or else the file at `path`.
struct SavedDrainTable {
  const Claim& result;
  std::string path;
  const Grid& grid;
  const Control& control;
};

/// `orders` and `areas` are for every cell. Throws: check::Fault.
void check_stream_table(const SavedDrainTable& saved, const std::vector<check::PlainLink>& links,
                        const std::vector<long double>& orders,
                        const std::vector<long double>& areas, check::Verdict& verdict);

/// `labels` are for every cell, and run up to `count`. Throws: check::Fault.
void check_watershed_table(const SavedDrainTable& saved, const std::vector<long double>& labels,
                           std::size_t count, const study::GroundSizes& ground,
                           check::Verdict& verdict);

/// Compares the file with the result's own `table`, which has been checked. Throws: check::Fault.
void check_hollow_table(const SavedDrainTable& saved, const std::vector<long double>& labels,
                        check::Verdict& verdict);

}  // namespace quintet::cli
