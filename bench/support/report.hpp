#pragma once

#include <benchmark/benchmark.h>

#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace quintet::bench {

using benchmark::DoNotOptimize;

/// Runs each piece of work `rounds` times, in turn so that drift hits all alike, and returns the
/// median wall seconds of each.
std::vector<double> median_seconds(int rounds, std::initializer_list<std::function<void()>> works);

/// "1.23 ms", in the unit that suits.
std::string duration_text(double seconds);

/// "4.5×".
std::string ratio_text(double ratio);

/// Prints a Markdown table a row at a time, as the docs hold it.
class Table {
 public:
  Table(std::string_view title, const std::vector<std::string>& columns);
  void row(const std::vector<std::string>& cells) const;
};

/// Ends the run if the two sides of a comparison disagree: a fast wrong answer is no result.
void require(bool holds, std::string_view what);

/// One table or more, selected by name on the command line.
struct Section {
  std::string_view name;
  std::function<void()> run;
  bool slow = false;  ///< Takes minutes, so it runs only when named, or under `--all`.
};

/// A benchmark's `main`: runs the sections named in the arguments, or all but the slow ones.
int run_sections(int argc, char** argv, std::initializer_list<Section> sections);

}  // namespace quintet::bench
