#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>

#include "check/random.hpp"
#include "quintet/word.hpp"
#include "support/process.hpp"
#include "support/report.hpp"
#include "word/text/number.hpp"
#include "word/text/rules.hpp"

namespace quintet::bench {
namespace {

using word::Number;
using word::Row;
using word::Sequence;

Number number(const std::string& text) { return notation::parse_big_number(notation::Text(text)); }

ProcessCost run_symbol(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {command_path(), "symbol"});
  return run_process(arguments);
}

/// Seconds for one query in SageMath, whose answers must be `symbols`.
double sage_seconds(const char* python, const std::vector<Number>& positions,
                    std::string_view symbols) {
  const auto output =
      std::filesystem::temp_directory_path() / fmt::format("quintet-sage-{}", getpid());
  std::vector<std::string> command{python, QUINTET_SAGE_SCRIPT, output};
  for (std::size_t at = 0; at < symbols.size(); ++at) command.push_back(positions[at].get_str());
  run_process(command);
  double seconds = 0;
  std::string answers;
  std::ifstream(output) >> seconds >> answers;
  std::filesystem::remove(output);
  require(answers == symbols, "SageMath gives the same symbols");
  return seconds;
}

void queries() {
  constexpr std::size_t kQueries = 200'000;
  constexpr std::size_t kSageQueries = 500;
  constexpr std::uint64_t kNear = 1'000'000'000'000'000'000;
  check::Random random(1);
  std::vector<Number> positions(kQueries);
  for (Number& position : positions) position = random.between(kNear / 2, kNear / 2 * 3);
  const Sequence sequence(word::preset("fibonacci"));
  std::string symbols(kQueries, ' ');
  const auto ask_all = [&] {
    for (std::size_t at = 0; at < kQueries; ++at) {
      symbols[at] = static_cast<char>(sequence.symbol(Row::limit(), positions[at]));
    }
  };
  constexpr int kRuns = 7;
  const char* python = std::getenv("QUINTET_SAGE_PYTHON");
  const bool has_sage = python != nullptr && *python != '\0';
  std::vector<double> ours;
  std::vector<double> sage;
  for (int run = 0; run < kRuns; ++run) {
    ours.push_back(median_seconds(1, {ask_all})[0] / kQueries);
    if (has_sage) sage.push_back(sage_seconds(python, positions, symbols.substr(0, kSageQueries)));
  }
  const auto median = [](std::vector<double>& samples) {
    std::ranges::sort(samples);
    return samples[samples.size() / 2];
  };
  const Table table(
      fmt::format("One symbol at a random position near 10¹⁸, rules prepared, median of {} runs",
                  kRuns),
      {"Sequence", "Quintet", "SageMath", "Ratio"});
  table.row({"Fibonacci", duration_text(median(ours)),
             has_sage ? duration_text(median(sage)) : "not run: set QUINTET_SAGE_PYTHON",
             has_sage ? ratio_text(median(sage) / median(ours)) : ""});
}

void slices() {
  constexpr std::size_t kBytes = 1'000'000'000;
  struct Case {
    const char* name;
    word::System system;
    std::size_t symbol_bytes = 1;
  };
  const auto rules = [](const char* text) { return word::System{notation::parse_rules(text, "")}; };
  const std::vector<Case> cases = {
      {"`thue-morse`", word::preset("thue-morse")},
      {"`fibonacci`", word::preset("fibonacci")},
      {"`rudin-shapiro`", word::preset("rudin-shapiro")},
      {"`α=αβ,β=α`", rules("α=αβ,β=α"), 2},
      {"`a=ab,b=b`", rules("a=ab,b=b")},
      {"`squares`", word::preset("squares")},
      {"`a=ab,b=bc,c=cd,d=de,e=ef`", rules("a=ab,b=bc,c=cd,d=de,e=ef")},
      {"`a=aca,c=cd`", rules("a=aca,c=cd")},
  };
  const std::string source(kBytes, 'x');
  std::string target(kBytes, 'y');
  const Table table("A slice of 1 GB from position 10³⁰, copied into memory",
                    {"Rules", "Slice", "`memcpy`", "Share"});
  for (const Case& each : cases) {
    const Sequence sequence(each.system);
    const Number first = number("10^30");
    const auto copy = [&] {
      std::memcpy(target.data(), source.data(), kBytes);
      DoNotOptimize(target.data());
    };
    const auto slice = [&] {
      std::size_t filled = 0;
      sequence.slice(Row::limit(), first, kBytes / each.symbol_bytes, [&](std::string_view piece) {
        std::memcpy(&target[filled], piece.data(), piece.size());
        filled += piece.size();
      });
      require(filled == kBytes, "the slice is whole");
    };
    const std::vector<double> seconds = median_seconds(3, {copy, slice});
    require(notation::parse_letter(target.substr(kBytes - each.symbol_bytes), "") ==
                sequence.symbol(Row::limit(), first + kBytes / each.symbol_bytes - 1),
            "the slice ends on the right symbol");
    table.row({each.name, fmt::format("{:.1f} GB/s", 1 / seconds[1]),
               fmt::format("{:.1f} GB/s", 1 / seconds[0]),
               fmt::format("{:.0f}%", 100 * seconds[0] / seconds[1])});
  }
}

void slow_growth() {
  const std::vector<double> seconds =
      median_seconds(101, {[] { run_symbol({"4", "5"}); },
                           [] { run_symbol({"inf", "10^18", "--rules", "a=ab,b=b"}); },
                           [] { run_symbol({"inf", "10^30", "--preset", "squares"}); }});
  const Table table("Slow growth, whole process", {"Query", "Time", "`symbol 4 5`", "Ratio"});
  for (const auto& [name, time] :
       {std::pair{"`a=ab,b=b` at 10¹⁸", seconds[1]}, {"`squares` at 10³⁰", seconds[2]}}) {
    table.row(
        {name, duration_text(time), duration_text(seconds[0]), ratio_text(time / seconds[0])});
  }
}

void long_positions() {
  const Table table("Long positions, whole process",
                    {"Preset", "2,500 digits", "5,000", "10,000", "Exponent", "Memory"});
  for (const char* preset : {"fibonacci", "tribonacci"}) {
    std::uint64_t peak_bytes = 0;
    const auto at = [&](const char* position) {
      return [&, position] {
        peak_bytes = run_symbol({"inf", position, "--preset", preset}).peak_bytes;
      };
    };
    const std::vector<double> seconds =
        median_seconds(5, {at("10^2500-1"), at("10^5000-1"), at("10^10000-1")});
    table.row({preset, duration_text(seconds[0]), duration_text(seconds[1]),
               duration_text(seconds[2]),
               fmt::format("{:.2f}", std::log2(seconds[2] / seconds[0]) / 2),
               fmt::format("{:.0f} MB", static_cast<double>(peak_bytes) / 1e6)});
  }
}

}  // namespace
}  // namespace quintet::bench

int main(int argc, char** argv) {
  using namespace quintet::bench;
  // A child's peak memory includes this process's, so the sections that hold much come last.
  return run_sections(argc, argv,
                      {{"digits", long_positions},
                       {"slow-growth", slow_growth},
                       {"queries", queries},
                       {"slices", slices}});
}
