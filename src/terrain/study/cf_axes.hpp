#pragma once

#include <string>

namespace quintet::terrain {

/// A dimension's name, and the CF attributes of its coordinate variable; "" where there is none.
struct CfAxis {
  std::string name{};
  std::string units{};
  std::string axis{};
  std::string standard_name{};

  enum class Direction { unknown, x, y };

  /// Whether it runs east or north, by its attributes, or failing those by its name.
  [[nodiscard]] Direction direction() const;

  /// Whether it is true longitude or latitude, in any of CF's spellings. A rotated pole's is not.
  [[nodiscard]] bool is_geographic() const;
};

/// Whether x runs down the rows and y along the columns, as in z(lon, lat).
bool is_transposed(const CfAxis& rows, const CfAxis& columns);

}  // namespace quintet::terrain
