#include "files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "check/terrain/landscapes.hpp"
#include "support/process.hpp"
#include "terrain/gis/output.hpp"

namespace quintet::bench {

fs::path terrain_file(std::uint64_t side, bool deflate) {
  constexpr std::uint64_t kPattern = 2000;
  fs::path path = scratch_path(fmt::format("terrain-{}-{}.tif", side, deflate ? "z" : "raw"));
  if (fs::exists(path)) return path;
  const auto pattern = check::fractal_terrain(kPattern, kPattern, 1).heights;
  const auto mirrored = [](std::uint64_t at) {
    return std::min(at % (2 * kPattern), 2 * kPattern - 1 - at % (2 * kPattern));
  };
  const raster::Layout layout{.shape = {side, side}, .type = raster::CellType::float32};
  raster::OutputOptions options;
  if (!deflate) options.creation_options = {"COMPRESS=NONE"};
  raster::Output output(path, layout, options, {});
  std::vector<float> cells;
  raster::for_each_piece(layout.shape, [&](const raster::Window& piece) {
    cells.clear();
    for (std::uint64_t row = 0; row < piece.shape.rows; ++row) {
      const float* const heights = &pattern[mirrored(piece.origin.row + row) * kPattern];
      for (std::uint64_t column = 0; column < piece.shape.columns; ++column) {
        cells.push_back(heights[mirrored(piece.origin.column + column)]);
      }
    }
    output.write(piece, {cells.data(), piece.shape});
  });
  output.commit();
  return path;
}

bool have_same_cells(const fs::path& one, const fs::path& other) {
  raster::limit_block_cache(8 * kMebibyte);
  const auto first = raster::open(one, {}, {});
  const auto second = raster::open(other, {}, {});
  bool same = first->layout().shape == second->layout().shape;
  raster::for_each_piece(first->layout().shape, [&](const raster::Window& piece) {
    std::vector<std::uint32_t> first_bits(piece.shape.cells());
    std::vector<std::uint32_t> second_bits(piece.shape.cells());
    first->read(piece, first_bits.data());
    second->read(piece, second_bits.data());
    same = same && first_bits == second_bits;
  });
  return same;
}

}  // namespace quintet::bench
