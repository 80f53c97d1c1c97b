#pragma once

#include <cmath>

#include "terrain/picture/canvas.hpp"
#include "terrain/text/scene.hpp"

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

/// A scene's sample as shaded relief under water, with a pixel for each sampled cell.
struct Relief {
  explicit Relief(const notation::WaterScene& scene);

  Bitmap image;
  Ramp ground{Rgb::of("#f6f0df"), Rgb::of("#a58a5f")};
  Ramp water{Rgb::of("#b5dcf5"), Rgb::of("#0b4f8a")};
  bool has_no_data = false;

  static Rgb no_data_color() { return Rgb::of("#c9ccd1"); }
};

}  // namespace quintet::picture
