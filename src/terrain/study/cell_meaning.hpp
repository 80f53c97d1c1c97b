#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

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

}  // namespace quintet::terrain
