#pragma once

#include <cmath>

#include "quintet/terrain/grid.hpp"

namespace quintet::terrain {

/// One row of a grid whose cells are known to be of type `T`. It is much faster than
/// `GridView::at`, since it checks no bounds and makes no variant.
template <class T>
class TypedRow {
 public:
  TypedRow(const GridView& grid, std::size_t row)
      : cells_(static_cast<const T*>(grid.cells()) + row * grid.stride()),
        has_nodata_(grid.encoding().nodata.has_value()),
        nodata_(has_nodata_ ? std::get<T>(*grid.encoding().nodata) : T{}) {
    if (grid.valid().bytes != nullptr) valid_ = grid.valid().bytes + row * grid.valid().stride;
  }

  T operator[](std::size_t column) const { return cells_[column]; }

  [[nodiscard]] bool has_data(std::size_t column) const {
    // The tests are joined without branches, so that loops over a row can use vectors.
    const T cell = cells_[column];
    const bool is_height = !std::isnan(cell) & !(has_nodata_ & (cell == nodata_));
    return is_height & (valid_ == nullptr || valid_[column] != 0);
  }

 private:
  const T* cells_;
  bool has_nodata_;
  T nodata_;
  const std::uint8_t* valid_ = nullptr;
};

}  // namespace quintet::terrain
