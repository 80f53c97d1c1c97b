#include "quintet/terrain/earthworks.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include "quintet/terrain/depths.hpp"
#include "terrain/engine/geometry.hpp"
#include "terrain/engine/line_walk.hpp"
#include "terrain/engine/typed_row.hpp"

namespace quintet::terrain {
namespace {

void require_finite_wall(long double height) {
  if (!std::isfinite(height)) throw InputError("a wall's height is not finite");
}

bool holds_height(const Encoding& encoding, long double height) {
  const auto holds = [&]<class T>(T) {
    return std::is_floating_point_v<T> ||
           (height == std::trunc(height) && height >= std::numeric_limits<T>::lowest() &&
            height <= std::numeric_limits<T>::max() &&
            encoding.nodata != Height(static_cast<T>(height)));
  };
  return std::visit(holds, zero_of(encoding.type));
}

template <class Real>
void widen_cells(const GridView& heights, Real* result) {
  const auto widen = [&]<class T>(T) {
    for (std::size_t row = 0; row < heights.shape().rows; ++row) {
      const TypedRow<T> cells(heights, row);
      for (std::size_t column = 0; column < heights.shape().columns; ++column) {
        *result++ = cells.has_data(column) ? static_cast<Real>(cells[column]) : NAN;
      }
    }
  };
  std::visit(widen, zero_of(heights.encoding().type));
}

void copy_cells_as(const GridView& heights, CellType type, void* result) {
  if (type != heights.encoding().type) {
    if (type == CellType::float32) return widen_cells(heights, static_cast<float*>(result));
    return widen_cells(heights, static_cast<double*>(result));
  }
  if (result == heights.cells()) return;
  const std::size_t row_bytes = heights.shape().columns * size_of(type);
  for (std::size_t row = 0; row < heights.shape().rows; ++row) {
    std::memcpy(static_cast<std::byte*>(result) + row * row_bytes, address_of(heights, {row, 0}),
                row_bytes);
  }
}

}  // namespace

Earthworks::Earthworks(Shape shape, const Encoding& encoding) : shape_(shape), encoding_(encoding) {
  require_shape(shape);
}

void Earthworks::add(Rows& rows, std::uint64_t row, const Stretch& stretch) {
  needs_fractions_ |= !holds_height(encoding_, stretch.height);
  rows[row].push_back(stretch);
}

void Earthworks::add_wall(std::span<const GridPoint> line, long double height) {
  require_finite_wall(height);
  for (const auto& [cell, distance] : walk_line(line, shape_)) {
    add(walls_, cell.row, {cell.column, cell.column + 1, height});
  }
}

void Earthworks::add_wall(const Window& window, MaskView cells, long double height) {
  require_finite_wall(height);
  require_inside(shape_, window);
  const auto [top, left] = window.origin;
  const std::uint64_t columns = window.shape.columns;
  for (std::uint64_t row = 0; row < window.shape.rows; ++row) {
    const std::uint8_t* const bytes = mask_from(cells, columns, {row, 0}).bytes;
    for (std::uint64_t begin = 0; begin < columns;) {
      const std::uint64_t end =
          bytes == nullptr ? columns : std::find(bytes + begin, bytes + columns, 0) - bytes;
      if (end > begin) add(walls_, top + row, {left + begin, left + end, height});
      begin = end + 1;
    }
  }
}

bool Earthworks::add_cut(std::span<const GridPoint> line,
                         const std::function<std::optional<Height>(Cell)>& ground) {
  const std::vector<LineCell> cells = walk_line(line, shape_);
  const auto has_data = [&](const LineCell& step) { return ground(step.cell).has_value(); };
  const auto first = std::ranges::find_if(cells, has_data);
  if (first == cells.end()) return false;
  const auto last = std::find_if(cells.rbegin(), cells.rend(), has_data).base() - 1;

  const auto walled_height = [&](Cell cell) {
    auto height = std::visit([](auto own) -> long double { return own; }, ground(cell).value());
    const auto row = walls_.find(cell.row);
    if (row == walls_.end()) return height;
    for (const Stretch& wall : row->second) {
      if (cell.column < wall.begin || cell.column >= wall.end) continue;
      height = encoding_.reversed ? std::min(height, wall.height) : std::max(height, wall.height);
    }
    return height;
  };
  const long double start = walled_height(first->cell);
  const long double end = walled_height(last->cell);
  const long double length = last->distance - first->distance;
  for (auto step = first + 1; step < last; ++step) {
    const long double share = length > 0 ? (step->distance - first->distance) / length : 0;
    const long double height = std::lerp(start, end, std::clamp(share, 0.0L, 1.0L));
    if (std::isnan(height)) continue;  // An infinite end gives no slope.
    add(cuts_, step->cell.row, {step->cell.column, step->cell.column + 1, height});
  }
  return true;
}

Encoding Earthworks::encoding() const {
  if (!needs_fractions_) return encoding_;
  return {.type = depth_type(encoding_.type), .reversed = encoding_.reversed};
}

void Earthworks::apply(Cell origin, const GridView& heights, void* result) const {
  const Window window{origin, heights.shape()};
  require_inside(shape_, window);
  if (heights.encoding().type != encoding_.type) {
    throw InputError("the cells are not of the type that the walls and cuts were made for");
  }
  const GridView changed(result, window.shape, encoding(), 0, heights.valid());
  copy_cells_as(heights, changed.encoding().type, result);

  const auto build = [&]<class T>(T, const Rows& works, bool keeps_greater) {
    const auto end = works.lower_bound(end_row(window));
    for (auto entry = works.lower_bound(origin.row); entry != end; ++entry) {
      const std::uint64_t row = entry->first - origin.row;
      const TypedRow<T> known(changed, row);
      T* const cells = static_cast<T*>(result) + row * window.shape.columns;
      for (const Stretch& work : entry->second) {
        const auto height = static_cast<T>(work.height);
        const std::uint64_t stop = std::min(work.end, end_column(window));
        for (auto column = std::max(work.begin, origin.column); column < stop; ++column) {
          if (!known.has_data(column - origin.column)) continue;
          T& cell = cells[column - origin.column];
          cell = keeps_greater ? std::max(cell, height) : std::min(cell, height);
        }
      }
    }
  };
  const auto build_all = [&](auto zero) {
    build(zero, walls_, !encoding_.reversed);
    build(zero, cuts_, encoding_.reversed);
  };
  std::visit(build_all, zero_of(changed.encoding().type));
}

std::vector<Window> Earthworks::windows_of(const Rows& rows) {
  std::vector<Window> windows;
  for (const auto& [row, stretches] : rows) {
    for (const Stretch& work : stretches) {
      windows.push_back({{row, work.begin}, {1, work.end - work.begin}});
    }
  }
  return windows;
}

}  // namespace quintet::terrain
