#include "terrain/study/drainage.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace quintet::study {
namespace {

/// Each tool's codes for E, SE, S, SW, W, NW, N and NE, and then for an end and for no data.
constexpr std::array<std::array<std::uint8_t, 10>, 3> kCodeTables{{
    {1, 2, 4, 8, 16, 32, 64, 128, terrain::kFlowEnds, terrain::kFlowNoData},
    {1, 8, 7, 6, 5, 4, 3, 2, terrain::kFlowEnds, terrain::kFlowNoData},
    {2, 4, 8, 16, 32, 64, 128, 1, terrain::kFlowEnds, terrain::kFlowNoData},
}};

double as_double(const terrain::Height& height) {
  return std::visit([](auto number) { return static_cast<double>(number); }, height);
}

}  // namespace

std::vector<std::uint8_t> read_directions(const terrain::GridView& grid, FlowCodes codes) {
  const auto& theirs = kCodeTables[static_cast<std::size_t>(codes)];
  std::vector<std::uint8_t> directions;
  directions.reserve(grid.shape().cells());
  for (std::uint64_t row = 0; row < grid.shape().rows; ++row) {
    for (std::uint64_t column = 0; column < grid.shape().columns; ++column) {
      const terrain::Height value = grid.at({row, column}).value_or(terrain::kFlowNoData);
      const auto* const found = std::find(theirs.begin(), theirs.end(), as_double(value));
      if (found == theirs.end()) {
        throw InputError(fmt::format(
            "cell [{}, {}] holds {}, which is no flow direction in {} codes", row, column,
            notation::level_text(value), kFlowCodeNames[static_cast<std::size_t>(codes)]));
      }
      directions.push_back(kCodeTables[0][found - theirs.begin()]);
    }
  }
  return directions;
}

std::vector<std::uint8_t> write_directions(std::vector<std::uint8_t> directions, FlowCodes codes) {
  std::array<std::uint8_t, 256> theirs{};
  for (std::size_t i = 0; i < kCodeTables[0].size(); ++i) {
    theirs[kCodeTables[0][i]] = kCodeTables[static_cast<std::size_t>(codes)][i];
  }
  for (std::uint8_t& code : directions) code = theirs[code];
  return directions;
}

std::vector<double> read_weights(const terrain::GridView& grid, notation::Units units) {
  std::vector<double> weights;
  weights.reserve(grid.shape().cells());
  for (std::uint64_t row = 0; row < grid.shape().rows; ++row) {
    for (std::uint64_t column = 0; column < grid.shape().columns; ++column) {
      const auto value = grid.at({row, column});
      weights.push_back(value ? as_double(*value) * units.scale + units.offset : 0);
    }
  }
  return weights;
}

const std::vector<std::uint64_t>& Drainage::counts() {
  if (counts_.empty()) {
    counts_.resize(flow_.codes.size());
    terrain::accumulate_cells(flow_, counts_, control_);
  }
  return counts_;
}

double Drainage::area_at(std::size_t cell) {
  if (ground_.is_uniform()) return static_cast<double>(counts()[cell]) * ground_.areas.front();
  if (areas_.empty()) {
    areas_.reserve(flow_.codes.size());
    for (const double area : ground_.areas) areas_.insert(areas_.end(), flow_.shape.columns, area);
    terrain::accumulate_weights(flow_, areas_, control_);
  }
  return areas_[cell];
}

std::vector<std::uint8_t> Drainage::streams(Extent threshold) {
  std::vector<std::uint8_t> flags(flow_.codes.size());
  for (std::size_t cell = 0; cell < flags.size(); ++cell) {
    const double drained = threshold.in_cells ? static_cast<double>(counts()[cell]) : area_at(cell);
    flags[cell] = drained >= threshold.amount && flow_.codes[cell] != terrain::kFlowNoData ? 1 : 0;
  }
  if (std::ranges::find(flags, 1) == flags.end()) {
    control_.warn("no cell drains as much as the threshold, so there are no streams");
  }
  return flags;
}

terrain::Cell Drainage::snap(terrain::Cell gauge, Extent radius) {
  const std::span sizes =
      std::span(ground_.sizes).first(radius.in_cells ? 0 : ground_.sizes.size());
  return terrain::snap_gauge(flow_.shape, counts(), gauge, radius.amount, sizes);
}

}  // namespace quintet::study
