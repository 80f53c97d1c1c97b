#pragma once

#include <array>

#include "common/command/command.hpp"

namespace quintet::cli {

Command judge_command();

inline constexpr std::array kTeachCommands = {
    CommandEntry{"judge", judge_command},
};

}  // namespace quintet::cli
