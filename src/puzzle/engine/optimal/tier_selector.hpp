#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "puzzle/engine/optimal/search.hpp"
#include "puzzle/engine/optimal/table_set.hpp"
#include "puzzle/engine/tables/table_store.hpp"

namespace quintet::puzzle {

/// Chooses the tier of pattern tables for one shape and goal. It starts with no table, and asks for
/// a tier once the searching that is done or foreseen costs as much as getting that tier would.
class TierSelector {
 public:
  TierSelector(const Position& position, const TableStore& store);

  [[nodiscard]] std::unique_ptr<Search> make_search(const Position& position) const;

  /// Counts work that larger tables would have saved. Safe from several threads.
  void add_work(std::uint64_t nodes) { work_ += nodes; }

  /// The seconds of searching to expect at this tier: the work so far and `coming_nodes`, all
  /// `repeats` times over.
  [[nodiscard]] double demand(std::uint64_t coming_nodes, double repeats) const;

  /// Whether some higher tier is expected to take no more than `seconds` of one core.
  [[nodiscard]] bool can_afford_more(double seconds) const;

 private:
  friend class TierLoader;

  struct Candidate {
    Tier tier;
    double seconds;      ///< The last estimate of the time to get it.
    double penalty = 1;  ///< Grows each time the tier could not be had.
  };

  void add(std::vector<Tier> tiers, const TableStore& store);

  Shape shape_;
  int blank_home_;
  bool lacks_catalogues_;  ///< They take milliseconds to list, which an easy board is spared.
  std::vector<Candidate> candidates_;
  std::size_t tiers_passed_ = 0;
  std::unique_ptr<const TableSet> tables_;
  std::atomic<std::uint64_t> work_ = 0;
};

/// Loads the tiers that a Solver's selectors ask for. They share its tables and its memory.
class TierLoader {
 public:
  explicit TierLoader(const Options& options) : store_(options, TableStore::IfUnwritable::warn) {}

  /// Safe from several threads.
  TierSelector& of(const Position& position);

  /// Moves to the highest tier that `seconds` and memory allow, if there is one and `control` does
  /// not cancel it. Requires: no search exists.
  void upgrade(TierSelector& selector, double seconds, const Control& control);

 private:
  bool make_room(const Tier& tier, const TierSelector& keep);

  TableStore store_;
  std::map<std::pair<Shape, int>, TierSelector> selectors_;
  std::mutex mutex_;
};

}  // namespace quintet::puzzle
