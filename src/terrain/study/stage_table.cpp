#include "terrain/study/stage_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <thread>

#include "common/text/encoding.hpp"
#include "common/text/text.hpp"
#include "terrain/engine/drainage/real_heights.hpp"

namespace quintet::study {
namespace {

void require_few_levels(long double count) {
  if (count <= kMostLevels) return;
  throw LimitError(fmt::format("a table has at most {} levels; take a greater step",
                               notation::with_commas(kMostLevels)));
}

std::vector<long double> numbers_parted_by(char separator, std::string_view text) {
  std::vector<long double> numbers;
  for (std::size_t begin = 0; begin <= text.size();) {
    const std::size_t end = std::min(text.find(separator, begin), text.size());
    const std::string_view word = text.substr(begin, end - begin);
    const auto number = notation::parse_level(word);
    if (!number) {
      throw InputError(fmt::format("{} is not a number; write levels as 0.5,1,2 or FIRST:LAST:STEP",
                                   notation::quote(word)));
    }
    numbers.push_back(*number);
    begin = end + 1;
  }
  return numbers;
}

std::size_t places_after_point(long double number) {
  const std::string text = notation::number_text(number);
  return text.size() - std::min(text.find('.'), text.size() - 1) - 1;
}

std::vector<long double> range_of_levels(std::string_view text) {
  const std::vector<long double> numbers = numbers_parted_by(':', text);
  if (numbers.size() != 3 || numbers[2] <= 0 || numbers[1] < numbers[0]) {
    throw InputError(
        fmt::format("{} is not FIRST:LAST:STEP, with LAST at least FIRST and STEP above 0",
                    notation::quote(text)));
  }
  const long double first = numbers[0];
  const long double last = numbers[1];
  const long double step = numbers[2];
  const long double steps = std::floor((last - first) / step + 1e-9L);
  require_few_levels(steps + 1);
  // Rounding to the decimals that were written makes three steps of 0.1 exactly 0.3.
  const std::size_t places = std::max(places_after_point(first), places_after_point(step));
  std::vector<long double> levels;
  for (std::size_t i = 0; i <= static_cast<std::size_t>(steps); ++i) {
    const auto level = notation::parse_level(fmt::format("{:.{}f}", first + step * i, places));
    if (level && *level <= last) levels.push_back(*level + 0);  // Adding 0 turns -0 into 0.
  }
  return levels;
}

std::vector<long double> stored_surfaces(const std::vector<long double>& levels,
                                         terrain::CellType type, notation::Units units) {
  std::vector<long double> surfaces;
  for (const long double level : levels) {
    long double surface = notation::stored_level(level, type, units);
    // A level is rounded to a value that a cell can hold, which may carry it past a very near one.
    if (!surfaces.empty() && (surface - surfaces.back()) * units.scale < 0)
      surface = surfaces.back();
    surfaces.push_back(std::clamp<long double>(surface, std::numeric_limits<double>::lowest(),
                                               std::numeric_limits<double>::max()));
  }
  return surfaces;
}

/// The lesser of `lowest` and the lowest cell, turned so that greater is higher. NaN is none.
long double with_lowest_cell(long double lowest, const terrain::GridView& cells) {
  return terrain::with_real_for(cells.encoding().type, [&]<class Real>(Real) -> long double {
    auto best = static_cast<Real>(lowest);
    std::vector<Real> line(cells.shape().columns);
    for (std::size_t row = 0; row < cells.shape().rows; ++row) {
      terrain::load_reals(cells, {row, 0}, line.size(), line.data());
      // Few rows hold a new low, and this test of a whole row runs in vectors.
      unsigned lower = std::isnan(best) ? 1 : 0;
      for (const Real height : line) lower |= height < best ? 1 : 0;
      if (lower == 0) continue;
      for (const Real height : line) {
        if (height < best || std::isnan(best)) best = height;
      }
    }
    return best;
  });
}

}  // namespace

std::vector<long double> read_levels(std::string_view text) {
  std::vector<long double> levels = text.find(':') != std::string_view::npos
                                        ? range_of_levels(text)
                                        : numbers_parted_by(',', text);
  std::ranges::sort(levels);
  levels.erase(std::ranges::unique(levels).begin(), levels.end());
  require_few_levels(levels.size());
  return levels;
}

StageTable::StageTable(std::vector<long double> levels, terrain::Shape shape,
                       const terrain::Encoding& encoding, notation::Units units,
                       const GroundSizes& ground)
    : levels_(std::move(levels)),
      shape_(shape),
      type_(encoding.type),
      units_(units),
      height_unit_(ground.height_unit),
      upward_(encoding.reversed ? -1 : 1),
      surfaces_(stored_surfaces(levels_, type_, units)),
      curve_(encoding, surfaces_, ground.areas) {}

std::vector<Column> StageTable::columns() {
  return {{"level"},      {"cells", Column::Type::integer},
          {"area"},       {"volume"},
          {"max_depth"},  {"land_area"},
          {"land_volume"}};
}

std::uint64_t StageTable::bytes_for(std::size_t levels, const Control& control) {
  constexpr std::uint64_t kBytesPerThread = 650;
  constexpr std::uint64_t kBytesPerRow = 1500;
  const unsigned cores = std::thread::hardware_concurrency();
  const unsigned threads = control.threads == 0 ? cores : std::min(control.threads, cores);
  return levels * (kBytesPerThread * threads + kBytesPerRow);
}

void StageTable::add(terrain::Cell origin, const terrain::GridView& heights,
                     const terrain::GridView& levels, terrain::MaskView sea,
                     const Control& control) {
  curve_.add(origin, heights, levels, sea, control);
  const auto [rows, columns] = levels.shape();
  const auto look_at = [&](const terrain::Window& part, long double& lowest) {
    lowest = with_lowest_cell(lowest, levels.part(part));
  };
  if (origin.row == 0) look_at({{}, {1, columns}}, lowest_.on_edge);
  if (origin.column == 0) look_at({{}, {rows, 1}}, lowest_.on_edge);
  if (origin.row + rows == shape_.rows) look_at({{rows - 1, 0}, {1, columns}}, lowest_.on_edge);
  if (origin.column + columns == shape_.columns) {
    look_at({{0, columns - 1}, {rows, 1}}, lowest_.on_edge);
  }
  const bool first_level_is_wet = lowest_.anywhere <= upward_ * surfaces_[0];
  if (!first_level_is_wet) look_at({{}, levels.shape()}, lowest_.anywhere);
}

std::vector<std::byte> StageTable::sums() const {
  std::vector<std::byte> bytes = curve_.sums();
  const auto lowest = std::as_bytes(std::span(&lowest_, 1));
  bytes.insert(bytes.end(), lowest.begin(), lowest.end());
  return bytes;
}

void StageTable::merge(std::span<const std::byte> sums) {
  Lowest other;
  curve_.merge(sums.first(sums.size() - std::min(sums.size(), sizeof other)));
  std::memcpy(&other, sums.last(sizeof other).data(), sizeof other);
  lowest_ = {std::fmin(lowest_.anywhere, other.anywhere),
             std::fmin(lowest_.on_edge, other.on_edge)};
}

std::vector<terrain::Stage> StageTable::stages() const {
  const double scale = std::abs(units_.scale);
  std::vector<terrain::Stage> stages = curve_.stages();
  for (terrain::Stage& stage : stages) {
    stage.max_depth *= scale;
    stage.volume *= scale * height_unit_;
    stage.land_volume *= scale * height_unit_;
  }
  return stages;
}

Table StageTable::table() const {
  Table table{columns()};
  for (const terrain::Stage& stage : stages()) {
    table.rows.push_back(
        {{static_cast<double>(levels_[table.rows.size()]), static_cast<std::int64_t>(stage.cells),
          stage.area, stage.volume, stage.max_depth, stage.land_area, stage.land_volume}});
  }
  return table;
}

std::string StageTable::height_text(long double height) const {
  const auto text = [&]<class T>(T) {
    return notation::level_text(static_cast<T>(upward_ * height), units_);
  };
  return std::visit(text, terrain::zero_of(type_));
}

void StageTable::warn_of_dry_levels(const Control& control) const {
  const auto is_dry = [&](long double surface) { return upward_ * surface < lowest_.anywhere; };
  const auto dry = static_cast<std::size_t>(std::ranges::count_if(surfaces_, is_dry));
  if (dry == 0) return;
  const std::string highest = notation::number_text(levels_[dry - 1]);
  control.warn(
      fmt::format("{} no cell, since the lowest source stands at {}; levels are in the grid's own "
                  "unit of height",
                  dry == 1 ? fmt::format("level {} wets", highest)
                           : fmt::format("levels up to {} wet", highest),
                  height_text(lowest_.anywhere)));
}

void StageTable::warn_of_edge(const Control& control) const {
  if (!(upward_ * surfaces_.back() > lowest_.on_edge)) return;
  control.warn(
      fmt::format("the water reaches the grid's edge at level {}; above that, the figures count "
                  "only what lies on the grid",
                  height_text(lowest_.on_edge)));
}

}  // namespace quintet::study
