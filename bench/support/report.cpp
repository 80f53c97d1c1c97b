#include "support/report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdio>
#include <exception>
#include <stdexcept>

#include "common/core/stopwatch.hpp"

namespace quintet::bench {

std::vector<double> median_seconds(int rounds, std::initializer_list<std::function<void()>> works) {
  std::vector<std::vector<double>> samples(works.size());
  for (int round = 0; round < rounds; ++round) {
    auto sample = samples.begin();
    for (const auto& work : works) {
      const Stopwatch watch;
      work();
      (sample++)->push_back(watch.seconds());
    }
  }
  std::vector<double> medians;
  for (auto& sample : samples) {
    std::ranges::sort(sample);
    medians.push_back(sample[sample.size() / 2]);
  }
  return medians;
}

std::string duration_text(double seconds) {
  for (const char* unit : {"s", "ms", "µs"}) {
    if (seconds >= 100) return fmt::format("{:.0f} {}", seconds, unit);
    if (seconds >= 1) return fmt::format("{:.3g} {}", seconds, unit);
    seconds *= 1000;
  }
  return seconds >= 100 ? fmt::format("{:.0f} ns", seconds) : fmt::format("{:.3g} ns", seconds);
}

std::string ratio_text(double ratio) {
  return fmt::format("{:.{}f}×", ratio, ratio >= 100 ? 0 : ratio >= 10 ? 1 : 2);
}

Table::Table(std::string_view title, const std::vector<std::string>& columns) {
  fmt::print("\n### {}\n\n", title);
  row(columns);
  row(std::vector<std::string>(columns.size(), "---"));
}

void Table::row(const std::vector<std::string>& cells) const {
  fmt::print("| {} |\n", fmt::join(cells, " | "));
  std::fflush(stdout);
}

void require(bool holds, std::string_view what) {
  if (!holds) throw std::runtime_error(fmt::format("check failed: {}", what));
}

int run_sections(int argc, char** argv, std::initializer_list<Section> sections) try {
  std::vector<std::string_view> names(argv + 1, argv + argc);
  const bool all = std::erase(names, "--all") > 0;
  for (const std::string_view name : names) {
    if (std::ranges::count(sections, name, &Section::name) > 0) continue;
    fmt::print(stderr, "no section is named '{}'; there are:\n", name);
    for (const Section& section : sections) fmt::print(stderr, "  {}\n", section.name);
    return 2;
  }
  for (const Section& section : sections) {
    if (names.empty() ? all || !section.slow : std::ranges::count(names, section.name) > 0) {
      section.run();
    } else if (names.empty()) {
      fmt::print("\nLeft out: '{}' takes minutes. Name it, or pass --all.\n", section.name);
    }
  }
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}

}  // namespace quintet::bench
