#pragma once

#include <string>

#include "word/text/trace.hpp"

namespace quintet::picture {

/// The rows, one under another, with each letter joined to its image and the descent marked.
std::string draw_descent(const notation::Trace& trace);

}  // namespace quintet::picture
