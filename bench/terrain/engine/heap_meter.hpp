#pragma once

#include <cstdint>
#include <functional>

namespace quintet::bench {

/// The most bytes that `work` holds from `operator new` at any one time, touched or not.
std::int64_t peak_heap_bytes(const std::function<void()>& work);

}  // namespace quintet::bench
