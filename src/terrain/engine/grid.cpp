#include "quintet/terrain/grid.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <cstring>
#include <utility>

#include "quintet/error.hpp"
#include "terrain/engine/geometry.hpp"

namespace quintet::terrain {

Height zero_of(CellType type) {
  static constexpr auto kZeros = []<std::size_t... kTypes>(std::index_sequence<kTypes...>) {
    return std::array{Height(std::in_place_index<kTypes>)...};
  }(std::make_index_sequence<std::variant_size_v<Height>>());
  return kZeros.at(static_cast<std::size_t>(type));
}

std::size_t size_of(CellType type) {
  return std::visit([](auto zero) { return sizeof zero; }, zero_of(type));
}

GridView::GridView(const void* cells, Shape shape, const Encoding& encoding, std::size_t stride,
                   MaskView valid)
    : cells_(cells),
      shape_(shape),
      encoding_(encoding),
      stride_(stride == 0 ? shape.columns : stride),
      valid_(mask_from(valid, shape.columns, {})) {
  require_shape(shape);
  if (cells == nullptr || reinterpret_cast<std::uintptr_t>(cells) % size_of(encoding.type) != 0) {
    throw InputError("the grid's cells are at a null or misaligned address");
  }
  if (stride_ < shape.columns) {
    throw InputError(fmt::format("the grid's stride of {} is shorter than a row of {} cells",
                                 stride_, shape.columns));
  }
  if (encoding.nodata && type_of(*encoding.nodata) != encoding.type) {
    throw InputError("the nodata value is not of the grid's cell type");
  }
}

std::optional<Height> GridView::at(Cell cell) const {
  require_inside(shape_, cell, "the cell");
  if (valid_.bytes != nullptr && valid_.bytes[cell.row * valid_.stride + cell.column] == 0) {
    return std::nullopt;
  }
  Height height = zero_of(encoding_.type);
  const bool is_nan = std::visit(
      [&](auto& number) {
        std::memcpy(&number, address_of(*this, cell), sizeof number);
        return std::isnan(number);
      },
      height);
  if (is_nan || height == encoding_.nodata) return std::nullopt;
  return height;
}

GridView GridView::part(const Window& window) const {
  require_inside(shape_, window);
  return {address_of(*this, window.origin), window.shape, encoding_, stride_,
          mask_from(valid_, shape_.columns, window.origin)};
}

}  // namespace quintet::terrain
