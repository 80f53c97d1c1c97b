#pragma once

#include <array>

#include "common/command/command.hpp"

namespace quintet::cli {

Command swim_command();
Verifier verify_swim;
Command flood_command();
Verifier verify_flood;
Command fill_command();
Verifier verify_fill;
Command drain_command();
Verifier verify_drain;
Command hollows_command();
Verifier verify_hollows;
Command rain_command();
Verifier verify_rain;

inline constexpr std::array kTerrainCommands = {
    CommandEntry{"swim", swim_command},       CommandEntry{"flood", flood_command},
    CommandEntry{"fill", fill_command},       CommandEntry{"drain", drain_command},
    CommandEntry{"hollows", hollows_command}, CommandEntry{"rain", rain_command},
};

}  // namespace quintet::cli
