#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "cli/frame/command.hpp"

namespace quintet::cli {

// Each is defined in the file of its name.
[[gnu::weak]] Command swim_command();
[[gnu::weak]] Command flood_command();
[[gnu::weak]] Command fill_command();
[[gnu::weak]] Command slide_command();
[[gnu::weak]] Command tables_command();
[[gnu::weak]] Command swap_command();
[[gnu::weak]] Command split_command();
[[gnu::weak]] Command symbol_command();
[[gnu::weak]] Command verify_command();
[[gnu::weak]] Command judge_command();
[[gnu::weak]] Command manual_command();

std::vector<Command> all_commands();

/// Describes that one command alone, which keeps the start quick.
std::optional<Command> find_command(std::string_view name);

}  // namespace quintet::cli
