#include <fmt/format.h>

#include <csignal>
#include <string>
#include <vector>

#include "app/commands.hpp"
#include "common/command/arguments.hpp"
#include "common/command/console.hpp"
#include "common/command/failure.hpp"
#include "common/command/help.hpp"
#include "common/command/interrupt.hpp"
#include "common/command/output.hpp"
#include "common/text/encoding.hpp"
#include "common/text/text.hpp"
#include "word/command/commands.hpp"

namespace quintet::cli {
namespace {

Command command_named(std::string_view name) {
  if (auto command = find_command(name)) return *std::move(command);
  std::vector<std::string_view> names;
  for (const Command& command : all_commands()) names.push_back(command.name);
  throw InputError(fmt::format(
      "{}{}\nSee 'quintet --help'.",
      name.starts_with('-')
          ? fmt::format("the command comes before options such as {}", notation::quote(name))
          : fmt::format("there is no command {}", notation::quote(name)),
      suggestion(name, names)));
}

Exit dispatch(const std::vector<std::string>& words) {
  if (words.empty()) {
    print_message(notation::trim(overview_help(all_commands())));
    return Exit::bad_input;
  }
  if (words[0] == "--version") {
    print_now("quintet " QUINTET_VERSION "\n");
    return Exit::answered;
  }
  if (words[0] == "--help" || words[0] == "-h" || words[0] == "help") {
    print_now(words.size() > 1 ? command_help(command_named(words[1]))
                               : overview_help(all_commands()));
    return Exit::answered;
  }
  const Command command = command_named(words[0]);
  const Arguments arguments(command, {words.begin() + 1, words.end()});
  if (arguments.has("--help")) {
    print_now(command_help(command));
    return Exit::answered;
  }
  (command.stops_cleanly ? catch_interrupts : announce_interrupts)();
  try {
    return command.run(arguments);
  } catch (const ClosedPipe&) {
    if (!command.gives_verdict) throw;
    throw IoError("standard output was closed before every result was reported");
  }
}

Exit run_and_report(const std::vector<std::string>& words) try {
  try {
    const Exit exit = dispatch(words);
    clear_progress();
    return exit;
  } catch (const std::exception&) {
    const Failure failure = failure_of(std::current_exception());
    print_error(failure.message);
    return failure.exit;
  }
} catch (const ClosedPipe&) {
  return Exit::answered;
} catch (const Cancelled& interruption) {
  print_error(interruption.what());
  return Exit::limit_reached;
}

}  // namespace
}  // namespace quintet::cli

int main(int argc, char** argv) {
  using namespace quintet::cli;
  // A closed pipe and the file-size limit then show as failed writes, which are handled.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  guard_gmp_memory();
  const Exit exit = run_and_report({argv + 1, argv + argc});
  if (exit != Exit::answered && interrupting_signal() != 0) end_by_signal(interrupting_signal());
  return static_cast<int>(exit);
}
