#pragma once

#include <exception>
#include <string>

#include "common/command/command.hpp"

namespace quintet::cli {

struct Failure {
  std::string message;
  Exit exit;
};

/// What to tell the user about an exception. ClosedPipe and Cancelled end the whole run, so they
/// are thrown on.
Failure failure_of(const std::exception_ptr& exception);

}  // namespace quintet::cli
