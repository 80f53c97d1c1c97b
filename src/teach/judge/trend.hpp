#pragma once

// The law of growth that fits a solution's timings.

#include <optional>
#include <span>

namespace quintet::cli::judge {

struct Timing {
  int n = 0;
  double seconds = 0;  ///< For one case.
  /// The case was stopped, so it needs more than `seconds`. Only the last timing can be.
  bool was_stopped = false;
};

/// The time is `overhead` + `factor` × n^`rate`, or `overhead` + `factor` × `rate`^n.
struct Trend {
  enum class Model { constant, polynomial, exponential };

  Model model = Model::constant;
  double overhead = 0;
  double factor = 0;
  double rate = 0;

  [[nodiscard]] double seconds_at(int n) const;
};

/// Nothing if there are too few timings to tell. Requires: n rises, and each time is above 0.
std::optional<Trend> fit_trend(std::span<const Timing> timings);

}  // namespace quintet::cli::judge
