#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "quintet/terrain/grid.hpp"
#include "terrain/study/levels.hpp"

namespace quintet::notation {

/// Totals of the water on a grid of any size, and a sample of its cells that is small enough to
/// show. It is given the grid a window at a time.
class Overview {
 public:
  /// One sampled cell, in real units.
  struct Sample {
    double ground = NAN;  ///< NaN for no data.
    double level = NAN;   ///< NaN where it stays dry.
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
  };

  /// `water_level` is on the scale of the stored cells. Cells reached above it count as dry.
  Overview(terrain::Shape shape, Units units, std::optional<long double> water_level);

  /// `levels` are what `flood` or `fill` give for the window.
  void add(const terrain::Window& window, const terrain::GridView& heights,
           const terrain::GridView& levels);

  [[nodiscard]] terrain::Shape shape() const { return shape_; }
  [[nodiscard]] Units units() const { return units_; }
  /// In real units.
  [[nodiscard]] std::optional<double> water_level() const;
  [[nodiscard]] const Totals& totals() const { return totals_; }

  /// The sample holds every `step()`-th cell of every `step()`-th row.
  [[nodiscard]] std::uint64_t step() const { return step_; }
  [[nodiscard]] terrain::Shape sample_shape() const { return sample_shape_; }
  [[nodiscard]] const std::vector<Sample>& samples() const { return samples_; }
  /// One for each cell, if the grid is small enough to show its numbers; else none.
  [[nodiscard]] const std::vector<Label>& labels() const { return labels_; }

 private:
  void add_cell(terrain::Cell cell, const terrain::Height& ground,
                const std::optional<terrain::Height>& level);
  [[nodiscard]] double real(long double stored) const;

  terrain::Shape shape_;
  Units units_;
  std::optional<long double> water_level_;
  std::uint64_t step_;
  terrain::Shape sample_shape_;
  std::vector<Sample> samples_;
  std::vector<Label> labels_;
  Totals totals_;
};

/// The shape of the sample that an `Overview` takes of such a grid.
terrain::Shape sample_shape_of(terrain::Shape shape);

/// Whether such a grid is small enough to be shown with its numbers.
bool is_shown_with_numbers(terrain::Shape shape);

/// `height` as a number that holds any cell exactly.
long double widened(const terrain::Height& height);

}  // namespace quintet::notation
