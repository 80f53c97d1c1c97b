#include "terrain/command/swim_end.hpp"

#include <algorithm>

#include "terrain/engine/geometry.hpp"

namespace quintet::cli {
namespace {

std::optional<terrain::Cell> marked_cell_with_data(const Grid& grid, const terrain::MarkCells& mark,
                                                   const Control& control) {
  std::vector<std::uint8_t> marks;
  for (const terrain::Window& piece : terrain::cut({{}, grid.shape()}, {256, 1024})) {
    marks.resize(piece.shape.cells());
    mark(piece, marks.data());
    if (std::ranges::count(marks, 0) == std::ssize(marks)) continue;
    const Cells cells = grid.read(piece, control);
    const terrain::GridView view = cells.view();
    for (std::size_t i = 0; i < marks.size(); ++i) {
      const terrain::Cell cell{i / piece.shape.columns, i % piece.shape.columns};
      if (marks[i] != 0 && view.at(cell)) return raster::within(piece, {cell, {}}).origin;
    }
  }
  return std::nullopt;
}

}  // namespace

SwimEnd::SwimEnd(const Grid& grid, const notation::GivenSource& given, std::string_view option,
                 terrain::Neighbors neighbors, const MemoryBound& memory, const Control& control)
    : sources_(grid, {&given, 1}, option, neighbors, memory, control) {
  if (is_point()) {
    cell_ = sources_.plain().cells.front();
    return;
  }
  marks_ = sources_.marks(memory, control);
  const std::optional<terrain::Cell> cell = marked_cell_with_data(grid, marks_, control);
  if (!cell) throw InputError(study::nothing_flooded(option));
  cell_ = *cell;
}

terrain::MarkCells SwimEnd::marks() const {
  if (marks_) return marks_;
  return [cell = cell_](const terrain::Window& window, std::uint8_t* bytes) {
    std::fill_n(bytes, window.shape.cells(), 0);
    if (!contains(window, cell)) return;
    bytes[(cell.row - window.origin.row) * window.shape.columns + cell.column -
          window.origin.column] = 1;
  };
}

}  // namespace quintet::cli
