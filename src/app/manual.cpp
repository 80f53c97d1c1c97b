#include "app/commands.hpp"
#include "common/command/arguments.hpp"
#include "common/command/help.hpp"
#include "common/command/output.hpp"

namespace quintet::cli {
namespace {

Exit run_manual(const Arguments& arguments) {
  const std::string kind = arguments.operands().size() == 1 ? arguments.operands()[0] : "";
  if (kind == "man") {
    print_now(man_page(all_commands(), QUINTET_VERSION));
  } else if (kind == "bash") {
    print_now(bash_completion(all_commands()));
  } else if (kind == "zsh") {
    print_now(zsh_completion(all_commands()));
  } else {
    arguments.fail("manual takes one of man, bash and zsh");
  }
  return Exit::answered;
}

}  // namespace

Command manual_command() {
  return {
      .name = "manual",
      .summary = "Print the man page, or a shell's completions",
      .usage = {"man|bash|zsh"},
      .keywords = {"man", "bash", "zsh"},
      .description = "An installed Quintet has all three in place already.",
      .options = {},
      .examples = {{"quintet manual man | man -l -", ""}, {"source <(quintet manual bash)", ""}},
      .solver = false,
      .run = run_manual,
  };
}

}  // namespace quintet::cli
