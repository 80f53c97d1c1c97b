#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "common/command/command.hpp"

namespace quintet::cli {

// These two serve all the other commands, so they live beside the list.
Command verify_command();
Command manual_command();

std::vector<Command> all_commands();

/// Describes that one command alone, which keeps the start quick.
std::optional<Command> find_command(std::string_view name);

}  // namespace quintet::cli
