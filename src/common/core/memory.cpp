#include "common/core/memory.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>

namespace quintet {
namespace {

/// The number that follows `label` at the start of a line of a kernel file.
std::optional<std::uint64_t> kernel_figure(const std::filesystem::path& file,
                                           std::string_view label = "") {
  std::ifstream lines(file);
  for (std::string line; std::getline(lines, line);) {
    std::uint64_t figure = 0;
    if (line.starts_with(label) && std::istringstream(line.substr(label.size())) >> figure) {
      return figure;
    }
  }
  return std::nullopt;
}

std::uint64_t process_bytes(std::string_view label) {
  return kernel_figure("/proc/self/status", label).value_or(0) * 1024;
}

std::uint64_t room_under(std::uint64_t limit, std::uint64_t used) {
  return limit - std::min(limit, used);
}

std::uint64_t machine_room() {
  if (const auto free = kernel_figure("/proc/meminfo", "MemAvailable:")) return *free * 1024;
  return static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
}

std::uint64_t resource_limit_room(int resource, std::string_view used_label) {
  rlimit limit{};
  if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return UINT64_MAX;
  return room_under(limit.rlim_cur, process_bytes(used_label));
}

/// What a version of cgroups calls its limits, and the kinds of memory that count against them. The
/// kernel gives page cache back, but not files on a tmpfs, which are shared memory.
struct GroupNames {
  std::array<std::string_view, 2> limits;
  std::array<std::string_view, 2> uses;
};
constexpr GroupNames kVersion1{{"memory.limit_in_bytes"}, {"total_rss ", "total_shmem "}};
// Past memory.high a group is not killed, but slowed almost to a halt.
constexpr GroupNames kVersion2{{"memory.max", "memory.high"}, {"anon ", "shmem "}};

std::uint64_t group_room(const std::filesystem::path& group, const GroupNames& names) {
  std::uint64_t limit = UINT64_MAX;
  for (const std::string_view file : names.limits) {
    if (!file.empty()) limit = std::min(limit, kernel_figure(group / file).value_or(UINT64_MAX));
  }
  if (limit == UINT64_MAX) return limit;
  for (const std::string_view label : names.uses) {
    limit = room_under(limit, kernel_figure(group / "memory.stat", label).value_or(0));
  }
  return limit;
}

}  // namespace

std::uint64_t container_memory(const std::filesystem::path& membership,
                               const std::filesystem::path& mount) {
  std::uint64_t room = UINT64_MAX;
  std::ifstream groups(membership);
  for (std::string line; std::getline(groups, line);) {
    const bool unified = line.starts_with("0::");
    if (!unified && line.find(":memory:") == std::string::npos) continue;
    // A limit may sit on this process's group or on any above it.
    std::filesystem::path group = line.substr(line.find('/') + 1);
    for (;; group = group.parent_path()) {
      room = std::min(room, unified ? group_room(mount / group, kVersion2)
                                    : group_room(mount / "memory" / group, kVersion1));
      if (!group.has_relative_path()) break;
    }
  }
  return room;
}

std::uint64_t available_memory() {
  return std::min({machine_room(), container_memory("/proc/self/cgroup", "/sys/fs/cgroup"),
                   resource_limit_room(RLIMIT_AS, "VmSize:"),
                   resource_limit_room(RLIMIT_DATA, "VmData:")});
}

std::uint64_t resident_memory() { return process_bytes("VmRSS:"); }

}  // namespace quintet
