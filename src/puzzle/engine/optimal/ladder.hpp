#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "puzzle/engine/optimal/heuristic.hpp"
#include "puzzle/engine/tables/table_store.hpp"

namespace quintet::puzzle {

/// The tiers of one shape and goal, and how far up them the searches have come. It starts with no
/// table, and a tier is due once the searching that is done or foreseen costs as much as it would.
class Ladder {
 public:
  Ladder(const Position& position, const TableStore& store);

  [[nodiscard]] std::unique_ptr<Search> make_search(const Position& position) const;

  /// Counts work that larger tables would have saved. Safe from several threads.
  void add_work(std::uint64_t nodes) { work_ += nodes; }

  /// The seconds of searching to expect at this tier: the work so far and `coming_nodes`, all
  /// `repeats` times over.
  [[nodiscard]] double demand(std::uint64_t coming_nodes, double repeats) const;

  /// Whether some higher tier is expected to take no more than `seconds` of one core.
  [[nodiscard]] bool can_afford_more(double seconds) const;

 private:
  friend class Ladders;

  struct Rung {
    Tier tier;
    double seconds;      ///< As last estimated.
    double penalty = 1;  ///< Grows each time the tier could not be had.
  };

  std::vector<Rung> rungs_;
  std::size_t climbed_ = 0;
  std::unique_ptr<const Heuristic> heuristic_;
  std::atomic<std::uint64_t> work_ = 0;
};

/// A Solver's ladders, which share their tables and their memory.
class Ladders {
 public:
  explicit Ladders(const Options& options) : store_(options, TableStore::IfUnwritable::warn) {}

  /// Safe from several threads.
  Ladder& of(const Position& position);

  /// Moves to the highest tier that `seconds` and memory allow, if there is one and `control` does
  /// not cancel it. Requires: no search exists.
  void climb(Ladder& ladder, double seconds, const Control& control);

 private:
  bool make_room(const Tier& tier, const Ladder& keep);

  TableStore store_;
  std::map<std::pair<Shape, int>, Ladder> ladders_;
  std::mutex mutex_;
};

}  // namespace quintet::puzzle
