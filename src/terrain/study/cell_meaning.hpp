#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "quintet/control.hpp"
#include "quintet/terrain/grid.hpp"

// Which cells have no data, by the rules of GDAL and of the CF conventions.

namespace quintet::terrain {

/// What a file, an array's attributes and the user say about stored cells.
struct Declaration {
  CellType type = CellType::float64;
  bool was_float16 = false;   ///< The cells were stored as float16, and are given as float32.
  std::string cf_unsigned{};  ///< CF's `_Unsigned`: "true", "false" or "".

  /// Stored values that mean no data: the nodata value or `_FillValue` first, then each
  /// `missing_value` and the user's own.
  std::vector<long double> markers{};

  std::vector<long double> valid_range{};  ///< It overrules the next two, if it has two values.
  std::optional<long double> valid_min{};
  std::optional<long double> valid_max{};

  /// Floating-point limits on packed integers are in real units, as the NCEP reanalyses have them.
  bool limits_are_floating = false;
  double scale = 1;
  double offset = 0;
};

/// Tells the cells that have data from those that have none.
class CellMeaning {
 public:
  explicit CellMeaning(const Declaration& declared);

  /// The type as which the stored bytes are to be read, which `_Unsigned` may have changed.
  [[nodiscard]] CellType type() const { return type_; }

  /// The one value that stands for no data in a result: the first marker that fits the type, or
  /// else, for integers, a value outside the valid range.
  [[nodiscard]] std::optional<long double> nodata() const { return nodata_; }

  /// Whether NaN, and for integers `nodata()`, are already the only cells with no data.
  [[nodiscard]] bool is_plain() const { return gaps_.empty(); }

  /// Turns each cell with no data into NaN, or for integers into `nodata()`.
  void normalize(void* cells, std::size_t count) const;

 private:
  template <class T>
  void add_markers(const Declaration& declared);
  template <class T>
  void add_limits(const Declaration& declared);

  CellType type_;
  std::optional<long double> nodata_;
  /// The closed ranges of values that `normalize` hides.
  std::vector<std::pair<long double, long double>> gaps_;
};

/// Looks for a usual nodata value, such as -9999, that nothing declares and that lies far below all
/// other cells. One thread at a time may use it.
class UndeclaredMarkerSearch {
 public:
  void observe(const GridView& cells);
  /// The same, on the threads of `control`.
  void observe(const GridView& cells, const Control& control);

  /// Takes in what another search has observed.
  void merge(const UndeclaredMarkerSearch& other);

  /// Ask once every cell was observed. `title` names the grid, and `option` is what the user writes
  /// before the value to declare it: "--nodata " or "nodata=".
  [[nodiscard]] std::optional<std::string> warning(std::string_view title,
                                                   std::string_view option) const;

 private:
  void observe_rows(const GridView& cells, std::size_t first, std::size_t end);
  template <class T>
  void observe_as(const GridView& grid, std::size_t first, std::size_t end);
  void add(double value);

  double lowest_ = std::numeric_limits<double>::infinity();
  double next_lowest_ = std::numeric_limits<double>::infinity();
  CellType type_ = CellType::float64;
};

}  // namespace quintet::terrain
