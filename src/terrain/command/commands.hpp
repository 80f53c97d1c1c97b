#pragma once

#include <array>

#include "common/command/command.hpp"

namespace quintet::cli {

Command swim_command();
Command flood_command();
Command fill_command();

inline constexpr std::array kTerrainCommands = {
    CommandEntry{"swim", swim_command},
    CommandEntry{"flood", flood_command},
    CommandEntry{"fill", fill_command},
};

}  // namespace quintet::cli
