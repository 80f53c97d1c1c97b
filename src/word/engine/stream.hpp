#pragma once

#include <cstdint>

#include "word/engine/locate.hpp"
#include "word/engine/slice_buffer.hpp"

namespace quintet::word {

/// The most symbols for one call of `stream`.
inline constexpr std::uint64_t kLongestStream = std::uint64_t{1} << 40;

/// Passes `length` symbols to `sink`, beginning with the one at the end of `path`.
/// Requires: `table` counts all symbols, and the path's row holds that many.
void stream(const LengthTable& table, const Path& path, std::uint64_t length, const Sink& sink,
            const Control& control);

}  // namespace quintet::word
