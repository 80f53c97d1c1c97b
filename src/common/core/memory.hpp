#pragma once

#include <cstdint>

namespace quintet {

/// The bytes that this process can still take: the least of what the machine has free, and what
/// its container (cgroup) and its own resource limits allow.
std::uint64_t available_memory();

/// The bytes that this process holds in RAM now.
std::uint64_t resident_memory();

}  // namespace quintet
