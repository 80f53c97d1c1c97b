// What a user of std::set and std::map expects to compile and to hold.

#include <gtest/gtest.h>

#include <algorithm>
#include <memory_resource>
#include <mutex>
#include <numeric>
#include <ranges>
#include <set>
#include <string_view>
#include <vector>

#include "check/random.hpp"
#include "tree/engine/ordered_support.hpp"

namespace quintet::test {
namespace {

using IntSet = ordered_set<int>;
using WordMap = ordered_map<std::string, int, std::less<>>;

static_assert(std::ranges::bidirectional_range<IntSet> && std::ranges::sized_range<IntSet> &&
              std::ranges::common_range<const IntSet> && std::regular<IntSet>);
static_assert(std::ranges::bidirectional_range<WordMap> &&
              std::ranges::bidirectional_range<const WordMap>);
static_assert(std::is_same_v<std::iter_reference_t<IntSet::iterator>, const int&>);
static_assert(
    std::is_same_v<std::iter_reference_t<WordMap::iterator>, std::pair<const std::string, int>&>);
static_assert(std::is_convertible_v<WordMap::iterator, WordMap::const_iterator> &&
              !std::is_convertible_v<WordMap::const_iterator, WordMap::iterator>);
static_assert(std::is_nothrow_move_constructible_v<WordMap> &&
              std::is_nothrow_move_assignable_v<WordMap> && std::is_nothrow_swappable_v<WordMap>);
static_assert(std::is_same_v<decltype(ordered_set{1, 2}), IntSet>);
static_assert(std::is_same_v<decltype(ordered_set(IntSet().begin(), IntSet().end())), IntSet>);
static_assert(std::is_same_v<decltype(ordered_map{std::pair(1, 'a')}), ordered_map<int, char>>);

using IntPool = ArenaAllocator<int>;
using PairPool = ArenaAllocator<std::pair<const int, char>>;
using PooledSet = ArenaSet<int, IntSet::key_compare>;
using PooledMap = ArenaMap<int, char, IntSet::key_compare>;
static_assert(requires(int* keys, std::pair<int, char>* pairs, IntPool ints, PairPool both) {
  { ordered_set(keys, keys, ints) } -> std::same_as<PooledSet>;
  { ordered_set({1, 2}, ints) } -> std::same_as<PooledSet>;
  { ordered_set({1, 2}, std::greater<>()) } -> std::same_as<ordered_set<int, std::greater<>>>;
  { ordered_map(pairs, pairs, both) } -> std::same_as<PooledMap>;
  { ordered_map({*pairs}, both) } -> std::same_as<PooledMap>;
});

TEST(OrderedSet, SplitsJoinsAndRanks) {
  IntSet low{50, 10, 40, 20, 30, 20};
  IntSet high = low.split(30);
  EXPECT_TRUE(low == IntSet({10, 20, 30}) && high == IntSet({40, 50}) && low < high);
  high.join(std::move(low));
  EXPECT_EQ(high.rank(35), 3U);
  EXPECT_EQ(*high.nth(1), 20);
  EXPECT_TRUE(high.nth(5) == high.end());
  EXPECT_TRUE(high.extract_range(40, 20).empty() && high.split_at(99).empty());
  EXPECT_TRUE(high.extract_range(20, 40) == IntSet({20, 30}));
  EXPECT_TRUE(std::ranges::equal(high | std::views::reverse, std::vector{50, 40, 10}));
}

TEST(OrderedSet, RefusesToJoinOverlappingRanges) {
  for (const IntSet& before : {IntSet{3, 9}, IntSet{2}, IntSet{0, 1}, IntSet{0, 9}}) {
    IntSet mine{1, 3};
    IntSet theirs = before;
    EXPECT_THROW(mine.join(std::move(theirs)), InputError);
    EXPECT_TRUE(mine == IntSet({1, 3}) && theirs == before);  // NOLINT(bugprone-use-after-move)
  }
}

TEST(OrderedSet, TakesItselfAsTheOtherOperand) {
  IntSet set{1, 2, 3};
  IntSet& same = set;
  set = same;
  set.merge(same);
  set.unite(same);
  set.intersect(same);
  EXPECT_TRUE(set == IntSet({1, 2, 3}));
  EXPECT_THROW(set.join(std::move(same)), InputError);
  set.subtract(set);
  EXPECT_TRUE(set.empty());
}

struct CountingLess {
  std::size_t* const calls;  // Not assignable, like a lambda with captures.
  bool operator()(int a, int b) const {
    ++*calls;
    return a > b;
  }
};

TEST(OrderedSet, ComparesNoMoreThanItsCostsAllow) {
  using Set = ordered_set<int, CountingLess>;
  std::size_t calls = 0;
  std::vector<int> keys(100'000);
  std::iota(keys.rbegin(), keys.rend(), 0);
  Set large(keys.begin(), keys.end(), CountingLess{&calls});
  EXPECT_LT(std::exchange(calls, 0), keys.size());

  large.join(large.split(777));
  EXPECT_LT(std::exchange(calls, 0), 30U);

  const Set small({-5, 70, 50'000}, CountingLess{&calls});
  Set other = small;
  other.intersect(large);
  large.subtract(small);
  large.unite(small);
  other.unite(std::move(large));
  EXPECT_LT(calls, 500U);
  EXPECT_EQ(other.size(), keys.size() + 1);

  other = {1, 3, 2};
  EXPECT_TRUE(std::ranges::equal(other, std::vector{3, 2, 1}));
}

TEST(OrderedSet, StaysUnderThirteenBytesAKeyThroughSplitsAndJoins) {
  Arena arena;
  ArenaSet<std::int64_t, std::less<>> set{ArenaAllocator<std::int64_t>(arena)};
  check::Random random(1);
  const auto any_key = [&] { return static_cast<std::int64_t>(random.next()); };
  while (set.size() < 50'000) set.insert(any_key());
  EXPECT_LT(arena.bytes, 13 * 50'000);
  for (int i = 0; i < 50'000; ++i) set.join(set.split(any_key()));
  EXPECT_LT(arena.bytes, 13 * 50'000);
}

TEST(OrderedSet, NeverReadsAnErasedKey) {
  // The copy of a view in an inner node would dangle once its text is gone.
  std::vector<std::string> texts;
  for (int i = 1000; i < 1200; ++i) texts.push_back(std::to_string(i));
  ordered_set<std::string_view, TinyLess> views(texts.begin(), texts.end());
  for (std::size_t i = 0; i < texts.size(); i += 4) {
    views.erase(texts[i]);
    std::ranges::fill(texts[i], '~');
  }
  for (std::size_t i = 0; i < texts.size(); ++i) EXPECT_EQ(views.contains(texts[i]), i % 4 != 0);
}

TEST(OrderedSet, OrdersStringsThatAgreeInTheirFirstBytes) {
  check::Random random(2);
  const auto any_text = [&] {
    std::string text(random.below(20U), 'a');
    for (int i = random.below(8); i > 0; --i)
      text += std::string_view("\0a\xff", 3)[random.below(3)];
    return text;
  };
  WordMap map;
  std::set<std::string> model;
  for (int i = 0; i < 10'000; ++i) {
    const std::string text = any_text();
    ASSERT_EQ(map.try_emplace(text).second, model.insert(text).second);
  }
  detail::Inspector::check(map);
  std::size_t rank = 0;
  for (const std::string& text : model) ASSERT_EQ(map.rank(std::string_view(text)), rank++);
}

/// Equal to every word that starts with its letter.
struct Initial {
  char letter;
  friend bool operator<(Initial a, const std::string& b) { return a.letter < b[0]; }
  friend bool operator<(const std::string& a, Initial b) { return a[0] < b.letter; }
};

TEST(OrderedMap, LooksUpOtherTypesWithATransparentComparator) {
  WordMap map{{"ant", 1}, {"bee", 2}, {"boa", 3}, {"cat", 4}};
  EXPECT_EQ(map.find(std::string_view("bee"))->second, 2);
  EXPECT_EQ(map.count(Initial{'b'}), 2U);
  const auto [first, last] = map.equal_range(Initial{'b'});
  EXPECT_TRUE(first->first == "bee" && last->first == "cat");
  EXPECT_EQ(map.extract(std::string_view("ant")).mapped(), 1);
  EXPECT_EQ(map.erase(Initial{'b'}), 2U);
  EXPECT_EQ(map.split("b").begin()->first, "cat");
}

TEST(OrderedMap, HasTheMembersOfStdMap) {
  WordMap map;
  map["one"] = 1;
  EXPECT_FALSE(map.try_emplace("one", 9).second);
  EXPECT_FALSE(map.insert_or_assign("one", 11).second);
  map.insert({"two", 2});
  map.insert(std::pair("six", 6));
  map.emplace_hint(map.end(), "ten", 10);
  std::ranges::copy(WordMap{{"nil", 0}}, std::inserter(map, map.begin()));
  for (auto& [word, number] : map) ++number;
  auto node = map.extract(map.find("two"));
  node.key() = "three";
  EXPECT_EQ(map.insert(std::move(node)).position->second, 3);
  const WordMap::iterator next = map.erase(map.begin());
  EXPECT_TRUE(next == map.cbegin());
  EXPECT_TRUE(map == WordMap({{"one", 12}, {"six", 7}, {"ten", 11}, {"three", 3}}));
  EXPECT_EQ(map.at("six"), 7);
  EXPECT_THROW(map.at("two"), std::out_of_range);
  EXPECT_TRUE(map.value_comp()(*map.begin(), *map.rbegin()));
  map = {{"new", 1}};
  EXPECT_EQ(map.try_emplace(map.end(), {'a', 'b'}, 2)->first, "ab");
  EXPECT_EQ(map.insert_or_assign(map.end(), {'a', 'b'}, 3)->second, 3);
  EXPECT_EQ(quintet::erase_if(map, [](const auto& entry) { return entry.second == 1; }), 1U);
  EXPECT_TRUE(map == WordMap({{"ab", 3}}));
}

TEST(OrderedMap, InsertsAValueThatItHoldsItself) {
  WordMap map{{"9999", 7}};
  for (int i = 1000; i < 1200; ++i) map.try_emplace(std::to_string(i), map.rbegin()->second);
  EXPECT_EQ(std::ranges::count(map | std::views::values, 7), 201);
}

/// Can be moved, but not copied, assigned or default-constructed.
struct Ticket {
  explicit Ticket(int value) : number(std::make_unique<int>(value)) {}
  Ticket(Ticket&&) = default;
  bool operator<(const Ticket& other) const { return *number < *other.number; }
  std::unique_ptr<int> number;
};

TEST(OrderedMap, HoldsMoveOnlyKeysAndValues) {
  ordered_map<Ticket, std::unique_ptr<int>, TinyLess> evens;
  decltype(evens) odds;
  for (int i = 0; i < 100; ++i) {
    (i % 2 == 0 ? evens : odds).emplace(Ticket(i), std::make_unique<int>(-i));
  }
  evens.unite(std::move(odds));
  const auto high = evens.split(Ticket(41));
  detail::Inspector::check(high);
  EXPECT_EQ(evens.size(), 42U);
  EXPECT_EQ(*high.at(Ticket(77)), -77);
}

TEST(OrderedMap, HoldsValuesThatCannotMove) {
  Arena arena;
  ArenaMap<int, std::mutex, TinyLess> locks{
      ArenaAllocator<std::pair<const int, std::mutex>>(arena)};
  const std::mutex* first = &locks[50];
  for (int i = 0; i < 100; ++i) {
    locks.emplace(std::piecewise_construct, std::tuple(i), std::tuple());
  }
  EXPECT_EQ(locks.size(), 100U);
  EXPECT_EQ(&locks.split(20).at(50), first);
}

TEST(OrderedSet, HandsItsAllocatorToElementsEvenAfterAJoin) {
  using Set =
      ordered_set<std::pmr::string, std::less<>, std::pmr::polymorphic_allocator<std::pmr::string>>;
  std::pmr::monotonic_buffer_resource mine;
  Set set(&mine);
  set.emplace(40, 'a');
  {
    std::pmr::monotonic_buffer_resource theirs;
    Set other(&theirs);
    other.emplace(40, 'b');
    set.join(std::move(other));
  }
  ASSERT_EQ(set.size(), 2U);
  for (const std::pmr::string& text : set) EXPECT_EQ(text.get_allocator().resource(), &mine);
}

}  // namespace
}  // namespace quintet::test
