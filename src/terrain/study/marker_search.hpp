#pragma once

#include <limits>
#include <optional>
#include <string>
#include <string_view>

#include "quintet/control.hpp"
#include "quintet/terrain/grid.hpp"

namespace quintet::terrain {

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
  template <class T>
  void observe_as(const GridView& grid);
  void add(double value);

  double lowest_ = std::numeric_limits<double>::infinity();
  double next_lowest_ = std::numeric_limits<double>::infinity();
  CellType type_ = CellType::float64;
};

}  // namespace quintet::terrain
