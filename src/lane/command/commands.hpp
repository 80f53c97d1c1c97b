#pragma once

#include <array>

#include "common/command/command.hpp"

namespace quintet::cli {

Command swap_command();
Verifier verify_swap;

inline constexpr std::array kLaneCommands = {
    CommandEntry{"swap", swap_command},
};

}  // namespace quintet::cli
