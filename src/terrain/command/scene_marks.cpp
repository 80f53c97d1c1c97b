#include "terrain/command/scene_marks.hpp"

namespace quintet::cli {

void mark_sources(const Grid& grid, const PlacedSources& sources, notation::WaterScene& scene) {
  scene.add_sources(sources.plain());
  if (!sources.has_marks()) return;
  std::vector<std::uint8_t> cells;
  raster::for_each_piece(grid.shape(), [&](const terrain::Window& piece) {
    cells.resize(piece.shape.cells());
    sources.read_sea(piece, cells.data());
    sources.mark_seas_of_no_data(piece, cells.data());
    scene.overlay.add_marks(piece, notation::Mark::sea, cells);
    std::ranges::fill(cells, 0);
    sources.mark_lines_and_points(piece, cells.data());
    scene.overlay.add_marks(piece, notation::Mark::source, cells);
  });
}

void mark_earthworks(const Grid& grid, notation::WaterScene& scene) {
  const terrain::Earthworks* const works = grid.earthworks();
  if (works == nullptr) return;
  scene.overlay.add_marks(works->walls(), notation::Mark::wall);
  scene.overlay.add_marks(works->cuts(), notation::Mark::cut);
}

}  // namespace quintet::cli
