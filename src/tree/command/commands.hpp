#pragma once

#include <array>

#include "common/command/command.hpp"

namespace quintet::cli {

Command split_command();
Verifier verify_split;

inline constexpr std::array kTreeCommands = {
    CommandEntry{"split", split_command},
};

}  // namespace quintet::cli
