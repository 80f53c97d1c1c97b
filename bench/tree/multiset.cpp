#include <absl/container/btree_set.h>

#include <algorithm>
#include <array>

#include "common/core/stopwatch.hpp"
#include "quintet/ordered_set.hpp"
#include "tree/workload.hpp"

namespace quintet::bench {
namespace {

constexpr std::array kMultisetWorks{"Insert", "Find", "Erase one element", "Erase all of a key"};

/// The seconds of each round, for each kind of work.
using MultisetTimes = std::array<std::vector<double>, kMultisetWorks.size()>;

template <class Set>
void time_multiset(const std::vector<std::uint64_t>& keys, const std::vector<std::uint64_t>& sought,
                   MultisetTimes& times) {
  const auto timed = [](std::vector<double>& rounds, const auto& each, auto work) {
    const Stopwatch watch;
    for (const std::uint64_t key : each) work(key);
    rounds.push_back(watch.seconds() / static_cast<double>(each.size()));
  };
  tidy_heap();
  Set set;
  std::size_t found = 0;
  timed(times[0], keys, [&](auto key) { set.insert(key); });
  timed(times[1], sought, [&](auto key) { found += set.find(key) != set.end() ? 1 : 0; });
  timed(times[2], sought, [&](auto key) { set.erase(set.find(key)); });
  require(found == keys.size() && set.empty(), "every element is found and erased");
  insert_each(set, keys);
  timed(times[3], sought, [&](auto key) { found -= set.erase(key); });
  require(found == 0 && set.empty(), "every key is erased");
}

}  // namespace

void compare_multisets() {
  constexpr int kRounds = 3;
  const std::vector<std::uint64_t> distinct = random_keys(kMillion / 4, 1);
  check::Random random(2);
  std::vector<std::uint64_t> keys(kMillion);
  for (std::uint64_t& key : keys) key = distinct[random.below(distinct.size())];
  std::vector<std::uint64_t> sought = keys;
  random.shuffle(sought);
  MultisetTimes ours;
  MultisetTimes absl;
  for (int round = 0; round < kRounds; ++round) {
    time_multiset<ordered_multiset<std::uint64_t>>(keys, sought, ours);
    time_multiset<absl::btree_multiset<std::uint64_t>>(keys, sought, absl);
  }
  const Table table("A multiset of 1M random 64-bit keys, each about four times",
                    {"Time a call", "Quintet", "absl", "absl ÷ Quintet"});
  for (std::size_t work = 0; work < kMultisetWorks.size(); ++work) {
    std::ranges::sort(ours[work]);
    std::ranges::sort(absl[work]);
    const double our_time = ours[work][kRounds / 2];
    const double absl_time = absl[work][kRounds / 2];
    table.row({kMultisetWorks[work], duration_text(our_time), duration_text(absl_time),
               ratio_text(absl_time / our_time)});
  }
}

}  // namespace quintet::bench
