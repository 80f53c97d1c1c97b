#include "common/command/command.hpp"

namespace quintet::cli {

std::vector<Option> Command::all_options() const {
  std::vector<Option> all = options;
  if (solver && explains) {
    all.insert(all.end(), {{"--explain", "", "Print the answer, then its reason"},
                           {"--picture", "FILE",
                            "Draw the reason as .svg, as .png for a grid, or as .html to explore"},
                           {"--title", "TEXT", "Head the picture with TEXT"}});
  }
  if (solver) {
    all.insert(all.end(),
               {
                   {"--json", "", "Print one object, with the input and the witness"},
                   {"--stats", "", "Report the solving time and counters"},
                   {"--batch", "FILE", "Answer one instance a line; - is standard input"},
                   {"--overwrite", "", "Let a written file replace an existing one"},
               });
  }
  all.insert(all.end(), {
                            {"--threads", "N", "Use at most N threads (default: all cores)"},
                            {.name = "--quiet", .help = "Draw no progress", .aliases = {"-q"}},
                            {.name = "--help", .help = "Show this help", .aliases = {"-h"}},
                        });
  return all;
}

}  // namespace quintet::cli
