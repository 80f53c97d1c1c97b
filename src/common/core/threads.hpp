#pragma once

namespace quintet {

/// Whether the system lets this process run `count` more threads with stacks of the default size.
bool can_start_threads(unsigned count);

}  // namespace quintet
