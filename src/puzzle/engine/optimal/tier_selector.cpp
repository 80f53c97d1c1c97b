#include "puzzle/engine/optimal/tier_selector.hpp"

#include <algorithm>
#include <new>
#include <span>

#include "puzzle/engine/tables/catalogues.hpp"

namespace quintet::puzzle {
namespace {

constexpr double kSecondsForNode = 40e-9;
constexpr double kSecondsWorthCatalogues = 0.3;

}  // namespace

TierSelector::TierSelector(const Position& position, const TableStore& store)
    : shape_(position.shape),
      blank_home_(position.blank_home),
      lacks_catalogues_(shape_.cells() > kMostCellsWithoutCatalogue &&
                        shape_.cells() <= kMaxTableCells) {
  add(tiers_for(shape_, blank_home_), store);
}

void TierSelector::add(std::vector<Tier> tiers, const TableStore& store) {
  for (Tier& tier : tiers) {
    const double seconds = store.cost_of(tier).seconds;
    candidates_.push_back({std::move(tier), seconds});
  }
}

std::unique_ptr<Search> TierSelector::make_search(const Position& position) const {
  return tables_ ? make_pattern_search(position, *tables_) : make_conflict_search(position);
}

double TierSelector::demand(std::uint64_t coming_nodes, double repeats) const {
  return static_cast<double>(work_ + coming_nodes) * repeats * kSecondsForNode;
}

bool TierSelector::can_afford_more(double seconds) const {
  if (lacks_catalogues_ && seconds >= kSecondsWorthCatalogues) return true;
  return std::ranges::any_of(
      std::span(candidates_).subspan(tiers_passed_),
      [&](const Candidate& candidate) { return candidate.seconds * candidate.penalty <= seconds; });
}

TierSelector& TierLoader::of(const Position& position) {
  const std::scoped_lock lock(mutex_);
  return selectors_.try_emplace({position.shape, position.blank_home}, position, store_)
      .first->second;
}

void TierLoader::upgrade(TierSelector& selector, double seconds, const Control& control) {
  if (seconds >= kSecondsWorthCatalogues && std::exchange(selector.lacks_catalogues_, false)) {
    selector.add(catalogues_for(selector.shape_, selector.blank_home_), store_);
  }
  for (std::size_t tier = selector.candidates_.size(); tier > selector.tiers_passed_; --tier) {
    TierSelector::Candidate& candidate = selector.candidates_[tier - 1];
    // Another process may have built it since the last estimate.
    candidate.seconds = store_.cost_of(candidate.tier).seconds;
    if (candidate.seconds * candidate.penalty > seconds) continue;
    try {
      if (make_room(candidate.tier, selector)) {
        selector.tables_ = std::make_unique<TableSet>(
            candidate.tier, [&](const Pattern& pattern) { return store_.get(pattern, control); });
        selector.tiers_passed_ = tier;
        selector.work_ = 0;
        return;
      }
    } catch (const Cancelled&) {
      candidate.penalty *= 2;
      return;
    } catch (const std::bad_alloc&) {
      control.warn("memory is too short for larger tables; going on with smaller ones");
    }
    candidate.penalty = 4 * seconds / candidate.seconds;
  }
}

/// Gives up the tables of other shapes and goals, if that is what it takes.
bool TierLoader::make_room(const Tier& tier, const TierSelector& keep) {
  for (auto& [key, other] : selectors_) {
    if (store_.cost_of(tier).bytes <= store_.room()) return true;
    if (&other == &keep) continue;
    other.tables_.reset();
    other.tiers_passed_ = 0;
  }
  return store_.cost_of(tier).bytes <= store_.room();
}

}  // namespace quintet::puzzle
