#include "puzzle/engine/tables/table_store.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "common/core/memory.hpp"
#include "puzzle/engine/tables/table_cache.hpp"

namespace quintet::puzzle {
namespace {

/// However many shapes and goals a batch has, its tables stay within this unless told otherwise.
constexpr double kDefaultMemoryLimit = 3.5e9;

constexpr double kSecondsToLoadByte = 0.4e-9;
constexpr double kSecondsToBuildByte = 22e-9;
constexpr double kSecondsToIndexPlacement = 30e-9;
constexpr double kSecondsToSweepPlacement = 4e-6;
constexpr double kSecondsToStoreFile = 2e-3;
constexpr double kBytesForPlacement = 32;

double seconds_to_make_filter(Shape shape, int depth) {
  const double branching = shape.columns == 2 ? 1.5 : shape.columns == 3 ? 1.9 : 2.2;
  return 400e-9 * shape.cells() * std::pow(branching, depth - 1);
}

}  // namespace

std::shared_ptr<const PatternTable> TableStore::get(const Pattern& pattern,
                                                    const Control& control) {
  if (auto held = tables_[pattern].lock()) return held;
  control.throw_if_cancelled();
  const auto table = std::make_shared<PatternTable>(pattern, index_for(pattern));
  const TableRead read = folder_.empty()
                             ? TableRead::absent
                             : read_table(folder_, pattern, table->words.span(), control);
  if (read == TableRead::unsound) {
    control.warn(fmt::format("the table '{}' is damaged or from another version; rebuilding it",
                             table_path(folder_, pattern).string()));
    table->words = HugeArray<Word>(table->index->words());
  }
  if (read != TableRead::sound) {
    table->build(control);
    if (!folder_.empty()) save(*table, control);
  }
  tables_[pattern] = table;
  return table;
}

std::shared_ptr<const PatternIndex> TableStore::index_for(const Pattern& pattern) {
  std::weak_ptr<const PatternIndex>& known = indexes_[{pattern.shape, pattern.tiles()}];
  std::shared_ptr<const PatternIndex> index = known.lock();
  if (!index) known = index = std::make_shared<PatternIndex>(pattern.shape, pattern.tiles());
  return index;
}

void TableStore::save(const PatternTable& table, const Control& control) {
  try {
    write_table(folder_, table.pattern, table.words.span(), control);
  } catch (const Cancelled&) {
    throw;
  } catch (const std::runtime_error& error) {
    if (if_unwritable_ == IfUnwritable::fail) throw IoError(error.what());
    if (std::exchange(has_warned_, true)) return;
    control.warn(fmt::format("{}; working from memory, so the next run will build tables again",
                             error.what()));
  }
}

TierCost TableStore::cost_of(const Tier& tier) const {
  TierCost cost;
  double scratch = 0;
  std::set<int> indexed_sizes;
  for (const Pattern& pattern : tier.patterns()) {
    const auto held = tables_.find(pattern);
    if (held != tables_.end() && !held->second.expired()) continue;
    const double bytes = estimated_bytes(pattern);
    const auto placements = static_cast<double>(choose(pattern.shape.cells(), pattern.tiles()));
    cost.bytes += bytes;
    if (indexed_sizes.insert(pattern.tiles()).second) {
      cost.bytes += placements * kBytesForPlacement;
      cost.seconds += placements * kSecondsToIndexPlacement;
    }
    const auto file = folder_.empty() ? std::nullopt : describe_table(table_path(folder_, pattern));
    if (file && file->usable) {
      cost.seconds += bytes * kSecondsToLoadByte;
    } else {
      cost.seconds +=
          bytes * kSecondsToBuildByte + placements * kSecondsToSweepPlacement + kSecondsToStoreFile;
      scratch = std::max(scratch, bytes);
    }
  }
  cost.bytes += scratch;
  cost.seconds += seconds_to_make_filter(tier.views[0][0].pattern.shape, tier.filter_depth);
  return cost;
}

double TableStore::room() const {
  double room = memory_limit_ != 0 ? static_cast<double>(memory_limit_) : kDefaultMemoryLimit;
  for (const auto& [pattern, table] : tables_) {
    if (!table.expired()) room -= estimated_bytes(pattern);
  }
  return std::min(room, 0.8 * static_cast<double>(available_memory()));
}

}  // namespace quintet::puzzle
