#include "check/word/witness.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "check/word/census.hpp"
#include "check/word/reader.hpp"

namespace quintet::check {
namespace {

using SymbolCounts = std::map<char32_t, mpz_class>;

constexpr std::string_view kTooLarge = "the numbers are too large for plain matrix powers";

mpz_class total_of(const SymbolCounts& counts) {
  mpz_class total;
  for (const auto& [symbol, count] : counts) total += count;
  return total;
}

/// A descent that keeps to the rules.
class FollowedDescent {
 public:
  FollowedDescent(const WordRow& row, const WordDescent& descent)
      : tree_(row), allowance_(row.effort), offset_(descent.offset) {
    if (row.number && *row.number != descent.row) throw Fault("the descent ends in another row");
    mpz_class rows;
    for (const WordDescent::Leg& leg : descent.legs) {
      if (leg.children.empty() || leg.times < 1) throw Fault("the descent has an empty leg");
      WordRun& run = runs_.emplace_back(WordRun{{}, leg.times * leg.children.size()});
      for (const std::size_t child : leg.children) {
        if (child >= tree_.images[leaf_].size()) throw Fault("the descent takes a missing child");
        run.round.push_back({leaf_, child});
        leaf_ = tree_.images[leaf_][child];
      }
      if (leg.times > 1 && leaf_ != run.round[0].letter) {
        throw Fault("a repeated leg of the descent does not come back to its letter");
      }
      rows += run.count;
    }
    if (rows != descent.row) throw Fault("the descent does not take one step in each row");
    if (offset_ >= tree_.coded[leaf_].size()) throw Fault("the descent ends on no symbol");
  }

  void require_symbol(char32_t symbol) const {
    if (tree_.coded[leaf_][offset_] != symbol) throw Fault("the descent ends on another symbol");
  }

  /// The symbols up to and including the descent's, which must be `position` in all. Nothing if
  /// they cannot be counted. Notes which in `verdict`.
  std::optional<SymbolCounts> count_up_to(const mpz_class& position, Verdict& verdict) {
    verdict.checked.emplace_back("the descent keeps to the rules");
    Census census(tree_, abs(position) + 1, allowance_);
    try {
      for (const WordRun& run : runs_) {
        std::vector<std::span<const std::size_t>> passed;
        passed.reserve(run.round.size());
        for (const auto& [letter, child] : run.round) {
          passed.emplace_back(tree_.images[letter].data(), child);
        }
        census.repeat(passed, run.count / run.round.size());
      }
    } catch (const Unaffordable&) {
      verdict.unchecked.push_back(fmt::format("the position it leads to, as {}", kTooLarge));
      return std::nullopt;
    }
    SymbolCounts counts = census.symbols();
    for (const char32_t symbol : tree_.coded[leaf_].substr(0, offset_ + 1)) ++counts[symbol];
    if (total_of(counts) != position) throw Fault("the descent leads to another position");
    verdict.checked.emplace_back("it leads to the position");
    return counts;
  }

  /// The reader spends `allowance`.
  [[nodiscard]] WordReader read_on(Allowance& allowance) const {
    return {tree_, runs_, leaf_, offset_, allowance};
  }

 private:
  WordTree tree_;
  Allowance allowance_;
  std::vector<WordRun> runs_;
  std::size_t leaf_ = WordTree::kRoot;
  std::size_t offset_;
};

std::set<char32_t> coded_letters(const WordSystem& system) {
  std::u32string letters = system.start;
  for (const auto& [letter, image] : system.rules) letters += letter + image;
  for (const auto& [letter, image] : system.coding) letters += letter;
  const std::set<char32_t> each_once(letters.begin(), letters.end());
  letters = substitute(system.coding, {each_once.begin(), each_once.end()});
  return {letters.begin(), letters.end()};
}

/// A line of descent longer than the alphabet repeats a letter, and so can be made longer still or
/// shorter. The limit is thus endless just if a row from that count to twice that count adds to it.
bool adds_for_ever(const WordTree& tree, Allowance& allowance) {
  Census added(tree, 1, allowance);
  added.rewrite(std::span(tree.images[WordTree::kRoot]).subspan(tree.spanning));
  added.rewrite(tree.images[WordTree::kAdded]);
  for (std::size_t row = 0; row < 2 * tree.images.size(); ++row) {
    if (row >= tree.images.size() && !added.symbols().empty()) return true;
    added.rewrite();
  }
  return false;
}

}  // namespace

Verdict check_symbol(const WordRow& row, const mpz_class& position, const WordDescent& descent,
                     char32_t symbol) {
  FollowedDescent followed(row, descent);
  followed.require_symbol(symbol);
  Verdict verdict;
  followed.count_up_to(position, verdict);
  verdict.checked.emplace_back("it ends on the answer");
  return verdict;
}

Verdict check_slice(const WordRow& row, const mpz_class& position, const WordDescent& descent,
                    const std::u32string& symbols) {
  FollowedDescent followed(row, descent);
  Verdict verdict;
  followed.count_up_to(position, verdict);
  if (symbols.empty()) return verdict;
  followed.require_symbol(symbols[0]);
  Allowance allowance(row.effort);
  std::size_t read = 1;
  try {
    for (WordReader reader = followed.read_on(allowance); read < symbols.size(); ++read) {
      const std::optional<char32_t> symbol = reader.next();
      if (symbol == symbols[read]) continue;
      throw Fault(fmt::format("symbol {} of the slice is {}", read + 1,
                              symbol ? "wrong" : "past the row's end"));
    }
  } catch (const Unaffordable&) {
    verdict.unchecked.push_back(
        fmt::format("the slice from its symbol {} on, as a plain walk takes too long", read + 1));
  }
  verdict.checked.push_back(fmt::format("the slice matches from there to its symbol {}", read));
  return verdict;
}

Verdict check_counts(const WordRow& row, const mpz_class& position, const WordDescent& descent,
                     const SymbolCounts& counts) {
  const auto is_key = [](char32_t letter, const auto& entry) { return letter == entry.first; };
  if (!std::ranges::equal(coded_letters(row.system), counts, is_key)) {
    throw Fault("the counts are not of the system's letters");
  }
  if (total_of(counts) != position) throw Fault("the counts do not add up to K");
  Verdict verdict;
  std::optional<SymbolCounts> found = FollowedDescent(row, descent).count_up_to(position, verdict);
  if (!found) {
    verdict.checked.emplace_back("the counts add up to K");
    verdict.unchecked.emplace_back("each count");
    return verdict;
  }
  for (const auto& [symbol, count] : counts) {
    if ((*found)[symbol] != count)
      throw Fault("a count differs from the symbols up to the descent");
  }
  verdict.checked.emplace_back("the symbols up to it have these counts");
  return verdict;
}

Verdict check_occurrence(const WordRow& row, char32_t symbol, const mpz_class& k,
                         const WordDescent& descent, const mpz_class& position) {
  FollowedDescent followed(row, descent);
  followed.require_symbol(symbol);
  Verdict verdict;
  std::optional<SymbolCounts> found = followed.count_up_to(position, verdict);
  if (found && (*found)[symbol] != k) throw Fault("the descent ends on another occurrence");
  verdict.checked.emplace_back(found ? "it ends on the letter's K-th occurrence"
                                     : "it ends on the letter");
  if (!found) verdict.unchecked.emplace_back("that this occurrence is the K-th");
  return verdict;
}

Verdict check_row_length(const WordRow& row, const std::optional<mpz_class>& length) {
  const WordTree tree(row);
  Allowance allowance(row.effort);
  try {
    const bool endless = tree.is_limit && adds_for_ever(tree, allowance);
    if (endless == length.has_value())
      throw Fault(endless ? "the limit never ends" : "the row ends");
    if (endless) return {.checked = {"the rows have a limit, and add to it for ever"}};
    Census census(tree, abs(*length) + 1, allowance);
    census.rewrite(tree.images[WordTree::kRoot]);
    census.repeat({std::span<const std::size_t>()},
                  row.number.value_or(tree.images.size() + 2) - 1);
    if (total_of(census.symbols()) != *length) throw Fault("the row has another length");
  } catch (const Unaffordable&) {
    return {.checked = {"the row exists"},
            .unchecked = {fmt::format("its length, as {}", kTooLarge)}};
  }
  return {.checked = {"powers of the rules' matrix give this length"}};
}

}  // namespace quintet::check
