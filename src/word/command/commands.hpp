#pragma once

#include <array>

#include "common/command/command.hpp"

namespace quintet::cli {

Command symbol_command();
Verifier verify_symbol;

/// Makes the program end with exit code 3, and not abort, when GMP can get no memory.
void guard_gmp_memory();

inline constexpr std::array kWordCommands = {
    CommandEntry{"symbol", symbol_command},
};

}  // namespace quintet::cli
