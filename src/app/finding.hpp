#pragma once

#include <string>
#include <string_view>

#include "check/verdict.hpp"
#include "common/command/command.hpp"
#include "quintet/control.hpp"

namespace quintet::cli {

/// What became of one result.
struct Finding {
  std::string_view status;  ///< "ok", "skipped", "fault" or "error".
  Exit exit = Exit::answered;
  std::string command{};
  std::string message{};
  check::Verdict verdict{};
};

/// Checks the text of one saved result.
Finding examine_result(const std::string& text, const Control& control);

}  // namespace quintet::cli
