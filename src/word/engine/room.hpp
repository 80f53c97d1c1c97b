#pragma once

// GMP cannot report that memory has run out: its allocator must succeed or end the process, since
// unwinding would free some blocks twice. So work on large numbers first asks whether they will
// fit.

#include <cstddef>
#include <span>

#include "quintet/word.hpp"

namespace quintet::word {

/// Throws std::bad_alloc unless there is memory for `numbers` more numbers of `bits` bits each,
/// with a megabyte to spare.
void require_room(std::size_t numbers, std::size_t bits);

/// The bits of the largest of `numbers`.
std::size_t widest_bits(std::span<const Number> numbers);

}  // namespace quintet::word
