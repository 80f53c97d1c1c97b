#include "terrain/study/sources.hpp"

#include <fmt/format.h>

#include "terrain/engine/typed_row.hpp"

namespace quintet::study {

void mark_sources(const terrain::GridView& mask, notation::Units units, std::uint8_t* sources,
                  std::size_t stride) {
  const long double zero = notation::stored_level(0, mask.encoding().type, units);
  const auto mark = [&]<class T>(T) {
    for (std::size_t row = 0; row < mask.shape().rows; ++row) {
      const terrain::TypedRow<T> cells(mask, row);
      for (std::size_t column = 0; column < mask.shape().columns; ++column) {
        if (cells.has_data(column) && cells[column] != zero) sources[row * stride + column] = 1;
      }
    }
  };
  std::visit(mark, terrain::zero_of(mask.encoding().type));
}

std::string no_data_anywhere(std::string_view title) {
  return fmt::format("every cell of {} is no data", title);
}

std::string no_data_at(terrain::Cell cell, std::string_view title, std::string_view option) {
  return fmt::format("cell [{}, {}] of {} has no data; choose another point with {}", cell.row,
                     cell.column, title, option);
}

std::string nothing_flooded(std::string_view option) {
  return fmt::format("{} names no cell that has data, so water reaches nothing", option);
}

}  // namespace quintet::study
