#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "quintet/terrain/grid.hpp"
#include "terrain/text/round_stages.hpp"
#include "terrain/text/sampling.hpp"
#include "terrain/text/site.hpp"

namespace quintet::notation {

/// The least and the greatest of some finite numbers.
struct Range {
  double low = INFINITY;
  double high = -INFINITY;

  [[nodiscard]] bool is_empty() const { return low > high; }
  void include(double value) {
    if (!std::isfinite(value)) return;
    low = std::min(low, value);
    high = std::max(high, value);
  }
};

/// Totals of the water on a grid of any size, and a sample of its cells that is small enough to
/// show. It is given the grid a window at a time.
class Overview {
 public:
  /// One sampled cell, in real units.
  struct Sample {
    double ground = NAN;      ///< NaN for no data.
    double level = NAN;       ///< NaN where it stays dry.
    float arrival = NAN;      ///< The level that reaches it, even if the water stands lower.
    float far_arrival = NAN;  ///< The same for the far lake, within that lake alone.
    [[nodiscard]] bool is_wet() const { return !std::isnan(level); }
  };

  /// A cell's numbers as they are printed; empty for no data, and for a dry cell's level.
  struct Label {
    std::string ground;
    std::string level;
    bool reached_below = false;  ///< Whether it counts in `Totals::reached_below`.
    [[nodiscard]] bool is_wet() const { return !level.empty(); }
    [[nodiscard]] bool is_raised() const { return is_wet() && level != ground; }
  };

  struct Totals {
    std::uint64_t with_data = 0;
    std::uint64_t wet = 0;            ///< Reached, at or below the water level if there is one.
    std::uint64_t reached_below = 0;  ///< Reached while the water is still below its level.
    std::uint64_t raised = 0;         ///< Wet cells whose level is above their own height.
    std::uint64_t cut_off = 0;        ///< Dry cells that lie at or below the water level.
    double depth_sum = 0;
    double deepest = 0;
    terrain::Cell deepest_cell{};
    double area = 0;          ///< Of the wet cells.
    double covered_area = 0;  ///< Of those among them whose water has some depth.
    double volume = 0;        ///< In units of area times those of height.
    Range ground{};
    Range levels{};  ///< Those of the wet cells.
  };

  /// `water_level` is on the scale of the stored cells. Cells reached above it count as dry.
  explicit Overview(Site site, std::optional<long double> water_level = std::nullopt);

  /// For a page, sums the water at `levels` and at many round ones too. Call it before `add`.
  void sum_stages(const std::vector<double>& levels);

  /// `levels` are what `flood` or `fill` give for the window.
  void add(const terrain::Window& window, const terrain::GridView& heights,
           const terrain::GridView& levels);

  /// In place of `add`, for a map with no water.
  void add_ground(const terrain::Window& window, const terrain::GridView& heights);

  /// In place of `add`. `depths` are in real units, and 0 or no data where the ground is dry.
  void add_depths(const terrain::Window& window, const terrain::GridView& heights,
                  const terrain::GridView& depths);

  /// Besides `add`. `levels` are those of a second flood, whose lake meets the first one at the
  /// water level.
  void add_far_lake(const terrain::Window& window, const terrain::GridView& heights,
                    const terrain::GridView& levels);

  [[nodiscard]] const Site& site() const { return site_; }
  [[nodiscard]] terrain::Shape shape() const { return site_.shape(); }
  [[nodiscard]] Units units() const { return site_.units; }
  /// In real units.
  [[nodiscard]] std::optional<double> water_level() const;
  [[nodiscard]] const Totals& totals() const { return totals_; }

  /// These need `sum_stages`.
  [[nodiscard]] const RoundStages& stages() const { return stages_.value(); }
  [[nodiscard]] const RoundStages& far_stages() const { return far_stages_.value(); }

  [[nodiscard]] const Sampling& sampling() const { return sampling_; }
  /// One for each block of the sampling.
  [[nodiscard]] const std::vector<Sample>& samples() const { return samples_; }
  /// One for each cell, if the grid is small enough to show its numbers; else none.
  [[nodiscard]] const std::vector<Label>& labels() const { return labels_; }

 private:
  void add_cell(terrain::Cell cell, long double floor, long double reached);
  void count_water(terrain::Cell cell, double depth);
  [[nodiscard]] bool is_under_water(long double stored) const;
  [[nodiscard]] double real(long double stored) const;
  [[nodiscard]] double least_level_for(long double stored) const;

  Site site_;
  std::optional<long double> water_level_;
  Sampling sampling_;
  std::vector<Sample> samples_;
  std::vector<Label> labels_;
  Totals totals_;
  std::optional<RoundStages> stages_;
  std::optional<RoundStages> far_stages_;
};

/// The largest sample that an `Overview` takes of such a grid.
terrain::Shape sample_shape_of(terrain::Shape shape);

/// Whether such a grid is small enough to be shown with its numbers.
bool is_shown_with_numbers(terrain::Shape shape);

/// `height` as a number that holds any cell exactly.
long double widened(const terrain::Height& height);

}  // namespace quintet::notation
