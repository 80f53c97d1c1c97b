#include "terrain/study/flow_codes.hpp"

#include <fmt/format.h>

#include <cmath>

#include "terrain/engine/drainage/real_heights.hpp"
#include "terrain/study/levels.hpp"

namespace quintet::study {
namespace {

/// Each tool's codes for E, SE, S, SW, W, NW, N and NE, and then for an end and for no data.
constexpr std::array<std::array<std::uint8_t, 10>, 3> kCodeTables{{
    {1, 2, 4, 8, 16, 32, 64, 128, terrain::kFlowEnds, terrain::kFlowNoData},
    {1, 8, 7, 6, 5, 4, 3, 2, terrain::kFlowEnds, terrain::kFlowNoData},
    {2, 4, 8, 16, 32, 64, 128, 1, terrain::kFlowEnds, terrain::kFlowNoData},
}};

constexpr int kNoCode = -1;

std::array<int, 256> translation(FlowCodes from, FlowCodes to) {
  std::array<int, 256> table{};
  table.fill(kNoCode);
  for (std::size_t i = 0; i < kCodeTables[0].size(); ++i) {
    table[kCodeTables[static_cast<std::size_t>(from)][i]] =
        kCodeTables[static_cast<std::size_t>(to)][i];
  }
  return table;
}

}  // namespace

std::vector<std::uint8_t> read_directions(const terrain::GridView& grid, FlowCodes codes,
                                          terrain::Cell origin) {
  const auto ours = translation(codes, FlowCodes::esri);
  std::vector<std::uint8_t> directions;
  directions.reserve(grid.shape().cells());
  std::vector<double> numbers(grid.shape().columns);
  for (std::uint64_t row = 0; row < grid.shape().rows; ++row) {
    terrain::load_stored_row(grid, row, numbers.data());
    for (std::uint64_t column = 0; column < numbers.size(); ++column) {
      const double number = std::isnan(numbers[column]) ? terrain::kFlowNoData : numbers[column];
      const auto byte = static_cast<std::uint8_t>(number >= 0 && number <= 255 ? number : 0);
      if (byte != number || ours[byte] == kNoCode) {
        throw InputError(fmt::format(
            "cell [{}, {}] holds {}, which is no flow direction in {} codes", origin.row + row,
            origin.column + column, notation::level_text(grid.at({row, column}).value_or(number)),
            kFlowCodeNames[static_cast<std::size_t>(codes)]));
      }
      directions.push_back(static_cast<std::uint8_t>(ours[byte]));
    }
  }
  return directions;
}

std::vector<std::uint8_t> write_directions(std::vector<std::uint8_t> directions, FlowCodes codes) {
  if (codes == FlowCodes::esri) return directions;
  const auto theirs = translation(FlowCodes::esri, codes);
  for (std::uint8_t& code : directions) code = static_cast<std::uint8_t>(theirs[code]);
  return directions;
}

void warn_if_south_up(const Placement& grid, const Control& control) {
  if (!grid.transform || !grid.transform->is_south_up()) return;
  control.warn(
      fmt::format("{} is stored south-up, and in the codes north is the row before", grid.title));
}

}  // namespace quintet::study
