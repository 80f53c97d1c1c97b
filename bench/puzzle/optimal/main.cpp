#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <numeric>

#include "baseline.hpp"
#include "common/core/stopwatch.hpp"
#include "puzzle/cases.hpp"
#include "puzzle/text/time_limit.hpp"
#include "support/process.hpp"
#include "support/report.hpp"

namespace quintet::bench {
namespace {

namespace fs = std::filesystem;

std::string count_text(std::uint64_t count) {
  const auto value = static_cast<double>(count);
  if (value >= 999.5e6) return fmt::format("{:.3g} G", value / 1e9);
  return value >= 1e5 ? fmt::format("{:.3g} M", value / 1e6) : fmt::format("{}", count);
}

struct Run {
  std::vector<puzzle::Solution> solutions;
  std::uint64_t nodes = 0;
};

Run solve_all(puzzle::Solver& solver, const Cases& cases, unsigned threads) {
  Run run;
  const auto keep = [&](std::size_t, puzzle::Solution solution) {
    run.nodes += solution.nodes;
    run.solutions.push_back(std::move(solution));
  };
  solver.solve_batch(cases.instances, keep, {.threads = threads});
  for (std::size_t i = 0; i < run.solutions.size(); ++i) require_right(cases, i, run.solutions[i]);
  return run;
}

/// A solver that has met enough work to load its largest tables.
puzzle::Solver ready_solver(int side) {
  build_tables(puzzle::make_goal(side, side));
  puzzle::Solver solver;
  if (side == 4) {
    solve_all(solver, random_cases(4, 4, 200), 0);
  } else {
    const Cases hard = published_cases("korf_felner50", {50});
    const Stopwatch watch;
    solver.solve(hard.instances[0].board, hard.instances[0].goal,
                 {.cancelled = [&] { return watch.seconds() > 8; }});
  }
  return solver;
}

/// Prints a row for each set of boards of one size, solved on one thread by both sides.
class Contest {
 public:
  explicit Contest(int side)
      : baseline_(side, puzzle::default_cache_folder() / "benchmark-baseline"),
        solver_(ready_solver(side)),
        table_(fmt::format("{0}×{0}, one thread, tables ready", side),
               {"Boards", "Baseline", "Its nodes", "Quintet", "Its nodes", "Ratio"}) {}

  void row(const std::string& name, const Cases& cases, int rounds) {
    std::vector<Baseline::Result> theirs;
    Run ours;
    const auto run_baseline = [&] {
      theirs.clear();
      for (const auto& instance : cases.instances) theirs.push_back(baseline_.solve(instance));
    };
    const auto seconds =
        median_seconds(rounds, {run_baseline, [&] { ours = solve_all(solver_, cases, 1); }});
    std::uint64_t their_nodes = 0;
    for (std::size_t i = 0; i < theirs.size(); ++i) {
      require(theirs[i].length == ours.solutions[i].length(), "both sides find the same length");
      their_nodes += theirs[i].nodes;
    }
    table_.row({name, duration_text(seconds[0]), count_text(their_nodes), duration_text(seconds[1]),
                count_text(ours.nodes), ratio_text(seconds[0] / seconds[1])});
  }

 private:
  Baseline baseline_;
  puzzle::Solver solver_;
  Table table_;
};

void random_boards() {
  Contest contest(4);
  if (has_published_cases("Korf's 100")) {
    contest.row("Korf's 100", published_cases("korf100"), 5);
  }
  contest.row("1,000 random", random_cases(4, 4, 1000), 1);
}

void hard_boards() {
  if (!has_published_cases("the hard 4×4 boards")) return;
  Contest contest(4);
  contest.row("The 17 that need 80 moves", published_cases("fifteen_80"), 1);
  contest.row("The 19 worst for 7-8 tables", published_cases("fifteen_hard"), 1);
}

void five_by_five() {
  if (!has_published_cases("the 5×5 boards")) return;
  Contest contest(5);
  for (const int number : {38, 40, 25}) {
    contest.row(fmt::format("Korf–Felner {}", number), published_cases("korf_felner50", {number}),
                3);
  }
}

void eight_five_by_five() {
  if (!has_published_cases("the 5×5 boards")) return;
  puzzle::Solver solver = ready_solver(5);
  const Table table("5×5, one thread, tables ready", {"Board", "Moves", "Time", "Nodes"});
  double seconds = 0;
  std::uint64_t nodes = 0;
  for (const int number : {1, 22, 25, 28, 32, 38, 40, 44}) {
    const Run run = solve_all(solver, published_cases("korf_felner50", {number}), 1);
    table.row({fmt::format("Korf–Felner {}", number), fmt::to_string(run.solutions[0].length()),
               duration_text(run.solutions[0].seconds), count_text(run.nodes)});
    seconds += run.solutions[0].seconds;
    nodes += run.nodes;
  }
  table.row({"All eight", "", duration_text(seconds), count_text(nodes)});
}

/// Each board has a solver of its own, so its time includes loading the tables, as the command's.
void default_minute() {
  if (!has_published_cases("DeepCubeA's 5×5 boards")) return;
  build_tables(puzzle::make_goal(5, 5));
  const Cases cases = deepcubea_cases(5, 100);
  const Table table("DeepCubeA's 5×5 boards in the default time, two threads, tables in the cache",
                    {"Board", "Minimum", "Bound", "Best", "Time", "Solved so far"});
  int solved = 0;
  for (std::size_t i = 0; i < cases.instances.size(); ++i) {
    const Stopwatch watch;
    const puzzle::Solution solution =
        puzzle::Solver({.time_limit = notation::kSlideTimeLimit})
            .solve(cases.instances[i].board, cases.instances[i].goal, {.threads = 2});
    require(solution.lower_bound <= cases.lengths[i], "the bound holds");
    if (solution.optimal) require_right(cases, i, solution);
    solved += solution.optimal ? 1 : 0;
    table.row({fmt::to_string(i), fmt::to_string(cases.lengths[i]),
               fmt::to_string(solution.lower_bound), fmt::to_string(solution.length()),
               duration_text(watch.seconds()), fmt::format("{} of {}", solved, i + 1)});
  }
}

void two_threads() {
  if (!has_published_cases("two threads")) return;
  puzzle::Solver solver = ready_solver(4);
  const Table table("Two threads, tables ready", {"Work", "One", "Two", "Ratio"});
  const auto row = [&](const std::string& name, const Cases& cases) {
    const auto seconds = median_seconds(
        3, {[&] { solve_all(solver, cases, 1); }, [&] { solve_all(solver, cases, 2); }});
    table.row({name, duration_text(seconds[0]), duration_text(seconds[1]),
               ratio_text(seconds[0] / seconds[1])});
  };
  row("One hard 4×4 board", published_cases("fifteen_hard", {4}));
  row("A batch of 1,000 random 4×4 boards", random_cases(4, 4, 1000));
}

/// Runs the command with a cache folder of its own, which holds nothing at first.
ProcessCost run_from_empty_cache(std::vector<std::string> arguments, const Cases& batch = {}) {
  const fs::path folder = fs::temp_directory_path() / fmt::format("quintet-bench-{}", getpid());
  fs::create_directory(folder);
  if (!batch.instances.empty()) {
    std::ofstream file(folder / "boards.txt");
    for (const auto& [board, goal] : batch.instances) {
      file << fmt::format("{}\n", fmt::join(board.tiles(), " "));
    }
    arguments.insert(arguments.end(), {"--batch", folder / "boards.txt"});
  }
  arguments.insert(arguments.begin(),
                   {"/usr/bin/env", "QUINTET_CACHE_DIR=" + folder.string(), command_path()});
  const ProcessCost cost = run_process(arguments);
  fs::remove_all(folder);
  return cost;
}

void empty_cache() {
  if (!has_published_cases("the empty cache")) return;
  const Table table("The whole command, all threads, empty cache", {"Work", "Time", "Peak memory"});
  const auto row = [&](const std::string& name, const ProcessCost& cost) {
    table.row({name, duration_text(cost.seconds),
               fmt::format("{:.0f} MB", static_cast<double>(cost.peak_bytes) / 1e6)});
  };
  const std::vector<std::string> slide = {"slide", "-q", "--goal", "first"};
  std::vector<ProcessCost> costs;
  for (int number = 1; number <= 100; number += 4) {
    costs.push_back(run_from_empty_cache(slide, published_cases("korf100", {number})));
  }
  std::ranges::sort(costs, {}, &ProcessCost::seconds);
  row("A Korf board: the median of every fourth", costs[costs.size() / 2]);
  row("Korf's 100", run_from_empty_cache(slide, published_cases("korf100")));
  row("The 17 that need 80 moves",
      run_from_empty_cache({"slide", "-q"}, published_cases("fifteen_80")));
  row("Korf–Felner 38, 40 and 25",
      run_from_empty_cache(slide, published_cases("korf_felner50", {38, 40, 25})));
  row("`tables build 4x4`", run_from_empty_cache({"tables", "build", "4x4", "-q"}));
  row("`tables build 5x5`", run_from_empty_cache({"tables", "build", "5x5", "-q"}));
}

}  // namespace
}  // namespace quintet::bench

int main(int argc, char** argv) {
  namespace bench = quintet::bench;
  // The empty cache comes first: a child's peak memory is never reported below this process's.
  return bench::run_sections(argc, argv,
                             {{"empty-cache", bench::empty_cache},
                              {"random", bench::random_boards},
                              {"threads", bench::two_threads},
                              {"hard", bench::hard_boards, true},
                              {"5x5", bench::five_by_five, true},
                              {"5x5-eight", bench::eight_five_by_five, true},
                              {"5x5-minute", bench::default_minute, true}});
}
