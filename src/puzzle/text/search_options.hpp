#pragma once

#include <string>

namespace quintet::notation {

/// Which of slide's options the user has given.
struct SlideOptionsGiven {
  bool fast = false;
  bool effort = false;
  bool time_limit = false;
  bool checkpoint = false;
  bool moves = false;
  bool shorten = false;
};

/// Why these options do not go together, or "". They are spelt as the command's flags if
/// `as_flags`, and else as Python's keywords.
std::string slide_options_fault(const SlideOptionsGiven& given, bool as_flags);

}  // namespace quintet::notation
