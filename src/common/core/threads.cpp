#include "common/core/threads.hpp"

#include <pthread.h>

#include <mutex>
#include <vector>

namespace quintet {

bool can_start_threads(unsigned count) {
  const auto wait_at = [](void* gate) -> void* {
    const std::scoped_lock lock(*static_cast<std::mutex*>(gate));
    return nullptr;
  };
  std::vector<pthread_t> threads(count);
  unsigned started = 0;
  std::mutex gate;
  {
    const std::scoped_lock closed(gate);
    while (started < count && pthread_create(&threads[started], nullptr, wait_at, &gate) == 0) {
      ++started;
    }
  }
  for (unsigned i = 0; i < started; ++i) pthread_join(threads[i], nullptr);
  return started == count;
}

}  // namespace quintet
