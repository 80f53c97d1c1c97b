#pragma once

#include <filesystem>
#include <string>

#include "terrain/picture/drawing.hpp"

namespace quintet::picture {

/// What the Cairo module offers. Each function returns a PNG file, or nothing if memory ran out.
struct CairoModule {
  /// Raised with any change to this file or drawing.hpp, so that a stale module is refused.
  static constexpr int kVersion = 1;
  static constexpr const char* kEntryPoint = "quintet_cairo_module";
  /// The PNG's pixels in one of the drawing's, so that it prints well.
  static constexpr int kDensity = 2;

  int version = kVersion;
  std::string (*paint)(const Drawing&) = nullptr;
  std::string (*encode)(const Bitmap&) = nullptr;
};

/// Loads the module from `folder` on first use.
/// Throws: IoError, saying what is missing.
const CairoModule& cairo_module(const std::filesystem::path& folder);

}  // namespace quintet::picture
