// Starting and ending a solution's processes.

#include "teach/judge/child.hpp"

#include <gmock/gmock.h>
#include <sys/mman.h>

#include <atomic>
#include <csignal>

#include "quintet/error.hpp"

// Only a sanitizer's runtime has this function.
extern "C" [[gnu::weak]] int __sanitizer_install_malloc_and_free_hooks(
    void (*on_malloc)(const volatile void*, std::size_t), void (*on_free)(const volatile void*));

namespace quintet::cli::judge {
namespace {

std::string next_line(const Child& child) {
  pollfd ready{child.output.get(), POLLIN, 0};
  std::string line;
  char byte = 0;
  while (poll(&ready, 1, -1) == 1 && read(ready.fd, &byte, 1) == 1 && byte != '\n') line += byte;
  return line;
}

TEST(Child, ALaunchAddsVariablesAndReplacesThoseOfTheSameName) {
  const Child child({.words = {"printenv", "QUINTET_CACHE_DIR", "QUINTET_CACHE"},
                     .environment = {{"QUINTET_CACHE_DIR", "a=b"}, {"QUINTET_CACHE", "c"}}});
  EXPECT_EQ(next_line(child), "a=b");
  EXPECT_EQ(next_line(child), "c");
}

// Judging a folder forks on several threads, and an allocator's lock that one of them held would
// stay shut in the forked process for ever.
TEST(Child, NothingUsesTheHeapAfterAFork) {
  if (__sanitizer_install_malloc_and_free_hooks == nullptr) GTEST_SKIP() << "it needs a sanitizer";
  static const pid_t test = getpid();
  static auto* const uses =
      new (mmap(nullptr, sizeof(int), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0))
          std::atomic<int>;
  ASSERT_NE(__sanitizer_install_malloc_and_free_hooks(
                [](const volatile void*, std::size_t) { *uses += getpid() != test ? 1 : 0; },
                [](const volatile void*) { *uses += getpid() != test ? 1 : 0; }),
            0);

  pid_t daemon = 0;
  {
    const Child child({.words = {"sh", "-c", "setsid sh -c 'echo $$; exec sleep 100' & wait"},
                       .environment = {{"A_NEW_VARIABLE", "1"}}});
    daemon = std::stoi(next_line(child));
  }
  EXPECT_NE(kill(daemon, 0), 0) << "the keeper had to search for it, and end it";
  EXPECT_THROW(Child({.words = {"no-such-program"}}), IoError);
  EXPECT_EQ(*uses, 0);
}

}  // namespace
}  // namespace quintet::cli::judge
