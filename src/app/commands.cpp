#include "app/commands.hpp"

#include <array>
#include <span>

#include "lane/command/commands.hpp"
#include "puzzle/command/commands.hpp"
#include "teach/command/commands.hpp"
#include "terrain/command/commands.hpp"
#include "tree/command/commands.hpp"
#include "word/command/commands.hpp"

namespace quintet::cli {
namespace {

constexpr std::array kAppCommands = {
    CommandEntry{"verify", verify_command},
    CommandEntry{"manual", manual_command},
};

constexpr auto kCommandLists = std::to_array<std::span<const CommandEntry>>({
    kTerrainCommands,
    kPuzzleCommands,
    kLaneCommands,
    kTreeCommands,
    kWordCommands,
    kTeachCommands,
    kAppCommands,
});

}  // namespace

std::vector<Command> all_commands() {
  std::vector<Command> commands;
  for (const auto list : kCommandLists) {
    for (const CommandEntry& entry : list) commands.push_back(entry.describe());
  }
  return commands;
}

std::optional<Command> find_command(std::string_view name) {
  for (const auto list : kCommandLists) {
    for (const CommandEntry& entry : list) {
      if (entry.name == name) return entry.describe();
    }
  }
  return std::nullopt;
}

}  // namespace quintet::cli
