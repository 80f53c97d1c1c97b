#include "common/command/command.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace quintet::cli {
namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = std::exchange(row[j], std::min({replaced, row[j] + 1, row[j - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

std::vector<std::string_view> Option::choices() const {
  std::vector<std::string_view> words;
  for (std::string_view rest = value; !rest.empty();) {
    const std::string_view word = rest.substr(0, rest.find('|'));
    rest.remove_prefix(std::min(word.size() + 1, rest.size()));
    if (word[0] < 'A' || word[0] > 'Z') words.push_back(word);
  }
  return words;
}

std::vector<Option> Command::all_options() const {
  std::vector<Option> all = options;
  if (solver) {
    all.insert(all.end(),
               {
                   {"--explain", "", "Print the answer, then its reason"},
                   {"--picture", "FILE", "Draw the reason as .svg, or as .png for a grid"},
                   {"--json", "", "Print one object, with the input and the witness"},
                   {"--stats", "", "Report the solving time and counters"},
                   {"--batch", "FILE", "Answer one instance a line; - is standard input"},
                   {"--overwrite", "", "Let a written file replace an existing one"},
               });
  }
  all.insert(all.end(), {
                            {"--threads", "N", "Use at most N threads (default: all cores)"},
                            {"--quiet", "", "Draw no progress; also -q"},
                            {"--help", "", "Show this help; also -h"},
                        });
  return all;
}

std::string suggestion(std::string_view word, const std::vector<std::string_view>& known) {
  const auto distance = [&](std::string_view name) { return edit_distance(word, name); };
  const auto nearest = std::ranges::min_element(known, {}, distance);
  if (nearest == known.end() || distance(*nearest) > 2) return "";
  return fmt::format("; did you mean '{}'?", *nearest);
}

}  // namespace quintet::cli
