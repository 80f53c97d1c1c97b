#include <absl/container/btree_set.h>
#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "common/core/stopwatch.hpp"
#include "quintet/ordered_set.hpp"
#include "tree/workload.hpp"

namespace quintet::bench {
namespace {

using OurSet = ordered_set<std::uint64_t>;
using AbslSet = absl::btree_set<std::uint64_t>;

void split_and_join(OurSet& set, check::Random& random, std::size_t times) {
  for (; times > 0; --times) set.join(set.split(random.next()));
}

template <class Query>
std::uint64_t sum_over(const std::vector<std::uint64_t>& probes, Query query) {
  std::uint64_t sum = 0;
  for (const std::uint64_t probe : probes) sum += query(probe);
  return sum;
}

/// The median time of `unite`, on copies of both sets that are made and destroyed off the clock.
template <class Set, class Unite>
double union_seconds(const Set& a, const Set& b, std::size_t expected_size, Unite unite) {
  std::vector<double> samples;
  for (int round = 0; round < 7; ++round) {
    Set mine = a;
    Set theirs = b;
    const Stopwatch watch;
    const Set result = unite(mine, theirs);
    samples.push_back(watch.seconds());
    require(result.size() == expected_size, "the union has every key once");
  }
  std::ranges::sort(samples);
  return samples[samples.size() / 2];
}

}  // namespace

void compare_order_operations(std::size_t size) {
  tidy_heap();
  OurSet ours;
  PbdsSet<std::uint64_t> pbds;
  insert_each(ours, random_keys(size, 1));
  insert_each(pbds, random_keys(size, 1));
  const Table table("Order operations on " + millions(size) + " random 64-bit keys",
                    {"Time each", "Quintet", "pb_ds", "pb_ds ÷ Quintet"});
  const std::vector<std::uint64_t> probes = random_keys(300'000, 4);
  const auto compare = [&](const char* work, auto our_query, auto pbds_query) {
    std::uint64_t our_sum = 0;
    std::uint64_t pbds_sum = 0;
    const auto times = median_seconds(3, {[&] { our_sum = sum_over(probes, our_query); },
                                          [&] { pbds_sum = sum_over(probes, pbds_query); }});
    require(our_sum == pbds_sum, "both give the same answers");
    const auto count = static_cast<double>(probes.size());
    table.row({work, duration_text(times[0] / count), duration_text(times[1] / count),
               ratio_text(times[1] / times[0])});
  };
  compare(
      "Rank", [&](auto key) { return ours.rank(key); },
      [&](auto key) { return pbds.order_of_key(key); });
  compare(
      "Nth", [&](auto number) { return *ours.nth(number % size); },
      [&](auto number) { return *pbds.find_by_order(number % size); });
}

void measure_scaling() {
  constexpr std::size_t kRounds = 5;
  constexpr std::size_t kCuts = kMillion / kRounds;
  tidy_heap();
  const Table memory("Bytes a 64-bit key, with malloc's own",
                     {"Keys", "After random inserts", "After 1M splits and joins"});
  check::Random random(6);
  OurSet small;
  OurSet large;
  for (const auto& [set, size] : {std::pair(&small, kMillion), std::pair(&large, 10 * kMillion)}) {
    const std::vector<std::uint64_t> keys = random_keys(size, 1);
    const std::size_t before = heap_bytes();
    const auto bytes_a_key = [&] {
      return fmt::format(
          "{:.2f}", static_cast<double>(heap_bytes() - before) / static_cast<double>(keys.size()));
    };
    insert_each(*set, keys);
    const std::string after_inserts = bytes_a_key();
    split_and_join(*set, random, kMillion);
    memory.row({millions(size), after_inserts, bytes_a_key()});
  }
  const auto times = median_seconds(kRounds, {[&] { split_and_join(small, random, kCuts); },
                                              [&] { split_and_join(large, random, kCuts); }});
  require(small.size() == kMillion && large.size() == 10 * kMillion, "no key is lost");
  const Table table("Split + join at a random key", {"1M keys", "10M keys", "Ratio"});
  table.row({duration_text(times[0] / kCuts), duration_text(times[1] / kCuts),
             ratio_text(times[1] / times[0])});
}

void compare_unions() {
  tidy_heap();
  OurSet our_a;
  OurSet our_b;
  AbslSet absl_a;
  AbslSet absl_b;
  insert_each(our_a, random_keys(kMillion, 1));
  insert_each(our_b, random_keys(kMillion, 7));
  insert_each(absl_a, random_keys(kMillion, 1));
  insert_each(absl_b, random_keys(kMillion, 7));
  std::vector<std::uint64_t> expected;
  std::ranges::set_union(absl_a, absl_b, std::back_inserter(expected));

  const auto absl_way = [&](auto unite) {
    return union_seconds(absl_a, absl_b, expected.size(), unite);
  };
  const auto our_way = [&](auto unite) {
    return union_seconds(our_a, our_b, expected.size(), unite);
  };
  const std::pair<const char*, double> absl_ways[] = {
      {"absl: `merge`", absl_way([](AbslSet& a, AbslSet& b) {
         a.merge(b);
         return std::move(a);
       })},
      {"absl: `insert` of a range", absl_way([](AbslSet& a, AbslSet& b) {
         a.insert(b.begin(), b.end());
         return std::move(a);
       })},
      {"absl: `std::set_union` into a new set", absl_way([](AbslSet& a, AbslSet& b) {
         AbslSet result;
         std::set_union(a.begin(), a.end(), b.begin(), b.end(),
                        std::inserter(result, result.end()));
         return result;
       })},
      {"absl: `std::set_union` into a vector, then a set", absl_way([](AbslSet& a, AbslSet& b) {
         std::vector<std::uint64_t> keys(a.size() + b.size());
         const auto end = std::set_union(a.begin(), a.end(), b.begin(), b.end(), keys.begin());
         return AbslSet(keys.begin(), end);
       })}};
  const std::pair<const char*, double> our_ways[] = {
      {"Quintet: `unite`", our_way([](OurSet& a, OurSet& b) {
         a.unite(std::move(b));
         return std::move(a);
       })},
      {"Quintet: `unite` of copies, keeping both", our_way([](OurSet& a, OurSet& b) {
         OurSet result = a;
         result.unite(b);
         return result;
       })}};
  our_a.unite(our_b);
  require(std::ranges::equal(our_a, expected), "both give the same union");

  const Table table("Union of two sets of 1M random 64-bit keys",
                    {"Way", "Time", "absl's best ÷ this"});
  const double best = std::ranges::min(absl_ways, {}, [](auto way) { return way.second; }).second;
  for (const auto& [way, time] : absl_ways) {
    table.row({way, duration_text(time), ratio_text(best / time)});
  }
  for (const auto& [way, time] : our_ways) {
    table.row({way, duration_text(time), ratio_text(best / time)});
  }
}

}  // namespace quintet::bench
