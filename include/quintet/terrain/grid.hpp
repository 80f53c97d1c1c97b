#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <variant>

namespace quintet::terrain {

enum class CellType { int8, uint8, int16, uint16, int32, uint32, int64, uint64, float32, float64 };

/// One cell's value, as it is stored. The alternatives stand in the order of `CellType`.
using Height = std::variant<std::int8_t, std::uint8_t, std::int16_t, std::uint16_t, std::int32_t,
                            std::uint32_t, std::int64_t, std::uint64_t, float, double>;

constexpr CellType type_of(const Height& height) { return static_cast<CellType>(height.index()); }

/// The bytes in one cell.
/// Cost: O(1).
std::size_t size_of(CellType type);

/// A zero of the given type. `std::visit` on it turns a `CellType` into a C++ type.
/// Cost: O(1).
Height zero_of(CellType type);

/// A position, counted from 0 at the top left.
struct Cell {
  std::uint64_t row = 0;
  std::uint64_t column = 0;
  bool operator==(const Cell&) const = default;
};

struct Shape {
  std::uint64_t rows = 0;
  std::uint64_t columns = 0;
  [[nodiscard]] std::uint64_t cells() const { return rows * columns; }
  bool operator==(const Shape&) const = default;
};

/// A rectangle of cells within a grid.
struct Window {
  Cell origin;
  Shape shape;
  bool operator==(const Window&) const = default;
};

/// What a grid's cells mean. NaN is always no data; infinities and a type's extremes are heights.
struct Encoding {
  CellType type = CellType::float64;
  std::optional<Height> nodata{};  ///< Of type `type`. Cells equal to it have no data.
  bool reversed = false;           ///< Greater values lie lower, as under a negative scale.
};

/// A byte for each cell of a grid, set where it is not 0. Null `bytes` mean that there is no mask.
struct MaskView {
  const std::uint8_t* bytes = nullptr;
  std::size_t stride = 0;  ///< From one row to the next; 0 means the grid's columns.
};

/// A grid of heights in the caller's memory, row after row. It is never changed.
class GridView {
 public:
  /// `stride` counts cells from one row to the next, and 0 means `shape.columns`. Where `valid` is
  /// given, the cells that it does not set have no data.
  /// Throws: InputError if the grid is empty or misaligned, a stride is shorter than a row, or the
  /// nodata value is of another type.
  /// Cost: O(1).
  GridView(const void* cells, Shape shape, const Encoding& encoding, std::size_t stride = 0,
           MaskView valid = {});

  /// A grid with no gaps between rows, no nodata value and no mask.
  /// Throws: InputError if the grid is empty or misaligned.
  /// Cost: O(1).
  template <class Number>
  GridView(const Number* cells, Shape shape) : GridView(cells, shape, {type_of(Number{})}) {}

  [[nodiscard]] const void* cells() const { return cells_; }
  [[nodiscard]] Shape shape() const { return shape_; }
  [[nodiscard]] const Encoding& encoding() const { return encoding_; }
  [[nodiscard]] std::size_t stride() const { return stride_; }  ///< Never 0.
  [[nodiscard]] MaskView valid() const { return valid_; }       ///< Its stride is never 0.

  /// The height of `cell`, or nothing if it has no data.
  /// Throws: InputError if it is outside the grid.
  /// Cost: O(1).
  [[nodiscard]] std::optional<Height> at(Cell cell) const;

  /// A view of part of this grid.
  /// Throws: InputError if `window` is empty or reaches outside the grid.
  /// Cost: O(1).
  [[nodiscard]] GridView part(const Window& window) const;

 private:
  const void* cells_;
  Shape shape_;
  Encoding encoding_;
  std::size_t stride_;
  MaskView valid_;
};

/// Where levels go: the input's shape and cell type, with no gaps between rows, in memory that the
/// input does not share.
struct Output {
  void* cells = nullptr;
  std::uint8_t* valid = nullptr;  ///< Optional. Gets 255 where the result has data, else 0.
};

}  // namespace quintet::terrain
