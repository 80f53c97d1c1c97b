#include "common/core/time_left.hpp"

#include <gtest/gtest.h>

namespace quintet {
namespace {

TEST(TimeLeft, FollowsThePaceOfTheCurrentTask) {
  TimeLeft left;
  EXPECT_EQ(left.after({"reading", 10, 100}, 5), std::nullopt);
  EXPECT_EQ(left.after({"reading", 40, 100}, 8), 6);
  EXPECT_EQ(left.after({"writing", 0, 100}, 20), std::nullopt);
  EXPECT_EQ(left.after({"writing", 80, 100}, 24), 1);
  EXPECT_EQ(left.after({"writing", 0, 100}, 30), std::nullopt);  // The next line of a batch.
  EXPECT_EQ(left.after({"writing", 50, 100}, 32), 2);
  EXPECT_EQ(left.after({"searching", 5, 0}, 40), std::nullopt);
  EXPECT_EQ(left.after({"searching", 9, 0}, 50), std::nullopt);
}

TEST(TimeLeft, IsShownInUnitsThatSuit) {
  EXPECT_EQ(clock_text(42.4), "42s");
  EXPECT_EQ(clock_text(185), "3m 05s");
  EXPECT_EQ(clock_text(7830), "2h 10m");
}

}  // namespace
}  // namespace quintet
