#include "common/command/console.hpp"
#include "common/command/output.hpp"
#include "teach/command/commands.hpp"
#include "teach/command/problem_operand.hpp"
#include "teach/generate/generator.hpp"

namespace quintet::cli {
namespace {

Exit run_generate(const Arguments& arguments) {
  const bool with_answers = arguments.has("--answers");
  const check::Problem problem = only_problem(arguments);
  teach::Generator generator(problem.name, arguments.value("--size"),
                             *arguments.integer("--seed", 0), with_answers);
  const std::int64_t count = *arguments.integer("--count", 0);
  const Control control = make_control(arguments);
  // A board's answer may take long or fail, and the lines before it should not wait for that.
  const bool is_slow = with_answers && problem.name == "slide";
  Output output;
  for (std::int64_t made = 0; made < count; ++made) {
    const teach::Instance instance = generator.next(control);
    output.write(instance.line);
    output.write(with_answers ? '\t' + instance.answer + '\n' : "\n");
    if (is_slow) {
      clear_progress();
      output.flush();
    }
  }
  output.flush();
  return Exit::answered;
}

}  // namespace

Command generate_command() {
  return {
      .name = "generate",
      .summary = "Print random instances of a problem, to test or time a solution",
      .usage = {"swim|slide|swap|split|symbol"},
      .keywords = problem_names(),
      .description =
          "Prints one instance a line, as --batch and the judge's COMMAND read them. A seed gives "
          "the same instances on every machine.\n"
          "SIZE is ROWSxCOLS for swim and slide, the length for swap, the nodes for split and the "
          "row for symbol. Boards are solvable, and each is as likely as another.",
      .options =
          {{"--size", "SIZE", "Of each instance (default: small enough to solve by hand)"},
           {.name = "--count", .value = "N", .help = "How many", .default_value = "1"},
           {.name = "--seed", .value = "N", .help = "Choose other instances", .default_value = "0"},
           {"--answers", "", "Add a tab and the answer to each line"}},
      .examples = {{"quintet generate slide --size 3x3", "[[2,1,4],[6,7,0],[3,5,8]]"},
                   {"quintet generate swap --size 10000 --count 100 > cases.txt", ""}},
      .solver = false,
      .run = run_generate,
  };
}

}  // namespace quintet::cli
