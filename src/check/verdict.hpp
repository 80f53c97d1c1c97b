#pragma once

#include <stdexcept>
#include <string>
#include <vector>

namespace quintet::check {

/// Thrown by a witness checker when a claim is false or its witness is missing.
class Fault : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// What a witness checker established about a claim in which it found no fault.
struct Verdict {
  std::vector<std::string> checked{};    ///< Such as "the 31 moves replay to the goal".
  std::vector<std::string> unchecked{};  ///< Such as "that no shorter solution exists".
};

}  // namespace quintet::check
