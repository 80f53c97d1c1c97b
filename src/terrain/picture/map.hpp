#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "common/picture/request.hpp"
#include "terrain/text/scene.hpp"

namespace quintet::picture {

/// The most memory that a scene of such a grid and its picture take.
std::uint64_t bytes_to_draw(terrain::Shape shape, Format format);

/// The bytes of a map, or of its page. `modules` is the folder of the Cairo module.
/// Requires: for a page, a scene whose site `is_for_page`.
std::string draw_map(const notation::WaterScene& scene, const Request& request,
                     const std::filesystem::path& modules);

}  // namespace quintet::picture
