#pragma once

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <utility>

#include "quintet/control.hpp"

namespace quintet {

/// The threads that `control` asks for, but no more than there are cores.
inline unsigned thread_count(const Control& control) {
  const auto cores = static_cast<unsigned>(tbb::info::default_concurrency());
  return control.threads == 0 ? cores : std::min(control.threads, cores);
}

/// Runs `work`, and every oneTBB algorithm that it starts, on `thread_count(control)` threads.
template <class Work>
decltype(auto) with_threads(const Control& control, Work&& work) {
  tbb::task_arena arena(static_cast<int>(thread_count(control)));
  return arena.execute(std::forward<Work>(work));
}

}  // namespace quintet
