#include "terrain/engine/stage_ledger.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <type_traits>
#include <utility>

#include "quintet/error.hpp"
#include "terrain/engine/drainage/real_heights.hpp"
#include "terrain/engine/scatter.hpp"

namespace quintet::terrain {
namespace {

/// The weight of the largest cell. One under the least would be rounded by over a part in 10^12.
constexpr double kGreatestWeight = 0x1p41;
constexpr double kLeastWeight = 0x1p39;

/// A tally counts cells in its top 9 bits. The 55 below hold the sum of that many heights.
constexpr std::uint64_t kOneTallied = std::uint64_t{1} << 55;
constexpr std::uint64_t kFullTally = 512;

/// Cells side by side often share an entry. They take turns among this many tallies, so that one
/// addition need not wait for the one before.
constexpr std::size_t kTalliesPerEntry = 4;

/// Plain floats are used where they lie, and any other cells are loaded into `room`.
template <class Real, std::size_t kSize>
FloodedCells<Real> flooded_cells(const GridView& heights, const GridView& levels, Cell first,
                                 std::size_t count, std::array<std::array<Real, kSize>, 2>& room) {
  if constexpr (std::is_same_v<Real, float>) {
    const Encoding& encoding = levels.encoding();
    if (encoding.type == CellType::float32 && !encoding.reversed &&
        levels.valid().bytes == nullptr) {
      return {reinterpret_cast<const float*>(address_of(levels, first)),
              reinterpret_cast<const float*>(address_of(heights, first)), count,
              encoding.nodata ? std::get<float>(*encoding.nodata) : NAN};
    }
  }
  auto& [water, ground] = room;
  load_reals(levels, first, count, water.data());
  load_reals(heights, first, count, ground.data());
  return {water.data(), ground.data(), count};
}

}  // namespace

StageRules::StageRules(SurfaceIndex rising, std::vector<double> row_areas)
    : surfaces(std::move(rising)),
      areas(std::move(row_areas)),
      area_unit(is_uniform() ? areas[0] : std::ranges::max(areas) / kGreatestWeight) {}

std::optional<std::uint64_t> StageRules::weight_of(double area) const {
  if (is_uniform()) return 1;
  const double weight = std::round(area / area_unit);
  if (weight >= kLeastWeight && weight <= kGreatestWeight)
    return static_cast<std::uint64_t>(weight);
  return std::nullopt;
}

StageLedger::StageLedger(const StageRules& rules)
    : rules_(&rules),
      fixed_(2 * (rules.surfaces.size() + 1)),
      tallies_(kTalliesPerEntry * fixed_.size()),
      real_(fixed_.size()) {}

void StageLedger::add_row(const GridView& heights, const GridView& levels, std::size_t row,
                          const std::uint8_t* sea, double area) {
  const std::size_t columns = heights.shape().columns;
  with_real_for(heights.encoding().type, [&]<class Real>(Real) {
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): each is set before it is read.
    std::array<std::array<Real, FixedCells::kSize>, 2> room;
    for (std::size_t first = 0; first < columns; first += FixedCells::kSize) {
      const std::size_t count = std::min(FixedCells::kSize, columns - first);
      add_cells(flooded_cells(heights, levels, {row, first}, count, room),
                sea != nullptr ? sea + first : nullptr, area);
    }
  });
}

template <class Real>
void StageLedger::add_cells(FloodedCells<Real> cells, const std::uint8_t* sea, double area) {
  const auto add_real_at = [&](std::size_t i) {
    if (!cells.is_reached(i)) return;
    add_real(cells.levels[i], cells.grounds[i], sea != nullptr && sea[i] != 0, area);
  };
  if constexpr (std::is_same_v<Real, float>) {
    if (const std::optional<std::uint64_t> weight = rules_->weight_of(area)) {
      const bool left_any = add_fixed(cells, sea, *weight);
      for (std::size_t i = 0; left_any && i < cells.count; ++i) {
        if (!is_fixed_height(cells.grounds[i])) add_real_at(i);
      }
      return;
    }
  }
  for (std::size_t i = 0; i < cells.count; ++i) add_real_at(i);
}

bool StageLedger::add_fixed(FloodedCells<float> given, const std::uint8_t* sea,
                            std::uint64_t weight) {
  const std::size_t count = given.count;
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): the kernel sets all that is read.
  FixedCells cells;
  const bool left_any = kernel_(given, rules_->surfaces.slicer(), cells);
  rules_->surfaces.find_first_over({given.levels, count}, cells.keys.data(), cells.entries.data());
  if (sea != nullptr) {
    const std::uint32_t first_of_sea = entry_of(0, true);
    for (std::size_t i = 0; i < count; ++i) cells.entries[i] += sea[i] != 0 ? first_of_sea : 0;
  }
  rules_->is_uniform() ? tally(cells, count) : sum_weighted(cells, count, weight);
  return left_any;
}

void StageLedger::tally(const FixedCells& cells, std::size_t count) {
  Tally* const tallies = tallies_.data();
  scatter(cells.entries.data(), count, [&](std::size_t i, std::size_t entry) {
    Tally& own = tallies[kTalliesPerEntry * entry + i % kTalliesPerEntry];
    const std::uint64_t height = cells.heights[i];
    if (height < own.lowest) [[unlikely]] {
      own.lowest = height;
    }
    if (__builtin_add_overflow(own.packed, kOneTallied + height, &own.packed)) [[unlikely]] {
      fixed_[entry].cells += kFullTally;
      fixed_[entry].heights += std::exchange(own.packed, 0);
    }
  });
}

void StageLedger::sum_weighted(const FixedCells& cells, std::size_t count, std::uint64_t weight) {
  FixedSums* const entries = fixed_.data();
  scatter(cells.entries.data(), count, [&](std::size_t i, std::size_t entry) {
    FixedSums& sums = entries[entry];
    ++sums.cells;
    sums.lowest = std::min(sums.lowest, cells.heights[i]);
    sums.heights += __uint128_t{cells.heights[i]} * weight;
    sums.weights += weight;
  });
}

StageLedger::FixedSums StageLedger::fixed_sums(std::size_t entry) const {
  FixedSums sums = fixed_[entry];
  for (const Tally own : std::span(tallies_).subspan(kTalliesPerEntry * entry, kTalliesPerEntry)) {
    sums.cells += own.packed / kOneTallied;
    sums.heights += own.packed % kOneTallied;
    sums.lowest = std::min(sums.lowest, own.lowest);
  }
  return sums;
}

template <class Real>
void StageLedger::add_real(Real level, Real ground, bool is_sea, double area) {
  const std::size_t surface = rules_->surfaces.first_over(level);
  if (surface == rules_->surfaces.size()) return;
  const auto depth = static_cast<double>(rules_->surfaces.highest_covered<Real>(surface) - ground);
  RealSums& sums = real_[entry_of(surface, is_sea)];
  ++sums.cells;
  sums.max_depth = std::max(sums.max_depth, depth);
  sums.volume.add(depth * area);
  if (!rules_->is_uniform()) sums.area.add(area);
}

void StageLedger::merge(const StageLedger& other) {
  for (std::size_t i = 0; i < fixed_.size(); ++i) {
    const FixedSums more = other.fixed_sums(i);
    fixed_[i].cells += more.cells;
    fixed_[i].lowest = std::min(fixed_[i].lowest, more.lowest);
    fixed_[i].heights += more.heights;
    fixed_[i].weights += more.weights;
    real_[i].volume.merge(other.real_[i].volume);
    real_[i].area.merge(other.real_[i].area);
    real_[i].cells += other.real_[i].cells;
    real_[i].max_depth = std::max(real_[i].max_depth, other.real_[i].max_depth);
  }
}

std::vector<std::byte> StageLedger::bytes() const {
  std::vector<FixedSums> sums(fixed_.size());
  for (std::size_t i = 0; i < sums.size(); ++i) sums[i] = fixed_sums(i);
  const auto fixed = std::as_bytes(std::span(sums));
  const auto real = std::as_bytes(std::span(real_));
  std::vector<std::byte> all(fixed.size() + real.size());
  std::ranges::copy(real, std::ranges::copy(fixed, all.begin()).out);
  return all;
}

void StageLedger::load(std::span<const std::byte> bytes) {
  const auto fixed = std::as_writable_bytes(std::span(fixed_));
  const auto real = std::as_writable_bytes(std::span(real_));
  if (bytes.size() != fixed.size() + real.size()) {
    throw InputError("the sums come from a curve with other levels");
  }
  std::ranges::copy(bytes.first(fixed.size()), fixed.begin());
  std::ranges::copy(bytes.last(real.size()), real.begin());
  std::ranges::fill(tallies_, Tally());
}

StageWater StageLedger::newly_covered(std::size_t surface, bool is_sea) const {
  const FixedSums fixed = fixed_sums(entry_of(surface, is_sea));
  const RealSums& real = real_[entry_of(surface, is_sea)];
  const long double unit = rules_->area_unit;
  StageWater water{real.cells, rules_->is_uniform() ? unit * real.cells : real.area.value(),
                   real.volume.value(), real.max_depth};
  if (fixed.cells == 0) return water;
  // The volume is that of a prism down to the lowest cell, less the ground above that cell. The
  // ground is measured in integers, so that the subtraction loses few digits.
  const __uint128_t weights = rules_->is_uniform() ? fixed.cells : fixed.weights;
  const long double ground =
      static_cast<long double>(fixed.heights - weights * fixed.lowest) * kFixedStep;
  const long double max_depth =
      rules_->surfaces[surface] - (fixed.lowest * kFixedStep - kFixedHeightBound);
  water.cells += fixed.cells;
  water.area += unit * static_cast<long double>(weights);
  water.volume += unit * std::max(static_cast<long double>(weights) * max_depth - ground, 0.0L);
  water.max_depth = std::max(water.max_depth, max_depth);
  return water;
}

}  // namespace quintet::terrain
