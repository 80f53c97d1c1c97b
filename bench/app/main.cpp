#include "support/process.hpp"
#include "support/report.hpp"

namespace quintet::bench {
namespace {

void whole_process() {
  const std::string quintet = command_path();
  const auto seconds = median_seconds(2001, {[] { run_process({EMPTY_PROGRAM}); },
                                             [&] { run_process({quintet, "symbol", "4", "5"}); }});
  const Table table("Start to exit", {"Work", "Quintet", "Empty C++ program", "Ratio"});
  table.row({"`quintet symbol 4 5`", duration_text(seconds[1]), duration_text(seconds[0]),
             ratio_text(seconds[1] / seconds[0])});
}

}  // namespace
}  // namespace quintet::bench

int main(int argc, char** argv) {
  return quintet::bench::run_sections(argc, argv, {{"process", quintet::bench::whole_process}});
}
