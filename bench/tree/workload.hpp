#pragma once

#include <malloc.h>

#include <cstddef>
#include <cstdint>
#include <ext/pb_ds/assoc_container.hpp>
#include <ext/pb_ds/tree_policy.hpp>
#include <functional>
#include <string>
#include <vector>

#include "check/random.hpp"
#include "support/report.hpp"

namespace quintet::bench {

inline constexpr std::size_t kMillion = 1'000'000;

/// GNU's red-black tree, with the subtree sizes that rank and nth need.
template <class Key>
using PbdsSet =
    __gnu_pbds::tree<Key, __gnu_pbds::null_type, std::less<Key>, __gnu_pbds::rb_tree_tag,
                     __gnu_pbds::tree_order_statistics_node_update>;

/// Distinct keys in random order: SplitMix64 repeats nothing within its period.
inline std::vector<std::uint64_t> random_keys(std::size_t count, std::uint64_t seed) {
  check::Random random(seed);
  std::vector<std::uint64_t> keys(count);
  for (std::uint64_t& key : keys) key = random.next();
  return keys;
}

template <class Set, class Key>
void insert_each(Set& set, const std::vector<Key>& keys) {
  for (const Key& key : keys) set.insert(key);
}

/// What malloc has handed out, its own headers included.
inline std::size_t heap_bytes() { return mallinfo2().uordblks; }

/// Merges the heap's free pieces, so that no container inherits another's scattered ones.
inline void tidy_heap() { malloc_trim(0); }

inline std::string millions(std::size_t count) { return std::to_string(count / kMillion) + "M"; }

enum class KeyKind { kRandom, kSorted, kStrings };

/// std::set and pb_ds take over a minute on ten million keys.
enum class Peers { kAll, kAbslOnly };

/// Insert, find, iterate and erase, beside absl::btree_set, std::set and pb_ds.
void compare_basics(KeyKind kind, std::size_t size, Peers peers = Peers::kAll);

/// Insert, find and erase with four of each key on average, beside absl::btree_multiset.
void compare_multisets();

/// Rank and nth, beside pb_ds.
void compare_order_operations(std::size_t size);

/// Split and join at 1M and at 10M keys, and the bytes a key before and after.
void measure_scaling();

void compare_unions();

}  // namespace quintet::bench
