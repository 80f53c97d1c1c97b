#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "terrain/picture/drawing.hpp"
#include "terrain/picture/features.hpp"
#include "terrain/picture/map_frame.hpp"
#include "terrain/text/scene.hpp"

namespace quintet::picture {

/// Colours for a range of values. Their lightness runs one way, so no hue needs telling apart.
struct Ramp {
  std::vector<Rgb> colors;
  notation::Range range{};

  [[nodiscard]] Rgb at_share(double share) const;
  [[nodiscard]] Rgb at(double value) const {
    return at_share((value - range.low) / (range.high - range.low));
  }
};

/// What a block of the sample shows. The page's script has these in the same order.
enum class Cover : std::uint8_t {
  ground,
  no_data,
  water,
  sea,
  source,
  wall,
  cut,
  kept_dry,  ///< It lies below the water level, but no water reaches it.
  start_lake,
  end_lake,
  joined,  ///< Water first reaches it at the level that joins the lakes.
};

/// The colours and names of the covers, in order. Ground and water take theirs from ramps.
struct CoverStyle {
  Rgb color;
  const char* name;
};
inline constexpr std::array<CoverStyle, 11> kCoverStyles{{{0xe9e5da, "ground"},
                                                          {0xf1f2f4, "no data"},
                                                          {0x2a7fd0, "water"},
                                                          {0xa9bfc7, "sea"},
                                                          {0x00875f, "source"},
                                                          {0x8c1010, "wall"},
                                                          {0xc2359b, "cut"},
                                                          {0xf3bf5a, "low, but kept dry"},
                                                          {0x3f88d8, "the start's lake"},
                                                          {0x66cdd2, "the end's lake"},
                                                          {0xd3c6f2, "wet only at that level"}}};

inline constexpr std::array<Rgb, kShownBasins> kRegionTints{0xf0a93c, 0x5fb88f, 0xd98cb8, 0xe8dc5a,
                                                            0x9c8cdc, 0xe5805f, 0x9fc95c, 0x6cc5cf};
inline constexpr double kRegionTintShare = 0.45;

/// The most white or ink that shading mixes in. Water gets little, so that it matches the key.
inline constexpr double kGroundShading = 0.5;
inline constexpr double kWaterShading = 0.16;

/// A scene's sample as shaded ground and water, with an element for each block.
struct Relief {
  Relief(const notation::WaterScene& scene, const MapFrame& frame);

  /// A pixel for each block.
  [[nodiscard]] Bitmap bitmap() const;
  [[nodiscard]] bool shows(Cover cover) const;
  /// The colour of arrival levels up to `class_tops[index]`.
  [[nodiscard]] Rgb class_color(std::size_t index) const;

  const notation::WaterScene& scene;
  std::vector<Cover> covers;
  std::vector<std::int8_t> light;  ///< From -127, in shadow, to 127, facing the north-west.
  Features features;

  Ramp ground{{0xf4f1e6, 0xd6cdb4, 0xa0937a}};
  Ramp depth{{0x8fd0fa, 0x2a7fd0, 0x0a2a6e}};
  std::vector<double> class_tops;
  /// Whether the sea is taken to be what level 0 covers, since no source marks one.
  bool sea_is_below_zero = false;

 private:
  [[nodiscard]] Cover cover_of(std::size_t block) const;
  [[nodiscard]] double depth_of(std::size_t block) const;
  [[nodiscard]] Rgb unshaded(std::size_t block) const;
  void widen_thin_marks(const MapFrame& frame);
  void choose_classes();
};

}  // namespace quintet::picture
