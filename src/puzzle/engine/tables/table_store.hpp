#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <utility>

#include "puzzle/engine/tables/pattern_table.hpp"
#include "puzzle/engine/tables/tiers.hpp"
#include "quintet/puzzle.hpp"

namespace quintet::puzzle {

/// What it would take to have a tier in memory. Times are estimates for one present-day core.
struct TierCost {
  double seconds = 0;
  double bytes = 0;  ///< At the peak, beyond what is held already.
};

/// Gives out tables: those that someone still holds, else from the cache, else newly built.
class TableStore {
 public:
  enum class IfUnwritable { warn, fail };

  TableStore(const Options& options, IfUnwritable if_unwritable)
      : folder_(options.cache_folder),
        memory_limit_(options.memory_limit),
        if_unwritable_(if_unwritable) {}

  /// Throws: Cancelled, std::bad_alloc. IoError only under IfUnwritable::fail.
  std::shared_ptr<const PatternTable> get(const Pattern& pattern, const Control& control);

  [[nodiscard]] TierCost cost_of(const Tier& tier) const;

  /// The bytes that more tables may take.
  [[nodiscard]] double room() const;

 private:
  std::shared_ptr<const PatternIndex> index_for(const Pattern& pattern);
  void save(const PatternTable& table, const Control& control);

  std::filesystem::path folder_;
  std::uint64_t memory_limit_;
  IfUnwritable if_unwritable_;
  bool has_warned_ = false;
  std::map<Pattern, std::weak_ptr<const PatternTable>> tables_;
  std::map<std::pair<Shape, int>, std::weak_ptr<const PatternIndex>> indexes_;
};

}  // namespace quintet::puzzle
