#pragma once

#include <string>

#include "common/picture/request.hpp"
#include "word/text/trace.hpp"

namespace quintet::picture {

/// The rows, one under another, with each letter joined to its image and the descent marked. Under
/// the default `system`, the bits of `position` - 1 stand beside it.
std::string draw_descent(const notation::Trace& trace, const word::System& system,
                         const word::Number& position, const Request& request);

}  // namespace quintet::picture
