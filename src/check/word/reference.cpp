#include "check/word/reference.hpp"

namespace quintet::check {

int kth_grammar(int n, std::uint64_t k) {
  if (n == 1) return 0;
  const int parent = kth_grammar(n - 1, (k + 1) / 2);
  return k % 2 == 1 ? parent : 1 - parent;
}

std::u32string substitute(const Substitution& substitution, const std::u32string& word) {
  std::u32string result;
  for (const char32_t letter : word) {
    if (const auto rule = substitution.find(letter); rule != substitution.end()) {
      result += rule->second;
    } else {
      result += letter;
    }
  }
  return result;
}

std::optional<std::u32string> expand_row(const WordSystem& system, std::size_t row,
                                         std::size_t most_letters) {
  std::u32string word = system.start;
  for (std::size_t number = 1; number < row; ++number) {
    word = substitute(system.rules, word);
    if (word.size() > most_letters) return std::nullopt;
  }
  return substitute(system.coding, word);
}

}  // namespace quintet::check
