#include <absl/container/btree_set.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "common/core/stopwatch.hpp"
#include "quintet/ordered_set.hpp"
#include "tree/workload.hpp"

namespace quintet::bench {
namespace {

/// Seconds a key to insert, find, iterate and erase.
using BasicTimes = std::array<double, 4>;

template <class Key>
struct KeyOrders {
  std::vector<Key> inserted;
  std::vector<Key> sought;  ///< Up to a million of them, in the order of finding and erasing.
};

std::uint64_t weight_of(std::uint64_t key) { return key; }
std::uint64_t weight_of(const std::string& key) { return key.size(); }

template <class Set, class Key>
BasicTimes time_basics(const KeyOrders<Key>& keys) {
  const std::size_t size = keys.inserted.size();
  const std::size_t sought = keys.sought.size();
  const auto per_key = [](std::size_t count, auto work) {
    const Stopwatch watch;
    work();
    return watch.seconds() / static_cast<double>(count);
  };
  tidy_heap();
  Set set;
  std::size_t found = 0;
  std::uint64_t total = 0;
  const auto find_each = [&] {
    std::size_t hits = 0;
    for (const Key& key : keys.sought) hits += set.find(key) != set.end() ? 1 : 0;
    found = hits;
  };
  const auto iterate = [&] {
    std::uint64_t sum = 0;
    for (const Key& key : set) sum += weight_of(key);
    total = sum;
  };
  const auto erase_each = [&] {
    for (const Key& key : keys.sought) set.erase(key);
  };
  const BasicTimes times{per_key(size, [&] { insert_each(set, keys.inserted); }),
                         per_key(sought, find_each), per_key(size, iterate),
                         per_key(sought, erase_each)};
  for (const Key& key : keys.inserted) total -= weight_of(key);
  require(found == sought && total == 0 && set.size() == size - sought,
          "every key is found, seen and erased");
  return times;
}

double median_of(const std::vector<BasicTimes>& rounds, std::size_t work) {
  std::vector<double> samples;
  samples.reserve(rounds.size());
  for (const BasicTimes& round : rounds) samples.push_back(round[work]);
  std::ranges::sort(samples);
  return samples[samples.size() / 2];
}

template <class Key>
void print_basics(const std::string& title, const KeyOrders<Key>& keys, int rounds, Peers peers) {
  std::vector<BasicTimes> ours;
  std::vector<BasicTimes> absl;
  for (int round = 0; round < rounds; ++round) {
    ours.push_back(time_basics<ordered_set<Key>>(keys));
    absl.push_back(time_basics<absl::btree_set<Key>>(keys));
  }
  // These two take many times as long, so one round will do.
  const bool all = peers == Peers::kAll;
  const auto peer_text = [&](double time) { return all ? duration_text(time) : "not run"; };
  const BasicTimes standard = !all ? BasicTimes{} : time_basics<std::set<Key>>(keys);
  const BasicTimes pbds = !all ? BasicTimes{} : time_basics<PbdsSet<Key>>(keys);

  const Table table(title,
                    {"Time a key", "Quintet", "absl", "std::set", "pb_ds", "absl ÷ Quintet"});
  constexpr std::array kWorks{"Insert", "Find", "Iterate", "Erase"};
  for (std::size_t work = 0; work < kWorks.size(); ++work) {
    const double our_time = median_of(ours, work);
    const double absl_time = median_of(absl, work);
    table.row({kWorks[work], duration_text(our_time), duration_text(absl_time),
               peer_text(standard[work]), peer_text(pbds[work]), ratio_text(absl_time / our_time)});
  }
}

/// 8 to 24 characters, so that about half are short enough to lie inside a std::string.
std::vector<std::string> random_words(std::size_t count) {
  check::Random random(3);
  std::vector<std::string> words(count);
  for (std::string& word : words) {
    word.resize(random.between(8, 24));
    for (char& letter : word) letter = static_cast<char>('a' + random.below(26));
  }
  return words;
}

template <class Key>
KeyOrders<Key> shuffled_orders(const std::vector<Key>& keys) {
  std::vector<Key> sought = keys;
  check::Random(2).shuffle(sought);
  sought.resize(kMillion);
  return {keys, sought};
}

}  // namespace

void compare_basics(KeyKind kind, std::size_t size, Peers peers) {
  if (kind == KeyKind::kStrings) {
    return print_basics(millions(size) + " random strings", shuffled_orders(random_words(size)), 3,
                        peers);
  }
  std::vector<std::uint64_t> keys = random_keys(size, 1);
  if (kind == KeyKind::kRandom) {
    return print_basics(millions(size) + " random 64-bit keys", shuffled_orders(keys),
                        size > kMillion ? 3 : 5, peers);
  }
  std::ranges::sort(keys);
  print_basics(millions(size) + " 64-bit keys, all work in ascending order",
               KeyOrders<std::uint64_t>{keys, keys}, 9, peers);
}

}  // namespace quintet::bench
