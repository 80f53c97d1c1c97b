#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>

#include "check/word/witness.hpp"
#include "common/command/claim.hpp"
#include "common/text/encoding.hpp"
#include "word/command/commands.hpp"
#include "word/text/rules.hpp"

namespace quintet::cli {
namespace {

const std::string& symbol_text(const Claim& value) { return value.get_ref<const std::string&>(); }

mpz_class symbol_number(const Claim& value, std::string_view what) {
  const std::string& digits = symbol_text(value);
  if (digits.empty() || digits.size() > word::kMaxAnswerDigits ||
      !std::ranges::all_of(digits, notation::is_digit)) {
    throw check::Fault(
        fmt::format("{} is not a string of at most {} digits", what, word::kMaxAnswerDigits));
  }
  return mpz_class(digits, 10);
}

/// From 1 in the result, from 0 here.
std::size_t symbol_index(const Claim& value) {
  const mpz_class index = symbol_number(value, "an index of the descent") - 1;
  if (!index.fits_uint_p()) throw check::Fault("an index of the descent is out of range");
  return index.get_ui();
}

std::u32string symbol_letters(std::string_view text) {
  std::u32string letters;
  while (!text.empty()) letters += notation::take_character(text);
  return letters;
}

char32_t symbol_letter(std::string_view text, std::string_view what) {
  const std::u32string letters = symbol_letters(text);
  if (letters.size() != 1) throw check::Fault(fmt::format("{} is not one letter", what));
  return letters[0];
}

check::Substitution symbol_substitution(const std::vector<word::Rule>& rules) {
  if (rules.size() > word::kMaxLetters) throw check::Fault("there are too many rules");
  check::Substitution substitution;
  for (const auto& [letter, image] : rules) {
    if (!substitution.emplace(letter, image).second) throw check::Fault("a letter has two rules");
  }
  return substitution;
}

check::WordRow symbol_row(const Claim& input) {
  const auto rules_of = [&](const char* key) {
    // In a saved result only commas separate rules, which a last comma makes sure of.
    return symbol_substitution(notation::parse_rules(symbol_text(input.at(key)) + ",", key));
  };
  check::WordRow row{.system = {.rules = rules_of("rules"),
                                .start = symbol_letters(symbol_text(input.at("start")))}};
  if (input.contains("coding")) row.system.coding = rules_of("coding");
  if (input.contains("preset")) {
    const word::System named = word::preset(symbol_text(input["preset"]));
    if (symbol_substitution(named.rules) != row.system.rules ||
        (!named.coding.empty() && symbol_substitution(named.coding) != row.system.coding)) {
      throw check::Fault("the rules are not those of the preset");
    }
  }
  if (input.at("n") != "inf") row.number = symbol_number(input["n"], "n");
  return row;
}

check::WordDescent symbol_descent(const Claim& saved) {
  check::WordDescent descent{.row = symbol_number(saved.at("row"), "the descent's row"),
                             .offset = symbol_index(saved.at("symbol"))};
  for (const Claim& saved_leg : claimed_list(saved.at("legs"), "legs")) {
    check::WordDescent::Leg& leg = descent.legs.emplace_back();
    leg.times = symbol_number(saved_leg.at("times"), "times");
    for (const Claim& child : claimed_list(saved_leg.at("children"), "children")) {
      leg.children.push_back(symbol_index(child));
    }
  }
  return descent;
}

std::map<char32_t, mpz_class> symbol_counts(const Claim& answer) {
  if (!answer.is_object()) throw check::Fault("the answer is not an object of counts");
  std::map<char32_t, mpz_class> counts;
  for (const auto& [letter, count] : answer.items()) {
    counts[symbol_letter(letter, "a key of the answer")] = symbol_number(count, "a count");
  }
  return counts;
}

/// The symbols of a slice's answer, without the separators that its input asks for.
std::u32string symbol_slice(const Claim& result) {
  const std::string separator = result.at("input").value("separator", "");
  std::u32string symbols;
  for (std::string_view text = symbol_text(result.at("answer")); !text.empty();) {
    if (!symbols.empty()) {
      if (!text.starts_with(separator) || text == separator) {
        throw check::Fault("the separator does not stand between every two symbols");
      }
      text.remove_prefix(separator.size());
    }
    symbols += notation::take_character(text);
  }
  return symbols;
}

check::Verdict verify_whole_row(const check::WordRow& row, const Claim& result) {
  const std::u32string symbols = symbol_slice(result);
  check::Verdict verdict = check::check_row_length(row, mpz_class(symbols.size()));
  if (symbols.empty()) return verdict;
  const check::Verdict slice =
      check::check_slice(row, 1, symbol_descent(result.at("descent")), symbols);
  std::ranges::copy(slice.checked, std::back_inserter(verdict.checked));
  std::ranges::copy(slice.unchecked, std::back_inserter(verdict.unchecked));
  return verdict;
}

}  // namespace

check::Verdict verify_symbol(const Claim& result, const Control& /*control*/) {
  const Claim& input = result.at("input");
  const Claim& answer = result.at("answer");
  const check::WordRow row = symbol_row(input);
  const bool measures = input.value("size", false);
  const bool counts = input.value("count", false);
  const bool whole_row = input.value("row", false);
  const std::array asked{measures, counts, whole_row, input.contains("length"),
                         input.contains("select")};
  if (std::ranges::count(asked, true) > 1)
    throw check::Fault("the input asks more than one question");
  if (whole_row) return verify_whole_row(row, result);
  if (measures) {
    if (answer == "inf") return check::check_row_length(row, std::nullopt);
    return check::check_row_length(row, symbol_number(answer, "the answer"));
  }

  const mpz_class k = symbol_number(input.at("k"), "k");
  const check::WordDescent descent = symbol_descent(result.at("descent"));
  if (counts) return check::check_counts(row, k, descent, symbol_counts(answer));
  if (input.contains("select")) {
    return check::check_occurrence(row, symbol_letter(symbol_text(input["select"]), "select"), k,
                                   descent, symbol_number(answer, "the answer"));
  }
  if (input.contains("length")) {
    const std::u32string symbols = symbol_slice(result);
    if (symbol_number(input["length"], "length") != symbols.size()) {
      throw check::Fault("the slice has another length");
    }
    return check::check_slice(row, k, descent, symbols);
  }
  return check::check_symbol(row, k, descent, symbol_letter(symbol_text(answer), "the answer"));
}

}  // namespace quintet::cli
