#pragma once

#include <array>

#include "common/command/command.hpp"

namespace quintet::cli {

Command symbol_command();
Verifier verify_symbol;

inline constexpr std::array kWordCommands = {
    CommandEntry{"symbol", symbol_command},
};

}  // namespace quintet::cli
