#include "common/core/memory.hpp"

#include "support/files.hpp"

namespace quintet {
namespace {

TEST(ContainerMemory, HeedsEveryLimitAndCountsTmpfsAsUsed) {
  const test::ScratchFolder folder;
  std::filesystem::create_directories(folder / "jobs/one");
  const auto membership = folder.write("cgroup", "0::/jobs/one\n");
  const auto room = [&] { return container_memory(membership, folder.path()); };
  folder.write("jobs/one/memory.max", "max\n");
  folder.write("jobs/one/memory.high", "max\n");
  folder.write("jobs/one/memory.stat", "anon 100\nfile 700\nshmem 200\nshmem_thp 0\n");
  EXPECT_EQ(room(), UINT64_MAX);
  folder.write("jobs/one/memory.max", "5000\n");
  EXPECT_EQ(room(), 4700);
  folder.write("jobs/one/memory.high", "3000\n");
  EXPECT_EQ(room(), 2700);
  folder.write("jobs/memory.high", "1000\n");
  folder.write("jobs/memory.stat", "anon 400\nshmem 900\n");
  EXPECT_EQ(room(), 0);
}

TEST(ContainerMemory, ReadsVersion1) {
  const test::ScratchFolder folder;
  std::filesystem::create_directories(folder / "memory/one");
  folder.write("memory/one/memory.limit_in_bytes", "5000\n");
  folder.write("memory/one/memory.stat", "total_cache 700\ntotal_rss 100\ntotal_shmem 200\n");
  const auto membership = folder.write("cgroup", "5:cpu:/other\n4:memory:/one\n");
  EXPECT_EQ(container_memory(membership, folder.path()), 4700);
}

}  // namespace
}  // namespace quintet
