#include <cstdlib>

#include "support/files.hpp"

// Every test program starts here.
int main(int argc, char** argv) {
  // Tests never touch the user's own tables, and share theirs so that each is built once.
  setenv("QUINTET_CACHE_DIR", QUINTET_TEST_CACHE, 1);
  ::testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}
