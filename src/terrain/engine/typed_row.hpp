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
        nodata_(grid.encoding().nodata ? &std::get<T>(*grid.encoding().nodata) : nullptr) {
    if (grid.valid().bytes != nullptr) valid_ = grid.valid().bytes + row * grid.valid().stride;
  }

  T operator[](std::size_t column) const { return cells_[column]; }

  [[nodiscard]] bool has_data(std::size_t column) const {
    return (valid_ == nullptr || valid_[column] != 0) && !std::isnan(cells_[column]) &&
           (nodata_ == nullptr || cells_[column] != *nodata_);
  }

 private:
  const T* cells_;
  const T* nodata_;
  const std::uint8_t* valid_ = nullptr;
};

}  // namespace quintet::terrain
