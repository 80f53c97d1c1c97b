#include "terrain/picture/map.hpp"

#include "terrain/picture/drawing_file.hpp"
#include "terrain/picture/map_page.hpp"
#include "terrain/picture/map_sheet.hpp"

namespace quintet::picture {

std::uint64_t bytes_to_draw(terrain::Shape shape, Format format) {
  constexpr std::uint64_t kLineBytes = 8 << 20;
  constexpr std::uint64_t kCairoBytes = 12 << 20;
  constexpr std::uint64_t kSheetBytes = 28 << 20;
  const std::uint64_t blocks = notation::Sampling(shape, format == Format::html).shape().cells();
  if (format == Format::html) return kLineBytes + 96 * blocks;
  return kLineBytes + kCairoBytes + 52 * blocks + (format == Format::png ? kSheetBytes : 0);
}

std::string draw_map(const notation::WaterScene& scene, const Request& request,
                     const std::filesystem::path& modules) {
  const MapFrame frame(scene.overview);
  const Relief relief(scene, frame);
  const Linework linework(relief, frame);
  const MapKey key(relief, linework);
  const MapParts parts{map_heading(scene, frame, linework).under(request.title), frame, relief,
                       linework, key};
  if (request.is_page()) return map_page(parts);
  return (request.format == Format::png ? png_of : svg_of)(map_sheet(parts), modules);
}

}  // namespace quintet::picture
