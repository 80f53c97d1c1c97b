#pragma once

#include <optional>

#include "common/command/input_file.hpp"
#include "quintet/control.hpp"

namespace quintet::cli {

struct SwapDecision {
  bool reachable = false;
  double solve_seconds = 0;
};

/// Decides two long files that hold only letters and white space, laid out alike. The same bytes of
/// both then hold the same columns, so every core can scan windows of its own. For any other files,
/// faulty ones too, it gives nothing, and they are left to the reader that knows every form.
/// Throws: Cancelled.
std::optional<SwapDecision> decide_in_step(const InputFile& start, const InputFile& end,
                                           const Control& control);

}  // namespace quintet::cli
