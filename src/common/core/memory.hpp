#pragma once

#include <cstdint>
#include <filesystem>

namespace quintet {

/// The bytes that this process can still take: the least of what the machine has free, and what
/// its container (cgroup) and its own resource limits allow.
std::uint64_t available_memory();

/// The bytes that a process's control groups still allow it, or UINT64_MAX. `membership` lists
/// them, as /proc/self/cgroup does, and they are mounted at `mount`.
std::uint64_t container_memory(const std::filesystem::path& membership,
                               const std::filesystem::path& mount);

/// The bytes that this process holds in RAM now.
std::uint64_t resident_memory();

}  // namespace quintet
