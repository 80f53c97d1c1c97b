#pragma once

#include <array>

#include "common/command/command.hpp"

namespace quintet::cli {

Command learn_command();
Command generate_command();
Command judge_command();

inline constexpr std::array kTeachCommands = {
    CommandEntry{"learn", learn_command},
    CommandEntry{"generate", generate_command},
    CommandEntry{"judge", judge_command},
};

}  // namespace quintet::cli
