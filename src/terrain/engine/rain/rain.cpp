// Fill-Spill-Merge (Barnes, Callaghan and Wickert, 2021). Rain runs to the pits and settles in the
// tree of depressions, and each lake is then spread over its cells.

#include <fmt/format.h>

#include <cmath>
#include <cstring>
#include <new>

#include "terrain/engine/drainage/real_heights.hpp"
#include "terrain/engine/hollows/row_areas.hpp"
#include "terrain/engine/rain/depression_tree.hpp"
#include "terrain/engine/rain/memory.hpp"
#include "terrain/engine/scatter.hpp"
#include "terrain/engine/scratch.hpp"
#include "terrain/engine/tile_tree.hpp"
#include "terrain/engine/typed_row.hpp"
#include "terrain/engine/way_ends.hpp"

namespace quintet::terrain {
namespace {

/// Progress is counted in visits to cells. Five passes follow those that find the pits.
constexpr std::uint64_t kRainVisits = kPitVisits + 5;
constexpr std::uint64_t kRainBytesPerCell = 12;

void require_room_for_rain(Shape shape, std::uint64_t bytes, std::uint64_t memory) {
  if (bytes <= memory) return;
  throw LimitError(
      fmt::format("rain on this grid of {} x {} cells needs {} MiB of working memory, but only {} "
                  "MiB is allowed",
                  shape.rows, shape.columns, divide_up(bytes, 1 << 20), memory >> 20));
}

/// Stores the depth of rain on each cell of a row.
void load_rain(const Rainfall& rainfall, std::uint64_t row, std::span<double> depths) {
  const auto load = [&]<class Number>(Number) {
    const TypedRow<Number> cells(*rainfall.grid, row);
    for (std::size_t column = 0; column < depths.size(); ++column) {
      const double depth = rainfall.depth + rainfall.scale * static_cast<double>(cells[column]);
      depths[column] = cells.has_data(column) ? depth : 0;
      if (depths[column] >= 0 && std::isfinite(depths[column])) continue;
      throw InputError(
          fmt::format("the rain on cell [{}, {}] is negative or infinite", row, column));
    }
  };
  std::visit(load, zero_of(rainfall.grid->encoding().type));
}

/// A lake's level is `rise` above `base`. The two are kept apart so that a thin sheet of water on
/// high ground loses no digits.
template <class Real>
struct LakeSurface {
  Real base;
  double rise = 0;
};

template <class Real>
class FillSpillMerge {
 public:
  /// Until the depths are known, their memory holds the pit of each cell.
  FillSpillMerge(const GridView& grid, const RunoffRules& rules, void* depths,
                 ProgressMeter& progress)
      : grid_(grid),
        rules_(rules),
        shape_(grid.shape()),
        areas_(rules, shape_),
        progress_(progress),
        depths_(static_cast<std::byte*>(depths)),
        pits_(new(depths) std::uint32_t[shape_.cells()], shape_.cells()),
        heights_(shape_.columns) {}

  WaterBalance run(const Rainfall& rainfall, std::uint64_t memory) {
    WaterBalance balance;
    RainLakes<Real> lakes;
    {
      PitGraph<Real> graph = find_pits<Real>(grid_, rules_, pits_, progress_);
      require_room_for_rain(shape_, graph.pit_count * DepressionTree<Real>::kBytesPerPit, memory);
      DepressionTree<Real> tree(std::move(graph));
      measure_capacities(tree);
      balance.fallen = pour(rainfall, tree);
      lakes = std::move(tree).settle();
    }
    const double unit = areas_.unit() * rules_.scale;
    for (const RainLake<Real>& lake : lakes.lakes) balance.held += lake.volume;
    const std::vector<LakeSurface<Real>> surfaces = find_surfaces(lakes);
    // These are the types in which `depths` works, so that a deluge gives the same bits.
    if (depth_type(grid_.encoding().type) == CellType::float64) {
      store_depths<double, long double>(surfaces);
    } else if (rules_.scale == 1) {
      store_depths<float, double>(surfaces);
    } else {
      store_depths<float, long double>(surfaces);
    }
    return {balance.fallen * areas_.unit(), balance.held * unit, lakes.lost * unit};
  }

 private:
  /// Loads a row's heights, and returns its pits.
  std::uint32_t* load_row(std::uint64_t row) {
    unreported_ += shape_.columns;
    if (unreported_ >= kTileSide * kTileSide) progress_.advance(std::exchange(unreported_, 0));
    load_reals(grid_, {row, 0}, shape_.columns, heights_.data());
    return &pits_[row * shape_.columns];
  }

  void measure_capacities(DepressionTree<Real>& tree) {
    for (std::uint64_t row = 0; row < shape_.rows; ++row) {
      const std::uint32_t* pits = load_row(row);
      const double area = areas_.weight(row);
      for (std::size_t column = 0; column < shape_.columns; ++column) {
        const Real height = heights_[column];
        const Real filled = tree.filled_level(pits[column]);
        if (!(height < filled)) continue;
        if (std::isinf(tree.height_between(filled, height))) throw_bottomless({row, column});
        tree.add_cell(pits[column], height, area);
      }
    }
    tree.finish_capacities();
  }

  /// Gives each pit the rain of its basin. Returns the sum of the rain's depths, each times the
  /// weight of its row.
  double pour(const Rainfall& rainfall, DepressionTree<Real>& tree) {
    std::vector<double> rain(shape_.columns, rainfall.depth);
    long double fallen = 0;
    for (std::uint64_t row = 0; row < shape_.rows; ++row) {
      const std::uint32_t* pits = load_row(row);
      if (rainfall.grid) load_rain(rainfall, row, rain);
      const double volume_of_depth = areas_.weight(row) / rules_.scale;
      double on_row = 0;
      std::uint32_t with_data = 0;
      scatter(pits, shape_.columns, [&](std::size_t column, std::size_t pit) {
        if (std::isnan(heights_[column])) return;
        tree.add_water(static_cast<Node>(pit), rain[column] * volume_of_depth);
        on_row += rain[column];
        ++with_data;
      });
      // One product rounds less than many sums.
      fallen += (rainfall.grid ? on_row : rainfall.depth * with_data) * areas_.weight(row);
    }
    if (std::isinf(static_cast<double>(fallen * areas_.unit()))) {
      throw InputError("the rain's volume is too large to count");
    }
    return static_cast<double>(fallen);
  }

  /// Replaces each cell's pit by its lake, and returns the surface of each lake.
  std::vector<LakeSurface<Real>> find_surfaces(RainLakes<Real>& lakes) {
    std::vector<std::uint32_t> starts(lakes.lakes.size() + 1);
    for (std::uint64_t row = 0; row < shape_.rows; ++row) {
      std::uint32_t* pits = load_row(row);
      for (std::size_t column = 0; column < shape_.columns; ++column) {
        const std::uint32_t id = lakes.lake_of_pit[pits[column]];
        const RainLake<Real>& lake = lakes.lakes[id];
        const bool may_be_wet = heights_[column] < lake.spill;
        pits[column] = may_be_wet ? id : 0;
        if (may_be_wet & !lake.is_full) ++starts[id];
      }
    }
    lakes.lake_of_pit = std::vector<std::uint32_t>();
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<std::uint32_t> cells(starts.back());
    progress_.advance(shape_.cells());
    for (auto cell = static_cast<std::uint32_t>(pits_.size()); cell-- > 0;) {
      if (!lakes.lakes[pits_[cell]].is_full) cells[--starts[pits_[cell]]] = cell;
    }
    std::vector<LakeSurface<Real>> surfaces(lakes.lakes.size());
    const auto level_lakes = [&]<class Number>(Number) {
      if constexpr (std::is_same_v<RealFor<Number>, Real>) {
        for (std::size_t id = 0; id < surfaces.size(); ++id) {
          const RainLake<Real>& lake = lakes.lakes[id];
          const std::span under(cells.data() + starts[id], cells.data() + starts[id + 1]);
          surfaces[id] = lake.is_full ? LakeSurface<Real>{lake.spill} : spread<Number>(lake, under);
        }
      }
    };
    std::visit(level_lakes, zero_of(grid_.encoding().type));
    return surfaces;
  }

  /// Finds the surface of a lake that is not full, from the `cells` below its spill level. Each
  /// round spreads the water over them all, and drops those that stand out of it (Michelot, 1986).
  template <class Number>
  LakeSurface<Real> spread(const RainLake<Real>& lake, std::span<std::uint32_t> cells) const {
    const auto columns = static_cast<std::uint32_t>(shape_.columns);
    const Real sign = grid_.encoding().reversed ? -1 : 1;
    const auto height_of = [&](std::uint32_t cell) -> Real {
      const auto* heights = static_cast<const Number*>(grid_.cells());
      const std::uint64_t row = cell / columns;
      return sign * heights[row * grid_.stride() + cell % columns];
    };
    Real base = lake.spill;
    for (const std::uint32_t cell : cells) base = std::min(base, height_of(cell));
    double rise = DepressionTree<Real>::height_between(lake.spill, base);
    while (true) {
      double area = 0;
      double volume = lake.volume;
      std::size_t kept = 0;
      for (const std::uint32_t cell : cells) {
        const double above = DepressionTree<Real>::height_between(height_of(cell), base);
        const double weight = above <= rise ? areas_.weight(cell / columns) : 0;
        area += weight;
        volume += weight * above;
        cells[kept] = cell;
        kept += above <= rise;
      }
      const double next = volume / area;
      if (!(next < rise)) return {base, rise * rules_.scale};
      rise = next;
      cells = cells.first(kept);
    }
  }

  /// Replaces each cell's lake by its depth. A depth may take more bytes than a lake's number, so
  /// this
  /// works from the last row up.
  template <class Depth, class Wide>
  void store_depths(const std::vector<LakeSurface<Real>>& surfaces) {
    std::vector<Depth> depths(shape_.columns);
    const Wide scale = rules_.scale;
    for (std::uint64_t row = shape_.rows; row-- > 0;) {
      const std::uint32_t* lakes = load_row(row);
      for (std::size_t column = 0; column < shape_.columns; ++column) {
        depths[column] = NAN;
        if (lakes[column] == 0) continue;
        const auto [base, rise] = surfaces[lakes[column]];
        const auto depth = static_cast<Depth>(
            (static_cast<Wide>(base) - static_cast<Wide>(heights_[column])) * scale + rise);
        if (depth > 0) depths[column] = depth;
      }
      const std::size_t bytes = depths.size() * sizeof(Depth);
      std::memcpy(depths_ + row * bytes, depths.data(), bytes);
    }
  }

  const GridView& grid_;
  const RunoffRules& rules_;
  Shape shape_;
  RowAreas areas_;
  ProgressMeter& progress_;
  std::uint64_t unreported_ = 0;
  std::byte* depths_;
  std::span<std::uint32_t> pits_;
  std::vector<Real> heights_;
};

}  // namespace

std::uint64_t working_bytes_for_rain(Shape shape) {
  if (shape.cells() >= kWayEnd) throw LimitError("rain takes grids of fewer than 2^31 cells");
  return kRainBytesPerCell * shape.cells();
}

WaterBalance rain(const GridView& grid, const Rainfall& rainfall, void* depths,
                  const RunoffRules& rules, std::uint64_t memory, const Control& control) {
  const Shape shape = grid.shape();
  require_room_for_rain(shape, working_bytes_for_rain(shape), memory);
  const std::size_t depth_bytes = size_of(depth_type(grid.encoding().type));
  if (depths == nullptr || reinterpret_cast<std::uintptr_t>(depths) % depth_bytes != 0) {
    throw InputError("the depths are to go to a null or misaligned address");
  }
  const std::span output(static_cast<const std::byte*>(depths), shape.cells() * depth_bytes);
  require_apart(grid, output);
  if (rainfall.grid) {
    require_apart(*rainfall.grid, output);
    if (const Shape given = rainfall.grid->shape(); given != shape) {
      throw InputError(fmt::format("the rain has {} x {} cells, but the grid has {} x {}",
                                   given.rows, given.columns, shape.rows, shape.columns));
    }
  } else if (!std::isfinite(rainfall.depth) || rainfall.depth < 0) {
    throw InputError(fmt::format("the rain cannot be {} deep", rainfall.depth));
  }
  prefer_huge_pages(depths, output.size());
  const std::uint64_t visits = kRainVisits + tracing_visits({shape, rules.outlets});
  ProgressMeter progress(control, "raining", visits * shape.cells());
  const auto run = [&]<class Number>(Number) {
    return FillSpillMerge<RealFor<Number>>(grid, rules, depths, progress).run(rainfall, memory);
  };
  return std::visit(run, zero_of(grid.encoding().type));
}

}  // namespace quintet::terrain
