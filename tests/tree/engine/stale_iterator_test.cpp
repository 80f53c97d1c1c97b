// This file is compiled by itself, and uses key types that the unchecked tests do not.
#define QUINTET_CHECK_ITERATORS

#include <gtest/gtest.h>

#include <functional>
#include <utility>
#include <vector>

#include "quintet/ordered_set.hpp"

namespace quintet::test {
namespace {

using Shorts = ordered_set<short>;

constexpr const char* kAdvice = "it = c.erase\\(it\\)";

TEST(StaleIteratorDeathTest, ErasingBehindAnIteratorStopsWithAdvice) {
  Shorts set{1, 3, 5, 7, 8, 10, 11};
  auto at = set.find(8);
  set.erase(at++);
  EXPECT_DEATH(static_cast<void>(at == set.end()), kAdvice);
  EXPECT_DEATH(static_cast<void>(*at), kAdvice);
  EXPECT_DEATH(++at, kAdvice);
  EXPECT_DEATH(--at, kAdvice);
  EXPECT_DEATH(set.erase(at), kAdvice);
}

TEST(StaleIteratorDeathTest, EveryKindOfChangeIsNoticed) {
  const std::vector<std::function<void(Shorts&)>> changes{
      [](Shorts& set) { set.insert(4); },         [](Shorts& set) { set.extract(5); },
      [](Shorts& set) { set.clear(); },           [](Shorts& set) { set = {1, 3, 5}; },
      [](Shorts& set) { set.split(3); },          [](Shorts& set) { set.join({7}); },
      [](Shorts& set) { set.join({0}); },         [](Shorts& set) { set.unite({2, 4}); },
      [](Shorts& set) { set.intersect({1, 3}); }, [](Shorts& set) { Shorts{9}.merge(set); }};
  for (const auto& change : changes) {
    Shorts set{1, 3, 5};
    const auto at = set.begin();
    change(set);
    EXPECT_DEATH(static_cast<void>(*at), kAdvice) << &change - changes.data();
  }
  Shorts low{1, 3, 5};
  Shorts high = low.split(1);
  const auto at = high.begin();
  high.erase(5);
  EXPECT_DEATH(static_cast<void>(*at), kAdvice);
}

TEST(StaleIterator, IteratorsOutliveMovesSwapsAndCallsThatChangeNothing) {
  Shorts other{9};
  Shorts::iterator at;
  {
    Shorts set{1, 3, 5};
    at = set.find(3);
    set.insert(1);
    set.erase(2);
    Shorts moved = std::move(set);
    moved.swap(other);
    moved.insert(10);
  }
  EXPECT_EQ(*at, 3);
  EXPECT_EQ(*other.erase(at), 5);
}

}  // namespace
}  // namespace quintet::test
