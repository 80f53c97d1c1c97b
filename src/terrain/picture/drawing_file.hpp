#pragma once

#include <filesystem>
#include <string>

#include "terrain/picture/drawing.hpp"

namespace quintet::picture {

// Each returns a file's bytes. `modules` is the folder of the Cairo module.

/// It loads Cairo only for an image too large to draw cell by cell.
std::string svg_of(const Drawing& drawing, const std::filesystem::path& modules);
std::string png_of(const Drawing& drawing, const std::filesystem::path& modules);

}  // namespace quintet::picture
