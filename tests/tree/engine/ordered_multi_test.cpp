// The containers whose keys may repeat, against std::multiset and std::multimap.

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "check/random.hpp"
#include "tree/engine/ordered_support.hpp"

namespace quintet::test {
namespace {

/// A map's values all differ, so any change in the order of equal keys shows.
template <class Container, class Model>
class MultiModelRun {
 public:
  MultiModelRun(int keys, int longest_run) : keys_(keys), longest_run_(longest_run) {}

  void run(int steps) {
    constexpr std::array kOperations{&MultiModelRun::insert,       &MultiModelRun::erase,
                                     &MultiModelRun::look_up,      &MultiModelRun::split_and_join,
                                     &MultiModelRun::drop_a_range, &MultiModelRun::merge,
                                     &MultiModelRun::move_a_node,  &MultiModelRun::rebuild};
    for (int step = 0; step < steps && !testing::Test::HasFailure(); ++step) {
      const std::size_t operation = random_.below(kOperations.size());
      SCOPED_TRACE("step " + std::to_string(step) + ", operation " + std::to_string(operation));
      (this->*kOperations[operation])();
      detail::Inspector::check(subject_);
      ASSERT_TRUE(std::equal(subject_.begin(), subject_.end(), model_.begin(), model_.end()));
    }
    subject_.clear();
    EXPECT_EQ(arena_.bytes, 0);
    EXPECT_EQ(other_arena_.bytes, 0);
  }

 private:
  using Key = typename Model::key_type;
  using Allocator = typename Container::allocator_type;

  Key any_key() {
    const auto number = static_cast<int>(random_.below(keys_));
    if constexpr (std::is_same_v<Key, std::string>) {
      return std::to_string(number) + (number % 2 == 0 ? "" : ", which is kept on the heap");
    } else {
      return number;
    }
  }

  typename Model::value_type any_value() {
    if constexpr (requires { typename Model::mapped_type; }) {
      return {any_key(), ++serial_};
    } else {
      return any_key();
    }
  }

  std::size_t any_length() { return random_.below(1 + (longest_run_ >> random_.below(6))); }
  std::size_t any_index() { return random_.below(model_.size() + 1); }
  auto model_at(std::size_t index) { return std::next(model_.begin(), index); }

  void expect_same_place(typename Container::iterator at, typename Model::iterator expected) {
    const std::size_t index = std::distance(model_.begin(), expected);
    ASSERT_EQ(subject_.index_of(at), index);
    ASSERT_TRUE(subject_.nth(index) == at);
  }

  void insert() {
    for (std::size_t left = any_length(); left > 0; --left) {
      const auto value = any_value();
      subject_.emplace_hint(subject_.begin(), value);
      model_.insert(value);
    }
    const auto value = any_value();
    expect_same_place(subject_.insert(value), model_.insert(value));
  }

  void erase() {
    if (const Key key = any_key(); random_.chance(0.3)) {
      ASSERT_EQ(subject_.erase(key), model_.erase(key));
    }
    const std::size_t index = any_index();
    auto at = subject_.nth(index);
    auto expected = model_at(index);
    for (std::size_t left = any_length() / 2; left > 0 && expected != model_.end(); --left) {
      at = subject_.erase(at);
      expected = model_.erase(expected);
    }
    expect_same_place(at, expected);
  }

  void look_up() {
    const Key key = any_key();
    const auto [first, last] = model_.equal_range(key);
    expect_same_place(subject_.find(key), first == last ? model_.end() : first);
    expect_same_place(subject_.lower_bound(key), first);
    expect_same_place(subject_.upper_bound(key), last);
    ASSERT_EQ(subject_.count(key), model_.count(key));
    ASSERT_EQ(subject_.contains(key), first != last);
    ASSERT_EQ(subject_.rank(key), subject_.index_of(subject_.lower_bound(key)));
  }

  /// Cuts anywhere, even within a run of equal keys, and joins from either side.
  void split_and_join() {
    const Key key = any_key();
    const bool by_key = random_.chance(0.3);
    const std::size_t kept =
        by_key ? std::distance(model_.begin(), model_.upper_bound(key)) : any_index();
    Container high = by_key ? subject_.split(key) : subject_.split_at(kept);
    ASSERT_EQ(subject_.size(), kept);
    detail::Inspector::check(subject_);
    detail::Inspector::check(high);
    // Were all keys equal, the joined elements would always go last.
    const bool keys_differ =
        !model_.empty() && model_.value_comp()(*model_.begin(), *model_.rbegin());
    if (keys_differ && random_.chance(0.5)) subject_.swap(high);
    Container other(std::move(high), Allocator(random_.chance(0.2) ? other_arena_ : arena_));
    subject_.join(std::move(other));
  }

  void drop_a_range() {
    const std::size_t from = any_index();
    const std::size_t to = std::min(from + any_length() / 2, model_.size());
    if (random_.chance(0.5)) {
      subject_.erase(subject_.nth(from), subject_.nth(to));
    } else {
      const Container middle = subject_.extract(subject_.nth(from), subject_.nth(to));
      detail::Inspector::check(middle);
      ASSERT_TRUE(std::equal(middle.begin(), middle.end(), model_at(from), model_at(to)));
    }
    model_.erase(model_at(from), model_at(to));
  }

  void merge() {
    std::vector<typename Model::value_type> values;
    for (std::size_t left = any_length(); left > 0; --left) values.push_back(any_value());
    Container other(values.begin(), values.end(), Allocator(other_arena_));
    subject_.merge(other);
    ASSERT_TRUE(other.empty());
    for (const auto& value : values) model_.insert(value);
  }

  void move_a_node() {
    const Key key = any_key();
    auto node = subject_.extract(key);
    ASSERT_EQ(node.empty(), !model_.contains(key));
    const auto expected =
        node.empty() ? model_.end() : model_.insert(model_.extract(model_.lower_bound(key)));
    expect_same_place(subject_.insert(std::move(node)), expected);
  }

  void rebuild() {
    if (random_.chance(0.1)) subject_ = Container(model_.begin(), model_.end(), Allocator(arena_));
  }

  check::Random random_{1};
  int keys_;
  int longest_run_;
  int serial_ = 0;
  Arena arena_;
  Arena other_arena_;
  Container subject_{Allocator(arena_)};
  Model model_;
};

using TinyMultimap =
    ordered_multimap<int, int, TinyLess, ArenaAllocator<std::pair<const int, int>>>;

TEST(OrderedMulti, MapWithTinyNodesMatchesTheStandardOne) {
  for (const int keys : {1, 3, 40, 400}) {
    MultiModelRun<TinyMultimap, std::multimap<int, int>>(keys, 100).run(1500);
  }
}

TEST(OrderedMulti, StringSetWithDefaultNodesMatchesTheStandardOne) {
  using Set = ordered_multiset<std::string, std::less<>, ArenaAllocator<std::string>>;
  for (const int keys : {4, 300})
    MultiModelRun<Set, std::multiset<std::string>>(keys, 1500).run(300);
}

TEST(OrderedMulti, ALongRunOfEqualKeysIsNeverWalked) {
  constexpr int kSize = 20'000;
  constexpr int kMostComparisons = 100;
  Arena arena;
  TinyMultimap map{TinyMultimap::allocator_type(arena)};
  for (int serial = 0; serial < kSize; ++serial) map.insert(std::pair(7, serial));
  Fuse::remaining = kMostComparisons;
  EXPECT_EQ(map.count(7), kSize);
  EXPECT_EQ(map.index_of(map.nth(12'345)), 12'345);
  EXPECT_EQ(map.erase(map.nth(12'345))->second, 12'346);
  Fuse::remaining = -1;
}

TEST(OrderedMulti, OverlappingRangesAndItselfCannotBeJoined) {
  Arena arena;
  const TinyMultimap::allocator_type allocator(arena);
  TinyMultimap map({{2, 0}, {2, 1}}, allocator);
  EXPECT_THROW(map.join(TinyMultimap({{1, 0}, {3, 0}}, allocator)), InputError);
  TinyMultimap& same = map;
  EXPECT_THROW(map.join(std::move(same)), InputError);
  map.merge(map);
  EXPECT_EQ(map.size(), 2);
}

static_assert(std::is_same_v<decltype(ordered_multiset{1, 1}), ordered_multiset<int>>);
static_assert(std::is_same_v<decltype(ordered_multimap{std::pair(1, 'a'), std::pair(1, 'b')}),
                             ordered_multimap<int, char>>);

}  // namespace
}  // namespace quintet::test
