#pragma once

// What the verifiers of hollows and rain share.

#include <string>
#include <vector>

#include "check/terrain/standing_water.hpp"
#include "terrain/command/saved_grid.hpp"
#include "terrain/study/ground.hpp"

namespace quintet::cli {

/// A sum may be off by this share, since it depends on the order of its terms.
inline constexpr long double kSumMargin = 1e-9;

/// A depth may be off by this share, since it may have been stored as float32.
inline constexpr long double kDepthMargin = 2e-7;

/// Whether `claimed` is a number within `margin` of `right`.
bool is_claimed(const Claim& claimed, long double right, long double margin);

/// The grid and the rules that a result records.
struct SavedRunoff {
  /// Both arguments must outlive it.
  /// Throws: check::Fault. IoError if a file is gone or has changed.
  SavedRunoff(const Claim& saved_result, const Control& given_control);

  /// The real height of one step of the stored cells.
  [[nodiscard]] long double scale() const;

  /// A file that the run wrote: in the run's folder, or else in the present one.
  [[nodiscard]] std::string path_of(const std::string& name) const;

  /// The cells of a grid that the result prints, or names the file of.
  [[nodiscard]] std::vector<long double> cells_of(const Claim& grid) const;

  [[nodiscard]] std::string cell_text(std::size_t cell) const;

  const Claim& result;
  const Claim& input;
  const Control& control;
  SavedGrid saved;
  study::GroundSizes ground;
  check::Catchment catchment;
};

}  // namespace quintet::cli
