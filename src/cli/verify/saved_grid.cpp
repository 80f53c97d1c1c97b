#include "cli/verify/saved_grid.hpp"

#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "cli/terrain/loading.hpp"
#include "core/memory.hpp"
#include "notation/terrain/overview.hpp"

namespace quintet::cli {
namespace {

constexpr std::uint64_t kCheckingBytesPerCell = 96;

Grid load_saved_grid(const Claim& record, const Control& control) {
  const auto file = saved_file(record.at("grid"));
  if (!file) {
    const notation::Text text(claimed_list(record.at("grid"), "the grid").dump());
    return {notation::read_grid(text), {}};
  }
  if (record.contains("companions")) {
    for (const Claim& companion : claimed_list(record["companions"], "companions"))
      saved_file(companion);
  }
  GridOptions options;
  if (record.contains("band")) {
    const std::int64_t band = claimed_integer(record["band"], "the band");
    if (!std::in_range<int>(band)) throw check::Fault("there is no such band");
    options.band = static_cast<int>(band);
  }
  Control quiet = control;
  quiet.on_warning = nullptr;  // They were given with the result.
  return load_grid_file(record.value("dataset", file->path), options, quiet);
}

}  // namespace

SavedGrid::SavedGrid(const Claim& record, const Control& control)
    : SavedGrid(load_saved_grid(record, control), control) {}

SavedGrid::SavedGrid(Grid grid, const Control& control)
    : grid_(std::move(grid)), plain_{grid_.shape().rows, grid_.shape().columns} {
  const terrain::Shape shape = grid_.shape();
  if (shape.cells() > available_memory() / kCheckingBytesPerCell) {
    throw LimitError(fmt::format("{} is too large to verify: the plain check takes {} bytes a cell",
                                 grid_.title(), kCheckingBytesPerCell));
  }
  const Cells cells = grid_.read({{}, shape}, control);
  const terrain::GridView view = cells.view();
  plain_.heights.reserve(shape.cells());
  for (std::uint64_t i = 0; i < shape.cells(); ++i) {
    const auto height = view.at({i / shape.columns, i % shape.columns});
    plain_.heights.push_back(height ? stored(notation::widened(*height)) : NAN);
  }
}

Claim SavedGrid::written(long double height) const {
  if (std::isnan(height)) return nullptr;
  const std::string text = raster::with_cell_type(grid_.layout().type, [&]<class T>(T) {
    return notation::level_text(static_cast<T>(stored(height)), grid_.units());
  });
  return std::isinf(height) ? Claim(text) : Claim::parse(text);
}

std::size_t SavedGrid::cell(const Claim& value, std::string_view what) const {
  if (claimed_list(value, what).size() == 2) {
    const std::int64_t row = claimed_integer(value[0], what);
    const std::int64_t column = claimed_integer(value[1], what);
    if (row >= 0 && column >= 0 && std::cmp_less(row, plain_.rows) &&
        std::cmp_less(column, plain_.columns)) {
      return row * plain_.columns + column;
    }
  }
  throw check::Fault(fmt::format("{} is not a cell of the grid", what));
}

int claimed_neighbors(const Claim& input) {
  const std::int64_t neighbors = claimed_integer(input.at("neighbors"), "neighbors");
  if (neighbors != 4 && neighbors != 8) throw check::Fault("neighbors is neither 4 nor 8");
  return static_cast<int>(neighbors);
}

}  // namespace quintet::cli
