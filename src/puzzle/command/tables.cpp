#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <vector>

#include "common/command/console.hpp"
#include "common/text/encoding.hpp"
#include "puzzle/command/commands.hpp"
#include "puzzle/command/slide_goal.hpp"
#include "puzzle/text/board.hpp"
#include "quintet/puzzle.hpp"

namespace quintet::cli {
namespace {

using TableFiles = std::vector<puzzle::TableFile>;

std::string table_size_text(std::uint64_t bytes) {
  const auto size = static_cast<double>(bytes);
  return size < 1e6 ? fmt::format("{} kB", (bytes + 999) / 1000)
                    : fmt::format("{:.1f} MB", size / 1e6);
}

std::string table_lines(const TableFiles& tables) {
  std::string lines;
  for (const puzzle::TableFile& table : tables) {
    lines += fmt::format(
        "{:<5}{:>9}{:>11}  {}{}\n", fmt::format("{}x{}", table.rows, table.columns),
        notation::counted(table.tiles, "tile"), table_size_text(table.bytes),
        table.path.filename().string(), table.usable ? "" : " (stale; rebuilt when needed)");
  }
  return lines;
}

std::string table_total(const TableFiles& tables) {
  if (tables.empty()) return "no tables";
  std::uint64_t bytes = 0;
  for (const puzzle::TableFile& table : tables) bytes += table.bytes;
  return fmt::format("{} ({})", notation::counted(tables.size(), "table"), table_size_text(bytes));
}

Json table_record(const puzzle::TableFile& table) {
  return Json::object({{"path", table.path.string()},
                       {"rows", table.rows},
                       {"columns", table.columns},
                       {"tiles", table.tiles},
                       {"bytes", table.bytes},
                       {"usable", table.usable}});
}

TableFiles build_tables_asked_for(const Arguments& arguments, const GoalOption& goal_option) {
  const std::string& operand = arguments.operands()[1];
  const std::optional<notation::BoardSize> size = notation::parse_board_size(operand);
  if (!size) {
    arguments.fail(fmt::format("{} is not a size such as 4x4", notation::quote(operand)));
  }
  const puzzle::Board goal = goal_option.for_shape(size->rows, size->columns);
  TableFiles tables = puzzle::build_tables(goal, {}, make_control(arguments));
  std::ranges::sort(tables, {}, &puzzle::TableFile::path);
  return tables;
}

Exit run_tables(const Arguments& arguments) {
  const std::vector<std::string>& words = arguments.operands();
  const std::string action = words.empty() ? "" : words[0];
  const bool builds = action == "build";
  if ((!builds && action != "list" && action != "clear") || words.size() != (builds ? 2U : 1U)) {
    arguments.fail("tables takes list, build ROWSxCOLS or clear");
  }
  if (!builds && arguments.has("--goal")) arguments.fail("--goal goes only with build");
  const std::filesystem::path folder = puzzle::default_cache_folder();
  if (folder.empty()) throw IoError("there is no folder for tables; set QUINTET_CACHE_DIR");

  const GoalOption goal(arguments);
  const TableFiles tables = builds             ? build_tables_asked_for(arguments, goal)
                            : action == "list" ? puzzle::list_tables(folder)
                                               : puzzle::clear_tables(folder);
  if (arguments.has("--json")) {
    Json::Members input{{"action", action}, {"folder", folder.string()}};
    if (builds) {
      input.emplace_back("size", words[1]);
      input.emplace_back("goal", goal.record());
    }
    print_json_line(Json::object({{"command", "tables"},
                                  {"input", Json::object(std::move(input))},
                                  {"answer", Json::array_of(tables, table_record)}}));
  } else if (action != "clear") {
    print_now(table_lines(tables));
  }
  if (arguments.has("--json") || arguments.has("--quiet")) return Exit::answered;
  if (builds && tables.empty()) {
    print_message("a board of this size needs no stored tables");
  } else {
    print_message(fmt::format("{} {} {}", table_total(tables),
                              action == "clear" ? "removed from" : "in", folder.string()));
  }
  return Exit::answered;
}

}  // namespace

Command tables_command() {
  return {
      .name = "tables",
      .summary = "List, build or clear the pattern tables that slide caches",
      .usage = {"list", "build ROWSxCOLS", "clear"},
      .keywords = {"list", "build", "clear"},
      .description =
          "slide builds the tables that a search needs by itself; building them ahead only saves "
          "that wait. Boards of up to 25 cells have tables. They live in $QUINTET_CACHE_DIR, else "
          "$XDG_CACHE_HOME/quintet, else ~/.cache/quintet.",
      .options = {GoalOption::option(), {"--json", "", "Print one object that lists the tables"}},
      .examples = {{"quintet tables build 4x4", ""}, {"quintet tables list", ""}},
      .solver = false,
      .stops_cleanly = true,
      .run = run_tables,
  };
}

}  // namespace quintet::cli
