#include "quintet/terrain/stages.hpp"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <cmath>

#include "common/core/parallel.hpp"
#include "terrain/engine/drainage/real_heights.hpp"
#include "terrain/engine/geometry.hpp"
#include "terrain/engine/stage_ledger.hpp"

namespace quintet::terrain {
namespace {

std::vector<long double> rising_surfaces(std::span<const long double> surfaces, bool reversed) {
  if (surfaces.empty()) throw InputError("a stage curve needs at least one level");
  std::vector<long double> rising;
  for (const long double surface : surfaces) {
    rising.push_back(reversed ? -surface : surface);
    if (!std::isfinite(static_cast<double>(surface))) throw InputError("a level is not finite");
  }
  if (!std::ranges::is_sorted(rising)) throw InputError("the levels are not from the lowest up");
  return rising;
}

std::vector<double> checked_areas(std::span<const double> areas) {
  for (const double area : areas) {
    if (!std::isfinite(area) || area < 0) throw InputError("an area is negative or not finite");
  }
  return areas.empty() ? std::vector{1.0} : std::vector(areas.begin(), areas.end());
}

}  // namespace

struct StageCurve::State {
  Encoding encoding;
  StageRules rules;
  std::vector<StageLedger> ledgers{};  ///< One for each thread.

  void require_type(const GridView& grid) const {
    if (grid.encoding().type == encoding.type && grid.encoding().reversed == encoding.reversed)
      return;
    throw InputError("the cells are not of the curve's type");
  }

  void open_ledgers(std::size_t count) {
    while (ledgers.size() < count) ledgers.emplace_back(rules);
  }

  [[nodiscard]] StageLedger total() const {
    StageLedger sum(rules);
    for (const StageLedger& ledger : ledgers) sum.merge(ledger);
    return sum;
  }
};

StageCurve::StageCurve(const Encoding& encoding, std::span<const long double> surfaces,
                       std::span<const double> areas)
    : state_(std::make_unique<State>(State{
          encoding,
          {SurfaceIndex(rising_surfaces(surfaces, encoding.reversed)), checked_areas(areas)}})) {}

StageCurve::StageCurve(StageCurve&&) noexcept = default;
StageCurve& StageCurve::operator=(StageCurve&&) noexcept = default;
StageCurve::~StageCurve() = default;

void StageCurve::add(Cell origin, const GridView& heights, const GridView& levels, MaskView sea,
                     const Control& control) {
  State& state = *state_;
  const Shape shape = heights.shape();
  state.require_type(heights);
  state.require_type(levels);
  if (levels.shape() != shape) throw InputError("the levels differ from the heights in shape");
  if (!state.rules.is_uniform() && end_row({origin, shape}) > state.rules.areas.size()) {
    throw InputError("there are fewer areas than rows");
  }
  const auto add_rows = [&](std::size_t first, std::size_t step) {
    for (std::size_t row = first; row < shape.rows && !control.is_cancelled(); row += step) {
      const double area = state.rules.areas[state.rules.is_uniform() ? 0 : origin.row + row];
      state.ledgers[first].add_row(heights, levels, row,
                                   mask_from(sea, shape.columns, {row, 0}).bytes, area);
    }
  };
  constexpr std::uint64_t kCellsWorthAThread = 1 << 16;
  const std::size_t threads =
      std::clamp<std::size_t>(shape.cells() / kCellsWorthAThread, 1, thread_count(control));
  state.open_ledgers(threads);
  if (threads == 1) {
    add_rows(0, 1);
  } else {
    with_threads(control, [&] {
      tbb::parallel_for(std::size_t{0}, threads, [&](std::size_t i) { add_rows(i, threads); });
    });
  }
  control.throw_if_cancelled();
}

std::vector<std::byte> StageCurve::sums() const { return state_->total().bytes(); }

void StageCurve::merge(std::span<const std::byte> sums) {
  StageLedger other(state_->rules);
  other.load(sums);
  state_->open_ledgers(1);
  state_->ledgers.front().merge(other);
}

std::vector<Stage> StageCurve::stages() const {
  const SurfaceIndex& surfaces = state_->rules.surfaces;
  const StageLedger total = state_->total();
  const auto rise = [&](StageWater& water, std::size_t surface, bool is_sea) {
    // All that was wet already grows deeper by the step between the surfaces.
    const long double step = water.cells > 0 ? surfaces[surface] - surfaces[surface - 1] : 0;
    const StageWater fresh = total.newly_covered(surface, is_sea);
    water = {water.cells + fresh.cells, water.area + fresh.area,
             water.volume + water.area * step + fresh.volume,
             std::max(water.max_depth + step, fresh.max_depth)};
    if (std::isinf(water.max_depth)) water.volume = INFINITY;
  };
  StageWater land;
  StageWater sea;
  std::vector<Stage> stages;
  for (std::size_t surface = 0; surface < surfaces.size(); ++surface) {
    rise(land, surface, false);
    rise(sea, surface, true);
    stages.push_back({land.cells + sea.cells, static_cast<double>(land.area + sea.area),
                      static_cast<double>(land.volume + sea.volume),
                      static_cast<double>(std::max(land.max_depth, sea.max_depth)),
                      static_cast<double>(land.area), static_cast<double>(land.volume)});
  }
  return stages;
}

void StageCurve::number_cells(const GridView& levels, std::span<std::uint32_t> numbers) const {
  state_->require_type(levels);
  const SurfaceIndex& surfaces = state_->rules.surfaces;

  const Shape shape = levels.shape();
  if (numbers.size() != shape.cells()) throw InputError("there is not one number for each cell");
  with_real_for(state_->encoding.type, [&]<class Real>(Real) {
    std::vector<Real> water(shape.columns);
    auto number = numbers.begin();
    for (std::size_t row = 0; row < shape.rows; ++row) {
      load_reals(levels, {row, 0}, water.size(), water.data());
      for (const Real level : water) {
        const std::size_t surface =
            std::isnan(level) ? surfaces.size() : surfaces.first_over(level);
        *number++ = surface < surfaces.size() ? static_cast<std::uint32_t>(surface + 1) : 0;
      }
    }
  });
}

}  // namespace quintet::terrain
