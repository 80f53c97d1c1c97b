#include "quintet/terrain/stages.hpp"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <type_traits>

#include "common/core/parallel.hpp"
#include "terrain/engine/geometry.hpp"
#include "terrain/engine/orderless_sum.hpp"
#include "terrain/engine/surface_index.hpp"
#include "terrain/engine/typed_row.hpp"

namespace quintet::terrain {

/// The cells that one surface is the first to cover, with their depths under it. Where all cells
/// have one area, `area` is not kept and `volume` is the sum of depths.
struct StageSums {
  OrderlessSum volume;
  OrderlessSum area;
  std::uint64_t cells = 0;
  double deepest = 0;

  void merge(const StageSums& other) {
    volume.merge(other.volume);
    area.merge(other.area);
    cells += other.cells;
    deepest = std::max(deepest, other.deepest);
  }
};

/// For each surface, the sums of its land and then those of its sea.
using StageLedger = std::vector<StageSums>;

namespace {

/// The least type that holds any cell of type `T` exactly.
template <class T>
using ExactReal = std::conditional_t<std::is_integral_v<T> && sizeof(T) == 8, long double, double>;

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

}  // namespace

struct StageCurve::State {
  CellType type;
  double upward;  ///< Cells times this are greater where they are higher.
  SurfaceIndex surfaces;
  std::vector<double> areas;
  std::vector<double> rounded_surfaces{};
  std::vector<StageLedger> ledgers{};  ///< One for each thread.

  [[nodiscard]] bool is_uniform() const { return areas.size() == 1; }

  void require_type(const GridView& grid) const {
    if (grid.encoding().type != type) throw InputError("the cells are not of the curve's type");
  }

  void open_ledgers(std::size_t count) {
    while (ledgers.size() < count) ledgers.emplace_back(2 * surfaces.size());
  }

  [[nodiscard]] StageLedger total() const {
    StageLedger sum(2 * surfaces.size());
    for (const StageLedger& ledger : ledgers) {
      for (std::size_t i = 0; i < sum.size(); ++i) sum[i].merge(ledger[i]);
    }
    return sum;
  }

  template <class T>
  void add_row(TypedRow<T> ground, TypedRow<T> water, std::size_t columns, const std::uint8_t* sea,
               double area, StageSums* ledger) const {
    using Real = ExactReal<T>;
    const bool weighs = !is_uniform();
    const std::size_t dry = surfaces.size();
    const double sign = upward;
    for (std::size_t column = 0; column < columns; ++column) {
      if (!water.has_data(column)) continue;
      const std::size_t surface = surfaces.first_over(sign * static_cast<Real>(water[column]));
      if (surface == dry) continue;
      const Real top = std::is_same_v<Real, double> ? rounded_surfaces[surface]
                                                    : static_cast<Real>(surfaces[surface]);
      const auto depth = static_cast<double>(top - sign * static_cast<Real>(ground[column]));
      StageSums& sums = ledger[2 * surface + (sea != nullptr && sea[column] != 0 ? 1 : 0)];
      ++sums.cells;
      sums.deepest = std::max(sums.deepest, depth);
      sums.volume.add(depth * area);
      if (weighs) sums.area.add(area);
    }
  }
};

StageCurve::StageCurve(const Encoding& encoding, std::span<const long double> surfaces,
                       std::span<const double> areas)
    : state_(std::make_unique<State>(
          State{encoding.type, encoding.reversed ? -1.0 : 1.0,
                SurfaceIndex(rising_surfaces(surfaces, encoding.reversed)),
                areas.empty() ? std::vector{1.0} : std::vector(areas.begin(), areas.end())})) {
  for (const double area : areas) {
    if (!(area >= 0 && std::isfinite(area))) throw InputError("an area is negative or not finite");
  }
  for (std::size_t i = 0; i < surfaces.size(); ++i) {
    state_->rounded_surfaces.push_back(static_cast<double>(state_->surfaces[i]));
  }
}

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
  if (!state.is_uniform() && end_row({origin, shape}) > state.areas.size()) {
    throw InputError("there are fewer areas than rows");
  }
  const auto add_rows = [&](std::size_t first, std::size_t step) {
    for (std::size_t row = first; row < shape.rows && !control.is_cancelled(); row += step) {
      const std::uint8_t* const sea_row = mask_from(sea, shape.columns, {row, 0}).bytes;
      const double area = state.is_uniform() ? 1 : state.areas[origin.row + row];
      const auto add_typed = [&]<class T>(T) {
        state.add_row<T>({heights, row}, {levels, row}, shape.columns, sea_row, area,
                         state.ledgers[first].data());
      };
      std::visit(add_typed, zero_of(state.type));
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

std::vector<std::byte> StageCurve::sums() const {
  const StageLedger total = state_->total();
  const auto bytes = std::as_bytes(std::span(total));
  return {bytes.begin(), bytes.end()};
}

void StageCurve::merge(std::span<const std::byte> sums) {
  state_->open_ledgers(1);
  StageLedger& ledger = state_->ledgers.front();
  StageLedger other(ledger.size());
  if (sums.size() != std::span(other).size_bytes()) {
    throw InputError("the sums come from a curve with other levels");
  }
  std::memcpy(other.data(), sums.data(), sums.size());
  for (std::size_t i = 0; i < ledger.size(); ++i) ledger[i].merge(other[i]);
}

std::vector<Stage> StageCurve::stages() const {
  struct Water {
    std::uint64_t cells = 0;
    long double area = 0;
    long double volume = 0;
  };
  const State& state = *state_;
  const StageLedger total = state.total();
  const long double unit = state.areas.front();
  std::array<Water, 2> parts;  // The land and the sea.
  long double lowest = INFINITY;
  std::vector<Stage> stages;
  for (std::size_t i = 0; i < state.surfaces.size(); ++i) {
    const long double surface = state.surfaces[i];
    double deepest = 0;
    for (std::size_t part = 0; part < parts.size(); ++part) {
      const StageSums& fresh = total[2 * i + part];
      Water& water = parts[part];
      // All that was wet already grows deeper by the step between the surfaces.
      if (i > 0) water.volume += water.area * (surface - state.surfaces[i - 1]);
      water.cells += fresh.cells;
      water.area = state.is_uniform() ? unit * water.cells : water.area + fresh.area.value();
      water.volume += (state.is_uniform() ? unit : 1) * fresh.volume.value();
      if (std::isinf(fresh.deepest)) water.volume = INFINITY;
      if (fresh.cells > 0 && surface - fresh.deepest <= lowest) {
        lowest = surface - fresh.deepest;
        deepest = fresh.deepest;
      }
    }
    const auto& [land, sea] = parts;
    stages.push_back({land.cells + sea.cells, static_cast<double>(land.area + sea.area),
                      static_cast<double>(land.volume + sea.volume),
                      std::max(deepest, static_cast<double>(surface - lowest)),
                      static_cast<double>(land.area), static_cast<double>(land.volume)});
  }
  return stages;
}

void StageCurve::number_cells(const GridView& levels, std::span<std::uint32_t> numbers) const {
  const State& state = *state_;
  state.require_type(levels);
  const Shape shape = levels.shape();
  if (numbers.size() != shape.cells()) throw InputError("there is not one number for each cell");
  const auto number_typed = [&]<class T>(T) {
    auto number = numbers.begin();
    for (std::size_t row = 0; row < shape.rows; ++row) {
      const TypedRow<T> water(levels, row);
      for (std::size_t column = 0; column < shape.columns; ++column) {
        const std::size_t surface =
            water.has_data(column)
                ? state.surfaces.first_over(state.upward * static_cast<ExactReal<T>>(water[column]))
                : state.surfaces.size();
        *number++ = surface < state.surfaces.size() ? static_cast<std::uint32_t>(surface + 1) : 0;
      }
    }
  };
  std::visit(number_typed, zero_of(state.type));
}

}  // namespace quintet::terrain
