#include "puzzle/engine/tables/catalogues.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <map>
#include <set>
#include <utility>

namespace quintet::puzzle {
namespace {

constexpr std::array kCatalogueBytes{400e6, 1000e6, 2000e6};
constexpr int kCatalogueFilterDepth = 12;
constexpr std::size_t kMostViews = 512;

/// Lists the partitions of the tiles into connected groups of nearly equal size.
class Partitions {
 public:
  struct Partition {
    std::vector<CellSet> groups;
    int merit = 0;
  };

  Partitions(Shape shape, int blank_home, int parts)
      : blank_home_(blank_home), parts_(parts), finder_(shape), by_first_cell_(shape.cells()) {
    const int tiles = shape.cells() - 1;
    std::set<CellSet> groups;
    for (int cell = 0; cell < shape.cells(); ++cell) {
      if (cell != blank_home) groups.insert(only(cell));
    }
    for (int size = 2; size <= (tiles + parts - 1) / parts; ++size) {
      groups = grown(groups);
      if (size < tiles / parts) continue;
      for (const CellSet group : groups) {
        by_first_cell_[std::countr_zero(group)].emplace_back(group, merit_of(group));
      }
    }
  }

  [[nodiscard]] std::vector<Partition> best_first() const {
    std::vector<Partition> all;
    Partition begun;
    cover(finder_.all() & ~only(blank_home_), begun, all);
    std::ranges::stable_sort(all, std::greater(), &Partition::merit);
    return all;
  }

 private:
  /// Each of `groups` with one more cell. A group may reach across the blank's home.
  [[nodiscard]] std::set<CellSet> grown(const std::set<CellSet>& groups) const {
    std::set<CellSet> larger;
    for (const CellSet group : groups) {
      CellSet around = finder_.with_neighbors(group);
      if ((around & only(blank_home_)) != 0) around |= finder_.with_neighbors(only(blank_home_));
      for (around &= ~group & ~only(blank_home_); around != 0; around &= around - 1) {
        larger.insert(group | only(std::countr_zero(around)));
      }
    }
    return larger;
  }

  /// A table sees how its own tiles hinder each other. Neighbours do so most, and more along the
  /// rim. A group that encloses the blank's home also sees what the last moves must be.
  [[nodiscard]] int merit_of(CellSet group) const {
    const auto around = [&](int cell) { return finder_.with_neighbors(only(cell)) ^ only(cell); };
    int merit = (around(blank_home_) & ~group) == 0 ? 8 : 0;
    for (CellSet rest = group; rest != 0; rest &= rest - 1) {
      const CellSet neighbors = around(std::countr_zero(rest));
      merit += std::popcount(neighbors & group) * (std::popcount(neighbors) == 2 ? 4 : 2);
    }
    return merit;
  }

  void cover(CellSet open, Partition& begun, std::vector<Partition>& all) const {
    if (std::ssize(begun.groups) == parts_ || open == 0) {
      if (std::ssize(begun.groups) == parts_ && open == 0) all.push_back(begun);
      return;
    }
    for (const auto& [group, merit] : by_first_cell_[std::countr_zero(open)]) {
      if ((group & ~open) != 0) continue;
      begun.groups.push_back(group);
      begun.merit += merit;
      cover(open ^ group, begun, all);
      begun.merit -= merit;
      begun.groups.pop_back();
    }
  }

  int blank_home_;
  int parts_;
  RegionFinder finder_;
  std::vector<std::vector<std::pair<CellSet, int>>> by_first_cell_;  ///< Groups and their merits.
};

}  // namespace

Tier catalogue_of(Shape shape, int blank_home, int parts, double bytes) {
  Tier tier{.filter_depth = kCatalogueFilterDepth};
  std::map<CellSet, Part> known;
  std::set<Pattern> patterns;
  for (const auto& partition : Partitions(shape, blank_home, parts).best_first()) {
    View view;
    std::set<Pattern> missing;
    for (const CellSet homes : partition.groups) {
      if (!known.contains(homes)) known[homes] = standard_part(shape, homes, blank_home);
      view.push_back(known[homes]);
      if (!patterns.contains(view.back().pattern)) missing.insert(view.back().pattern);
    }
    double more_bytes = 0;
    for (const Pattern& pattern : missing) more_bytes += estimated_bytes(pattern);
    if (more_bytes > bytes) continue;
    bytes -= more_bytes;
    patterns.merge(missing);
    tier.views.push_back(std::move(view));
    if (tier.views.size() == kMostViews) break;
  }
  return tier;
}

std::vector<Tier> catalogues_for(Shape shape, int blank_home) {
  std::vector<Tier> tiers = tiers_for(shape, blank_home);
  if (tiers.empty() || shape.cells() <= kMostCellsWithoutCatalogue) return {};
  const auto parts = static_cast<int>(tiers.back().views[0].size());
  std::size_t views = tiers.back().views.size();
  tiers.clear();
  for (const double bytes : kCatalogueBytes) {
    Tier tier = catalogue_of(shape, blank_home, parts, bytes);
    if (tier.views.size() <= views) continue;
    views = tier.views.size();
    tiers.push_back(std::move(tier));
  }
  return tiers;
}

}  // namespace quintet::puzzle
