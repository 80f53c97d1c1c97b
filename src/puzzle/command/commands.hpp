#pragma once

#include <array>

#include "common/command/command.hpp"

namespace quintet::cli {

Command slide_command();
Verifier verify_slide;
Command tables_command();

inline constexpr std::array kPuzzleCommands = {
    CommandEntry{"slide", slide_command},
    CommandEntry{"tables", tables_command},
};

}  // namespace quintet::cli
