#pragma once

#include <string>

#include "common/picture/request.hpp"
#include "word/text/slice.hpp"

namespace quintet::picture {

/// The slice as an L-system: F and G draw a step, f moves one, + turns left by `degrees` and -
/// right, and [ and ] begin and end a branch. Other letters do nothing.
/// Throws: InputError if nothing is drawn. LimitError past a million symbols.
std::string draw_turtle(const word::Sequence& sequence, const notation::Slice& slice,
                        double degrees, const Request& request, const Control& control);

}  // namespace quintet::picture
