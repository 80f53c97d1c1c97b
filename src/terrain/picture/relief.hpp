#pragma once

#include <cmath>

#include "terrain/picture/canvas.hpp"
#include "terrain/text/overview.hpp"

namespace quintet::picture {

/// Colours for a range of values, from light to dark, so that no hue needs telling apart.
struct Ramp {
  Rgb light;
  Rgb dark;
  double low = INFINITY;
  double high = -INFINITY;

  [[nodiscard]] bool is_used() const { return low <= high; }
  void include(double value);
  [[nodiscard]] Rgb at(double value) const {
    return light.toward(dark, (value - low) / (high - low));
  }
};

/// A scene's sample as shaded relief under water, a pixel for each spot.
struct Relief {
  explicit Relief(const notation::WaterScene& scene);

  Bitmap image;
  Ramp ground{Rgb::of("#f6f0df"), Rgb::of("#a58a5f")};
  Ramp water{Rgb::of("#b5dcf5"), Rgb::of("#0b4f8a")};
  /// Without one water line, a flood shows when each cell is reached instead of how deep it lies.
  bool water_shows_levels;
  bool has_no_data = false;

  static Rgb no_data_color() { return Rgb::of("#c9ccd1"); }
};

}  // namespace quintet::picture
