#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "common/text/fields.hpp"
#include "common/text/text.hpp"
#include "quintet/terrain/grid.hpp"

namespace quintet::notation {

inline constexpr std::array<Field, 1> kGridFields{{{"GRID", {"grid"}}}};

/// A grid read from text. Whole numbers take the first of these types that holds them all, with a
/// value that none of them has for no data. Any other grid is of doubles, with NaN for no data.
struct TextGrid {
  terrain::Shape shape;
  std::variant<std::vector<std::int32_t>, std::vector<std::int64_t>, std::vector<std::uint64_t>,
               std::vector<double>>
      cells;
  std::optional<terrain::Height> nodata{};

  [[nodiscard]] terrain::GridView view() const;
};

/// Reads a rectangle of numbers in brackets or in a table. A flat list is one row. `warn` hears of
/// each row or column that is left out as labels, or kept though it looks like them.
/// Throws: InputError for no cells, ragged rows, a cell that is no finite number, or a whole number
///         that would have to be rounded.
/// Cost: linear time and memory.
TextGrid read_grid(const Text& text, const Warn& warn = {});

}  // namespace quintet::notation
