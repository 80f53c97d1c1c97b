#include "check/contest/lines.hpp"

#include <fmt/format.h>

#include <charconv>

namespace quintet::check {
namespace {

std::string listing_line(const TreeListing& listing) {
  std::string line;
  for (const auto& key : listing) {
    line.append(line.empty() ? "" : ",").append(key ? std::to_string(*key) : "null");
  }
  return fmt::format("[{}]", line);
}

}  // namespace

std::vector<int> numbers_in(std::string_view line) {
  std::vector<int> numbers;
  const char* const end = line.data() + line.size();
  for (const char* at = line.data(); at != end; ++at) {
    if (*at >= '0' && *at <= '9') at = std::from_chars(at, end, numbers.emplace_back()).ptr - 1;
  }
  return numbers;
}

std::string grid_line(std::span<const int> cells, std::size_t columns) {
  std::string line;
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    line += cell == 0 ? "[[" : cell % columns == 0 ? "],[" : ",";
    line += std::to_string(cells[cell]);
  }
  return line + "]]";
}

std::string lanes_line(const LanePair& pair) {
  return fmt::format(R"("{}" "{}")", pair.start, pair.end);
}

std::string split_line(const TreeListing& tree, std::int64_t target) {
  return fmt::format("{} {}", listing_line(tree), target);
}

std::string trees_line(const SplitListings& trees) {
  return fmt::format("[{},{}]", listing_line(trees.low), listing_line(trees.high));
}

std::optional<std::string> fault_unless_number(std::string_view answer, int expected) {
  if (answer == std::to_string(expected)) return std::nullopt;
  const bool is_whole = answer.find_first_not_of("-0123456789") == std::string_view::npos;
  return is_whole ? "" : "the answer is not a whole number";
}

}  // namespace quintet::check
