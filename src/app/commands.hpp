#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "common/command/command.hpp"

namespace quintet::cli {

// Each is defined in the file of its name.
Command swim_command();
Command flood_command();
Command fill_command();
Command slide_command();
Command tables_command();
Command swap_command();
Command split_command();
Command symbol_command();
Command verify_command();
Command judge_command();
Command manual_command();

std::vector<Command> all_commands();

/// Describes that one command alone, which keeps the start quick.
std::optional<Command> find_command(std::string_view name);

}  // namespace quintet::cli
