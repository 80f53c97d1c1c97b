#pragma once

#include <string>
#include <vector>

#include "common/command/command.hpp"

namespace quintet::cli {

/// What `quintet --help` prints.
std::string overview_help(const std::vector<Command>& commands);

/// What `quintet COMMAND --help` prints.
std::string command_help(const Command& command);

inline constexpr std::string_view kTagline =
    "five classic problems, solved exactly and at real size";

inline constexpr std::string_view kExitCodesHelp =
    "0 answered; 1 verify or judge found a fault; 2 bad usage, bad input or failed I/O; "
    "3 out of memory, or a limit of size or time was reached.";

}  // namespace quintet::cli
