#include "common/text/sizes.hpp"

#include <gtest/gtest.h>

#include "quintet/error.hpp"

namespace quintet::notation {
namespace {

TEST(SizeNotation, ReadsUnits) {
  EXPECT_EQ(read_size("512M"), 512U << 20);
  EXPECT_EQ(read_size("1.5gb"), 1536U << 20);
  EXPECT_EQ(read_size("2 GiB"), 2048U << 20);
  EXPECT_EQ(read_size("4096"), 4096U);
  for (const char* const bad : {"", "M", "0", "-1G", "1X", "1GG", "99999999999T"}) {
    EXPECT_THROW(read_size(bad), InputError) << bad;
  }
}

}  // namespace
}  // namespace quintet::notation
