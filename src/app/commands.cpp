#include "app/commands.hpp"

#include <array>

namespace quintet::cli {
namespace {

struct CommandEntry {
  std::string_view name;
  Command (*describe)();
};

constexpr std::array kCommandTable = {
    CommandEntry{"swim", swim_command},     CommandEntry{"flood", flood_command},
    CommandEntry{"fill", fill_command},     CommandEntry{"slide", slide_command},
    CommandEntry{"tables", tables_command}, CommandEntry{"swap", swap_command},
    CommandEntry{"split", split_command},   CommandEntry{"symbol", symbol_command},
    CommandEntry{"verify", verify_command}, CommandEntry{"judge", judge_command},
    CommandEntry{"manual", manual_command},
};

}  // namespace

std::vector<Command> all_commands() {
  std::vector<Command> commands;
  commands.reserve(kCommandTable.size());
  for (const CommandEntry& entry : kCommandTable) {
    commands.push_back(entry.describe());
  }
  return commands;
}

std::optional<Command> find_command(std::string_view name) {
  for (const CommandEntry& entry : kCommandTable) {
    if (entry.name == name) return entry.describe();
  }
  return std::nullopt;
}

}  // namespace quintet::cli
