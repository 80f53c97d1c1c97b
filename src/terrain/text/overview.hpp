#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "quintet/terrain.hpp"
#include "terrain/study/levels.hpp"

namespace quintet::notation {

/// Water on a grid of any size, boiled down to totals and to a sample that can be shown. It is
/// given the grid a window at a time.
class Overview {
 public:
  /// One sampled cell, in real units.
  struct Spot {
    double ground = NAN;  ///< NaN for no data.
    double level = NAN;   ///< NaN where it stays dry.
  };

  /// A cell's numbers as they are printed; empty for no data, and for a dry cell's level.
  struct Label {
    std::string ground;
    std::string level;
  };

  struct Totals {
    std::uint64_t with_data = 0;
    std::uint64_t wet = 0;         ///< Reached, at or below the water line if there is one.
    std::uint64_t below_line = 0;  ///< Reached before the water stands at the line.
    std::uint64_t held_back = 0;   ///< Wet cells whose level is above their own height.
    std::uint64_t sheltered = 0;   ///< Dry cells that lie at or below the line.
    double depth_sum = 0;
    double deepest = 0;
    terrain::Cell deepest_cell{};
  };

  /// `line` is a water level on the scale of the stored cells. Cells reached later count as dry.
  Overview(terrain::Shape shape, Units units, std::optional<long double> line);

  /// `levels` are what `flood` or `fill` give for the window.
  void add(const terrain::Window& window, const terrain::GridView& heights,
           const terrain::GridView& levels);

  [[nodiscard]] terrain::Shape shape() const { return shape_; }
  [[nodiscard]] Units units() const { return units_; }
  /// In real units.
  [[nodiscard]] std::optional<double> line() const;
  [[nodiscard]] const Totals& totals() const { return totals_; }

  /// The sample holds every `step()`-th cell of every `step()`-th row.
  [[nodiscard]] std::uint64_t step() const { return step_; }
  [[nodiscard]] terrain::Shape sample_shape() const { return sample_; }
  [[nodiscard]] const std::vector<Spot>& spots() const { return spots_; }
  /// One for each cell, if the grid is small enough to show its numbers; else none.
  [[nodiscard]] const std::vector<Label>& labels() const { return labels_; }

 private:
  void add_cell(terrain::Cell cell, const terrain::Height& ground,
                const std::optional<terrain::Height>& level);
  [[nodiscard]] double real(long double stored) const;

  terrain::Shape shape_;
  Units units_;
  std::optional<long double> line_;
  std::uint64_t step_;
  terrain::Shape sample_;
  std::vector<Spot> spots_;
  std::vector<Label> labels_;
  Totals totals_;
};

/// The result of swim, flood or fill, as it is explained and drawn.
struct WaterScene {
  enum class Kind { swim, flood, fill };

  Kind kind;
  Overview overview;
  std::string level{};                  ///< The water line as it is printed, if there is one.
  std::vector<terrain::Cell> points{};  ///< The two ends, or the sources that are points.
  std::optional<terrain::Crossing> crossing{};
};

/// The shape of the sample that an `Overview` takes of such a grid.
terrain::Shape sample_shape_of(terrain::Shape shape);

/// Whether such a grid is small enough to be shown with its numbers.
bool is_shown_with_numbers(terrain::Shape shape);

/// `height` with no loss.
long double widened(const terrain::Height& height);

}  // namespace quintet::notation
