#include "check/word/tree.hpp"

namespace quintet::check {

WordTree::WordTree(const WordRow& row) : images(2), coded(2), is_limit(!row.number) {
  if (row.number && *row.number < 1) throw Fault("rows count from 1");
  std::map<char32_t, std::size_t> numbers;
  std::u32string letters(2, U'\0');
  const auto numbered = [&](const std::u32string& word) {
    std::vector<std::size_t> result;
    for (const char32_t letter : word) {
      const auto [entry, is_new] = numbers.try_emplace(letter, letters.size());
      if (is_new) letters += letter;
      result.push_back(entry->second);
    }
    return result;
  };
  images[kRoot] = numbered(row.system.start);
  while (images.size() < letters.size()) {
    const std::u32string letter(1, letters[images.size()]);
    images.push_back(numbered(substitute(row.system.rules, letter)));
    coded.push_back(substitute(row.system.coding, letter));
  }
  if (!is_limit) return;

  // Row 2 may be too long to write out, so find where in it row 1 ends.
  const std::vector<std::size_t>& start = images[kRoot];
  std::size_t matched = 0;
  for (; matched < start.size() && spanning < start.size(); ++spanning) {
    for (const std::size_t child : images[start[spanning]]) {
      if (matched == start.size()) {
        images[kAdded].push_back(child);
      } else if (start[matched++] != child) {
        throw Fault("the rows have no limit: row 2 does not begin with row 1");
      }
    }
  }
  if (matched < start.size()) throw Fault("the rows have no limit: row 2 is shorter than row 1");
}

}  // namespace quintet::check
