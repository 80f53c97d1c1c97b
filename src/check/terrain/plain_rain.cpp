#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <numeric>
#include <queue>
#include <tuple>

#include "check/terrain/standing_water.hpp"

namespace quintet::check {
namespace {

constexpr std::size_t kNotYet = SIZE_MAX;

/// Returns the cell to which each cell's rain runs, or the cell itself at an outlet or in a pit.
std::vector<std::size_t> steps_downhill(const Catchment& ground,
                                        const std::vector<bool>& is_outlet) {
  const std::vector<long double>& heights = ground.terrain.heights;
  std::vector<std::size_t> next(heights.size());
  std::vector<std::size_t> distances(heights.size(), kNotYet);
  std::queue<std::size_t> queue;
  for (std::size_t cell = 0; cell < heights.size(); ++cell) {
    next[cell] = is_outlet[cell] ? cell : ground.steepest(heights, cell);
    if (next[cell] == cell && !is_outlet[cell]) continue;
    distances[cell] = 0;
    queue.push(cell);
  }
  for (; !queue.empty(); queue.pop()) {
    const std::size_t cell = queue.front();
    for (const std::size_t other : ground.around(cell)) {
      if (heights[other] != heights[cell]) continue;
      if (distances[other] == kNotYet) {
        distances[other] = distances[cell] + 1;
        queue.push(other);
      } else if (next[cell] == cell && distances[other] + 1 == distances[cell]) {
        next[cell] = other;
      }
    }
  }
  return next;
}

template <class Entry>
using LeastFirst = std::priority_queue<Entry, std::vector<Entry>, std::greater<>>;

template <class Entry>
void move_entries(LeastFirst<Entry>& from, LeastFirst<Entry>& to) {
  if (from.size() > to.size()) from.swap(to);
  for (; !from.empty(); from.pop()) to.push(from.top());
  from = {};
}

/// The ponds of a terrain as they rise. Pond 0 takes all water that is lost.
class Ponds {
 public:
  explicit Ponds(const Catchment& ground) : ground_(ground), heights_(ground.terrain.heights) {
    find_basins();
    merged_into_.resize(ponds_.size());
    std::iota(merged_into_.begin(), merged_into_.end(), 0);
    for (std::size_t cell = 0; cell < heights_.size(); ++cell) {
      if (basins_[cell] == 0) continue;
      Pond& pond = ponds_[basins_[cell]];
      pond.dry.emplace(heights_[cell], cell);
      for (const std::size_t other : ground.around(cell)) {
        if (basins_[other] == basins_[cell]) continue;
        const auto [low, high] =
            std::minmax({Spot{heights_[cell], cell}, Spot{heights_[other], other}});
        pond.passes.emplace(high, low);
      }
    }
  }

  /// Returns how much of the drop is lost.
  long double add_drop(std::size_t cell, long double volume) {
    const std::size_t first = pond_at(cell);
    std::size_t id = first;
    while (id != 0 && !ponds_[id].overflow_is_lost) {
      const Sill pass = lowest_pass(id);
      volume = ponds_[id].rise_towards(pass.first.first, volume, ground_);
      if (volume == 0) return 0;
      std::size_t across = pond_at(pass.first.second);
      if (across == id) across = pond_at(pass.second.second);
      if (across != 0 && ponds_[across].base == pass.first.first && lowest_pass(across) == pass) {
        move_entries(ponds_[id].dry, ponds_[across].dry);
        move_entries(ponds_[id].passes, ponds_[across].passes);
        ponds_[across].area += ponds_[id].area;
        merged_into_[id] = across;
      }
      id = across;
    }
    ponds_[first].overflow_is_lost = true;
    return volume;
  }

  long double depth_at(std::size_t cell) {
    const Pond& pond = ponds_[pond_at(cell)];
    return pond.area > 0 && heights_[cell] <= pond.base ? pond.base - heights_[cell] + pond.rise
                                                        : 0;
  }

 private:
  using Spot = std::pair<long double, std::size_t>;  ///< A height, and its cell.
  using Sill = std::pair<Spot, Spot>;                ///< Two cells that touch, the higher first.

  struct Pond {
    long double base = 0;  ///< The water stands `rise` above this height.
    long double rise = 0;
    long double area = 0;
    LeastFirst<Spot> dry{};
    LeastFirst<Sill> passes{};
    bool overflow_is_lost = false;

    /// Covers one cell after another, up to `limit`. Returns the volume that is left over.
    long double rise_towards(long double limit, long double volume, const Catchment& ground) {
      while (true) {
        const long double top = dry.empty() ? limit : std::min(limit, dry.top().first);
        const long double room = area * (top - base - rise);
        if (volume < room) return rise += volume / area, 0;
        volume -= room;
        base = top;
        rise = 0;
        if (top == limit) return volume;
        area += ground.area_of(dry.top().second);
        dry.pop();
      }
    }
  };

  void find_basins() {
    std::vector<bool> is_outlet(heights_.size());
    for (const std::size_t cell : ground_.outlets) is_outlet[cell] = true;
    const std::vector<std::size_t> next = steps_downhill(ground_, is_outlet);
    const auto levels = flood_levels(ground_.terrain, ground_.outlets, ground_.neighbors);
    basins_.assign(heights_.size(), kNotYet);
    for (std::size_t cell = 0; cell < heights_.size(); ++cell) {
      if (is_outlet[cell] || std::isnan(levels[cell])) basins_[cell] = 0;
    }
    for (std::size_t start = 0; start < heights_.size(); ++start) {
      std::size_t end = start;
      while (basins_[end] == kNotYet && next[end] != end) end = next[end];
      if (basins_[end] == kNotYet) add_pit(end);
      for (std::size_t cell = start; cell != end; cell = next[cell]) basins_[cell] = basins_[end];
    }
  }

  void add_pit(std::size_t first) {
    for (std::vector<std::size_t> floor{first}; !floor.empty();) {
      const std::size_t cell = floor.back();
      floor.pop_back();
      if (heights_[cell] != heights_[first] || basins_[cell] != kNotYet) continue;
      basins_[cell] = ponds_.size();
      std::ranges::copy(ground_.around(cell), std::back_inserter(floor));
    }
    ponds_.emplace_back().base = heights_[first];
  }

  std::size_t pond_at(std::size_t cell) {
    std::size_t id = basins_[cell];
    while (merged_into_[id] != id) id = merged_into_[id] = merged_into_[merged_into_[id]];
    return id;
  }

  Sill lowest_pass(std::size_t id) {
    LeastFirst<Sill>& passes = ponds_[id].passes;
    while (pond_at(passes.top().first.second) == pond_at(passes.top().second.second)) passes.pop();
    return passes.top();
  }

  const Catchment& ground_;
  const std::vector<long double>& heights_;
  std::vector<std::size_t> basins_;
  std::vector<Pond> ponds_ = std::vector<Pond>(1);
  std::vector<std::size_t> merged_into_;
};

}  // namespace

PlainRain rain_drop_by_drop(const Catchment& ground, const std::vector<long double>& rain) {
  Ponds ponds(ground);
  PlainRain result{std::vector<long double>(rain.size())};
  for (std::size_t cell = 0; cell < rain.size(); ++cell) {
    if (std::isnan(ground.terrain.heights[cell])) continue;
    result.fallen += rain[cell] * ground.area_of(cell);
    result.lost += ponds.add_drop(cell, rain[cell] * ground.area_of(cell));
  }
  for (std::size_t cell = 0; cell < rain.size(); ++cell) result.depths[cell] = ponds.depth_at(cell);
  return result;
}

}  // namespace quintet::check
