#include "word/engine/systems.hpp"

// That the checker rejects what is false. The far tests have it accept what is true.

namespace quintet::word {
namespace {

using check::Fault;

void expect_altered_descents_rejected(const check::WordRow& row, const Number& k,
                                      const check::WordDescent& descent, Letter letter,
                                      check::Random& random) {
  const std::size_t leg = random.below(descent.legs.size());
  const std::size_t child = random.below(descent.legs[leg].children.size());
  const std::vector<std::function<void(check::WordDescent&)>> alterations = {
      [&](auto& d) { ++d.legs[leg].children[child]; },
      [&](auto& d) { --d.legs[leg].children[child]; },
      [&](auto& d) { ++d.legs[leg].times; },
      [&](auto& d) { d.legs[leg].children.pop_back(); },
      [&](auto& d) { d.legs.clear(); },
      [&](auto& d) { ++d.row; },
      [&](auto& d) { ++d.offset; },
  };
  for (const auto& alter : alterations) {
    check::WordDescent altered = descent;
    alter(altered);
    EXPECT_THROW(check::check_symbol(row, k, altered, letter), Fault);
  }
}

void expect_altered_answers_rejected(const Sequence& sequence, const Row& row, const Number& k,
                                     check::Random& random) {
  const check::WordRow claimed{plain(sequence.system()), row.number()};
  const check::WordDescent descent = plain(sequence.descent(row, k));
  const Letter letter = sequence.symbol(row, k);
  EXPECT_NO_THROW(check::check_symbol(claimed, k, descent, letter));
  EXPECT_THROW(check::check_symbol(claimed, k, descent, letter + 1), Fault);
  EXPECT_THROW(check::check_symbol(claimed, k + 1, descent, letter), Fault);
  expect_altered_descents_rejected(claimed, k, descent, letter, random);

  Word symbols = notation::parse_word(slice_of(sequence, row, k, 12), "");
  ++symbols[random.below(symbols.size())];
  EXPECT_THROW(check::check_slice(claimed, k, descent, symbols), Fault);

  auto counts = sequence.count(row, k);
  const Number rank = counts[letter];
  const check::WordDescent selected = plain(sequence.descent_to(row, letter, rank));
  EXPECT_NO_THROW(check::check_occurrence(claimed, letter, rank, selected, k));
  EXPECT_THROW(check::check_occurrence(claimed, letter, rank + 1, selected, k), Fault);
  EXPECT_THROW(check::check_occurrence(claimed, letter, rank, selected, k + 1), Fault);
  EXPECT_THROW(check::check_occurrence(claimed, letter + 1, rank, selected, k), Fault);
  --counts[letter];
  EXPECT_THROW(check::check_counts(claimed, k, descent, counts), Fault);
  ++counts[counts.begin()->first == letter ? counts.rbegin()->first + (counts.size() == 1 ? 1 : 0)
                                           : counts.begin()->first];
  EXPECT_THROW(check::check_counts(claimed, k, descent, counts), Fault);
}

TEST(WordWitness, EachAlterationIsAFault) {
  check::Random random(5);
  for (int round = 0; round < 200 && !HasFailure(); ++round) {
    const System system = random_system(random);
    const Sequence sequence(system);
    const Row row = has_limit(system) ? Row::limit() : Row(random.between(1L, 300L));
    SCOPED_TRACE(notation::row_text(row) + " " + describe(system));
    const check::WordRow claimed{plain(system), row.number()};
    const std::optional<Number> length = sequence.size(row);
    EXPECT_THROW(check::check_row_length(claimed, Number(length.value_or(0) + 1)), Fault);
    if (length) {
      EXPECT_THROW(check::check_row_length(claimed, Number(*length - 1)), Fault);
      EXPECT_THROW(check::check_row_length(claimed, std::nullopt), Fault);
    }
    const Number room = length.value_or(number("10^25")) - 12;
    if (room > 0) expect_altered_answers_rejected(sequence, row, random.next() % room + 1, random);
  }
}

TEST(WordWitness, RowsThatEndOrDoNotExist) {
  const Sequence sequence(system_of("a=ab,b=c,c="));
  const check::WordRow limit{plain(sequence.system())};
  const check::WordDescent first = plain(sequence.descent(Row::limit(), 1));
  EXPECT_NO_THROW(check::check_slice(limit, 1, first, U"abc"));
  EXPECT_THROW(check::check_slice(limit, 1, first, U"abcc"), Fault);
  EXPECT_THROW(check::check_symbol({plain(system_of("a=ba"))}, 1, first, U'a'), Fault);
}

TEST(WordWitness, SaysWhatItCouldNotAfford) {
  const Sequence sequence(preset("squares"));
  const Number k = number("10^300");
  const check::WordRow row{.system = plain(sequence.system()), .effort = 1e-5};
  const check::Verdict verdict = check::check_slice(
      row, k + 2, plain(sequence.descent(Row::limit(), k + 2)), Word(9999, U'0'));
  EXPECT_THAT(verdict.unchecked, ::testing::ElementsAre(::testing::HasSubstr("the position"),
                                                        ::testing::HasSubstr("the slice from")));
}

}  // namespace
}  // namespace quintet::word
