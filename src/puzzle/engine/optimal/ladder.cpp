#include "puzzle/engine/optimal/ladder.hpp"

#include <algorithm>
#include <new>

namespace quintet::puzzle {
namespace {

constexpr double kSecondsForNode = 40e-9;

}  // namespace

Ladder::Ladder(const Position& position, const TableStore& store) {
  for (const Tier& tier : tiers_for(position.shape, position.blank_home)) {
    rungs_.push_back({tier, store.cost_of(tier).seconds});
  }
}

std::unique_ptr<Search> Ladder::make_search(const Position& position) const {
  return heuristic_ ? make_pattern_search(position, *heuristic_) : make_conflict_search(position);
}

double Ladder::demand(std::uint64_t coming_nodes, double repeats) const {
  return static_cast<double>(work_ + coming_nodes) * repeats * kSecondsForNode;
}

bool Ladder::can_afford_more(double seconds) const {
  return std::ranges::any_of(std::span(rungs_).subspan(climbed_), [&](const Rung& rung) {
    return rung.seconds * rung.penalty <= seconds;
  });
}

Ladder& Ladders::of(const Position& position) {
  const std::scoped_lock lock(mutex_);
  return ladders_.try_emplace({position.shape, position.blank_home}, position, store_)
      .first->second;
}

void Ladders::climb(Ladder& ladder, double seconds, const Control& control) {
  for (std::size_t height = ladder.rungs_.size(); height > ladder.climbed_; --height) {
    Ladder::Rung& rung = ladder.rungs_[height - 1];
    rung.seconds = store_.cost_of(rung.tier).seconds;  // Another process may have built it.
    if (rung.seconds * rung.penalty > seconds) continue;
    try {
      if (make_room(rung.tier, ladder)) {
        ladder.heuristic_ = std::make_unique<Heuristic>(
            rung.tier, [&](const Pattern& pattern) { return store_.get(pattern, control); });
        ladder.climbed_ = height;
        ladder.work_ = 0;
        return;
      }
    } catch (const Cancelled&) {
      rung.penalty *= 2;
      return;
    } catch (const std::bad_alloc&) {
      control.warn("memory is too short for larger tables; going on with smaller ones");
    }
    rung.penalty = 4 * seconds / rung.seconds;
  }
}

/// Gives up the tables of other shapes and goals, if that is what it takes.
bool Ladders::make_room(const Tier& tier, const Ladder& keep) {
  for (auto& [key, other] : ladders_) {
    if (store_.cost_of(tier).bytes <= store_.room()) return true;
    if (&other == &keep) continue;
    other.heuristic_.reset();
    other.climbed_ = 0;
  }
  return store_.cost_of(tier).bytes <= store_.room();
}

}  // namespace quintet::puzzle
