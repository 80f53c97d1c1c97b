#include <algorithm>

#include "word/engine/systems.hpp"

// Every query against rows that are written out.

namespace quintet::word {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

void expect_queries_at(const Sequence& sequence, const Row& row, const Word& symbols,
                       std::size_t index) {
  const Number k = index + 1;
  const std::u32string_view prefix(symbols.data(), index + 1);
  ASSERT_EQ(sequence.symbol(row, k), symbols[index]) << k;
  Number total;
  for (const auto& [letter, count] : sequence.count(row, k)) {
    ASSERT_EQ(count, std::ranges::count(prefix, letter)) << k;
    total += count;
  }
  ASSERT_EQ(total, k);
  ASSERT_EQ(sequence.select(row, symbols[index], std::ranges::count(prefix, symbols[index])), k);
  const Word rest = symbols.substr(index, index % 3 == 0 ? Word::npos : 7);
  ASSERT_EQ(slice_of(sequence, row, k, rest.size()), to_utf8(rest)) << k;
}

/// `symbols` begin the row. Tries about `samples` positions, and all if there are no more.
void expect_prefix(const Sequence& sequence, const Row& row, const Word& symbols,
                   std::size_t samples) {
  SCOPED_TRACE(notation::row_text(row) + " " + describe(sequence.system()));
  for (std::size_t index = 0; index < symbols.size(); index += symbols.size() / samples + 1) {
    expect_queries_at(sequence, row, symbols, index);
  }
  if (!symbols.empty()) expect_queries_at(sequence, row, symbols, symbols.size() - 1);
}

void expect_end(const Sequence& sequence, const Row& row, const Word& symbols) {
  SCOPED_TRACE(notation::row_text(row) + " " + describe(sequence.system()));
  ASSERT_EQ(sequence.size(row), Number(symbols.size()));
  EXPECT_THAT([&] { return sequence.symbol(row, symbols.size() + 1); },
              ThrowsMessage<InputError>(HasSubstr("has " + std::to_string(symbols.size()) + " s")));
  if (symbols.empty()) return;
  const auto count = std::ranges::count(symbols, symbols[0]);
  EXPECT_THAT([&] { return sequence.select(row, symbols[0], count + 1); },
              ThrowsMessage<InputError>(HasSubstr("occurs " + std::to_string(count) + " t")));
}

/// Rows 1 to 5, and then ever fewer, as far as they stay short; and the limit.
void expect_expansion(const System& system, std::size_t samples) {
  constexpr std::size_t kMostLetters = 1500;
  const Sequence sequence(system);
  const check::WordSystem rules = plain(system);
  Word letters = rules.start;
  Word symbols;
  std::size_t last_growth = 1;
  long row = 1;
  for (long due = 1; row <= 90 && letters.size() <= kMostLetters; ++row) {
    const Word coded = check::substitute(rules.coding, letters);
    if (coded.size() > symbols.size()) last_growth = row;
    symbols = coded;
    letters = check::substitute(rules.rules, letters);
    if (row < due) continue;
    due += row < 5 ? 1 : row;
    expect_prefix(sequence, row, symbols, samples);
    if (row < 3 || row >= 10) expect_end(sequence, row, symbols);
  }
  if (!has_limit(system)) {
    EXPECT_THROW(std::ignore = sequence.symbol(Row::limit(), 1), InputError) << describe(system);
    return;
  }
  expect_prefix(sequence, Row::limit(), symbols, samples);
  if (row > 90 && last_growth < 20) expect_end(sequence, Row::limit(), symbols);
  if (last_growth >= 20) {
    EXPECT_EQ(sequence.size(Row::limit()), std::nullopt) << describe(system);
  }
}

TEST(Expansion, TheProblemsOwnRowsUpTo16) {
  const Sequence sequence(preset("thue-morse"));
  for (int row = 1; row <= 16; ++row) {
    const Word symbols = check::expand_row(plain(sequence.system()), row, 1 << 15).value();
    for (std::size_t k = 1; k <= symbols.size(); ++k) {
      ASSERT_EQ(sequence.symbol(row, k), symbols[k - 1]) << row << " " << k;
      ASSERT_EQ(U'0' + check::kth_grammar(row, k), symbols[k - 1]);
    }
  }
}

TEST(Expansion, AllRulesOnTwoLettersWithImagesUpToThree) {
  std::vector<Word> images{U""};
  for (std::size_t at = 0; images[at].size() < 3; ++at) {
    images.insert(images.end(), {images[at] + U'a', images[at] + U'b'});
  }
  ASSERT_EQ(images.size(), 15);
  for (const Word& of_a : images) {
    for (const Word& of_b : images) {
      for (const char32_t* start : {U"a", U"ab"}) {
        expect_expansion({.rules = {{U'a', of_a}, {U'b', of_b}}, .start = start}, 16);
        if (HasFailure()) return;
      }
    }
  }
}

TEST(Expansion, RandomRulesOnSixLettersWithCodings) {
  check::Random random(1);
  for (int round = 0; round < rounds(600) && !HasFailure(); ++round) {
    expect_expansion(random_system(random), 7);
  }
}

TEST(Expansion, LongSlicesOfEveryKindOfGrowth) {
  const std::vector<std::pair<System, long>> cases = {
      {system_of("0=01,1=0"), 27},
      {system_of("α=αβ🌳,β=🌳,🌳=α"), 20},
      {system_of("a=abcc,b=bcc,c=c"), 400},
      {system_of("a=bab,b=cbd,c=e,e=c", "", "c=éé,d="), 300},
      {system_of("a=ab,b=bc,c=dc,d=de"), 40},
      {system_of("a=xa,x=y,y=z,z=x", "", "y=,z=12"), 3000},
      {system_of("a=aca,c=cd"), 15},
      {{.rules = {{U'a', Word(70'000, U'b') + U"ca"}}, .start = U"a"}, 4},
      {{.rules = {{U'a', U"aba"}}, .start = U"a", .coding = {{U'b', Word(40'000, U'é')}}}, 3},
  };
  for (const auto& [system, row] : cases) {
    const Word symbols = check::expand_row(plain(system), row, 1 << 20).value();
    for (const std::size_t first : {std::size_t{0}, symbols.size() / 3}) {
      const Word wanted = symbols.substr(first, symbols.size() - first - first / 2);
      EXPECT_TRUE(slice_of(Sequence(system), row, first + 1, wanted.size()) == to_utf8(wanted))
          << describe(system).substr(0, 60) << " from " << first;
    }
  }
}

}  // namespace
}  // namespace quintet::word
