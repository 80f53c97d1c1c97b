#pragma once

#include <array>

#include "common/command/command.hpp"

namespace quintet::cli {

Command split_command();

inline constexpr std::array kTreeCommands = {
    CommandEntry{"split", split_command},
};

}  // namespace quintet::cli
