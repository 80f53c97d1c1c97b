#pragma once

#include <string>
#include <vector>

#include "common/command/command.hpp"

namespace quintet::cli {

/// What `quintet --help` prints.
std::string overview_help(const std::vector<Command>& commands);

/// What `quintet COMMAND --help` prints.
std::string command_help(const Command& command);

/// quintet(1), in roff.
std::string man_page(const std::vector<Command>& commands, std::string_view version);

std::string bash_completion(const std::vector<Command>& commands);
std::string zsh_completion(const std::vector<Command>& commands);

inline constexpr std::string_view kTagline =
    "five classic problems, solved exactly and at real size";

inline constexpr std::string_view kExitCodesHelp =
    "0 answered; 1 verify or judge found a fault; 2 bad usage, bad input or failed I/O; "
    "3 out of memory, or a limit of size or time was reached.";

}  // namespace quintet::cli
