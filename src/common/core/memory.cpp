#include "common/core/memory.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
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

/// A limit may sit on this process's group or on any above it. Page cache does not count as used,
/// since the kernel gives it back.
std::uint64_t container_room() {
  std::uint64_t room = UINT64_MAX;
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const bool unified = line.starts_with("0::");
    if (!unified && line.find(":memory:") == std::string::npos) continue;
    const std::filesystem::path root = unified ? "/sys/fs/cgroup" : "/sys/fs/cgroup/memory";
    std::filesystem::path group = line.substr(line.find('/') + 1);
    for (;; group = group.parent_path()) {
      const auto limit =
          kernel_figure(root / group / (unified ? "memory.max" : "memory.limit_in_bytes"));
      const auto used =
          kernel_figure(root / group / "memory.stat", unified ? "anon " : "total_rss ");
      if (limit) room = std::min(room, room_under(*limit, used.value_or(0)));
      if (!group.has_relative_path()) break;
    }
  }
  return room;
}

}  // namespace

std::uint64_t available_memory() {
  return std::min({machine_room(), container_room(), resource_limit_room(RLIMIT_AS, "VmSize:"),
                   resource_limit_room(RLIMIT_DATA, "VmData:")});
}

std::uint64_t resident_memory() { return process_bytes("VmRSS:"); }

}  // namespace quintet
