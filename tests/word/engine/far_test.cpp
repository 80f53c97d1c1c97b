#include <thread>

#include "word/engine/systems.hpp"

// Rows and positions that cannot be written out: against closed forms and the independent checker.

namespace quintet::word {
namespace {

const Row inf = Row::limit();  // NOLINT(bugprone-throwing-static-initialization)

Word letters_of(const std::string& text) { return notation::parse_word(text, "slice"); }

/// Checks all queries at `k` with the checker, and against each other.
void expect_proven(const Sequence& sequence, const Row& row, const Number& k,
                   std::size_t slice_length = 40) {
  SCOPED_TRACE(brief(row.number().value_or(0)) + " " + brief(k) + " " +
               describe(sequence.system()).substr(0, 200));
  const check::WordRow claimed{plain(sequence.system()), row.number()};
  const check::WordDescent descent = plain(sequence.descent(row, k));
  const Letter letter = sequence.symbol(row, k);
  const auto counts = sequence.count(row, k);
  EXPECT_THAT(check::check_counts(claimed, k, descent, counts).unchecked, ::testing::IsEmpty());
  EXPECT_EQ(sequence.select(row, letter, counts.at(letter)), k);
  Word symbols;
  try {
    symbols = letters_of(slice_of(sequence, row, k, slice_length));
  } catch (const InputError&) {
    const Number length = sequence.size(row).value();
    check::check_row_length(claimed, length);
    ASSERT_LT(length, k + slice_length - 1);
    symbols = letters_of(slice_of(sequence, row, k, length - k + 1));
  }
  EXPECT_EQ(symbols[0], letter);
  EXPECT_THAT(check::check_slice(claimed, k, descent, symbols).unchecked, ::testing::IsEmpty());
}

Number random_below(check::Random& random, const Number& bound) {
  Number value;
  while (value / bound < 1000) value = (value << 64) + random.next();
  return value % bound;
}

/// The length, proven; nothing for a row that is endless or too long.
std::optional<Number> proven_length(const Sequence& sequence, const Row& row) {
  try {
    std::optional<Number> length = sequence.size(row);
    check::check_row_length({plain(sequence.system()), row.number()}, length);
    return length;
  } catch (const LimitError&) {
    return std::nullopt;
  }
}

TEST(Far, RandomRulesInHugeRows) {
  check::Random random(2);
  for (int round = 0; round < rounds(400) && !HasFailure(); ++round) {
    const System system = random_system(random);
    const Sequence sequence(system);
    std::vector<Row> rows{
        random.between(60L, 400L),
        Number(random_below(random, Number(1) << random.between(30, 90)) + (1 << 30))};
    if (has_limit(system)) rows.push_back(inf);
    for (const Row& row : rows) {
      SCOPED_TRACE(notation::row_text(row) + " " + describe(system));
      const std::optional<Number> length = proven_length(sequence, row);
      const Number bound = length.value_or(Number(1) << 100);
      if (bound == 0) continue;
      const Number near =
          random_below(random, std::min<Number>(bound, Number(1) << random.between(1, 70)));
      expect_proven(sequence, row, near + 1);
      expect_proven(sequence, row, bound - near);
      expect_proven(sequence, row, random_below(random, bound) + 1, round % 8 == 0 ? 1500 : 9);
      if (length) {
        EXPECT_THROW(std::ignore = sequence.symbol(row, bound + 1), InputError);
      }
    }
  }
}

TEST(Far, PositionsAroundTheEndOfMachineWords) {
  for (const Preset& known : presets()) {
    const Sequence sequence(known.system);
    for (int shift = -2; shift <= 2; ++shift) expect_proven(sequence, inf, number("2^64") + shift);
  }
}

TEST(Far, ImagesOfOneLength) {
  check::Random random(6);
  for (int round = 0; round < 60; ++round) {
    const auto letters = [&](int length) {
      Word word;
      while (std::ssize(word) < length) word += U"abc"[random.below(3)];
      return word;
    };
    const int base = round % 3 == 0 ? random.between(2, 40) : random.between(2, 3);
    const int weight = random.between(1, 3);
    System system{.start = round % 2 == 0 ? U"a" : letters(random.between(1, 50))};
    for (const Letter letter : Word(U"abc")) {
      system.rules.push_back({letter, letters(base)});
      system.coding.push_back({letter, letters(weight)});
    }
    const Sequence sequence(system);
    const Number length = sequence.size(70).value();
    expect_proven(sequence, 70, length - random.below(3));
    EXPECT_THROW(std::ignore = sequence.symbol(70, length + 1), InputError);
    for (const Row& row : {Row(71), Row(number("10^20")), has_limit(system) ? inf : Row(75)}) {
      expect_proven(sequence, row, random_below(random, length) + 1);
    }
  }
}

TEST(Far, ThueMorseIsTheParityOfOnes) {
  const Sequence sequence(preset("thue-morse"));
  check::Random random(3);
  for (int round = 0; round < 400; ++round) {
    const Number index =
        random_below(random, round == 0 ? number("10^9999") : Number(2) << round / 3);
    const Letter expected = U'0' + mpz_popcount(index.get_mpz_t()) % 2;
    ASSERT_EQ(sequence.symbol(inf, index + 1), expected) << index;
    ASSERT_EQ(sequence.symbol(number(round < 2 ? "10^9999" : "200"), index + 1), expected);
    ASSERT_EQ(sequence.count(inf, 2 * index + 2).at(U'1'), index + 1);
  }
  EXPECT_EQ(sequence.size(20'001), number("2^20000"));
}

TEST(Far, FibonacciFollowsTheGoldenRatio) {
  const Sequence sequence(preset("fibonacci"));
  const auto times_phi = [](const Number& n) -> Number { return (n + sqrt(5 * n * n)) / 2; };
  check::Random random(4);
  for (int round = 0; round < 400; ++round) {
    const Number k =
        random_below(random, round == 0 ? number("10^3000") : Number(2) << round / 4) + 1;
    ASSERT_EQ(sequence.symbol(inf, k) - U'0', 2 + times_phi(k) - times_phi(k + 1)) << k;
    ASSERT_EQ(sequence.select(inf, U'0', k), times_phi(k));
    ASSERT_EQ(sequence.select(inf, U'1', k), times_phi(k) + k);
    ASSERT_EQ(sequence.count(inf, k).at(U'0'), times_phi(k + 1) - k - 1);
  }
  EXPECT_EQ(sequence.size(5000), Number::fibonacci(5001));
}

TEST(Far, SquaresAreWhereTheyShouldBe) {
  const Sequence sequence(preset("squares"));
  for (const char* text : {"7", "10^9", "10^15", "10^4999+12345"}) {
    const Number root = number(text);
    EXPECT_EQ(slice_of(sequence, inf, root * root - 1, 5), "00100");
    EXPECT_EQ(sequence.symbol(number("10^9999"), root * root + 1), U'1');
    EXPECT_EQ(sequence.count(inf, root * root).at(U'1'), root);
    EXPECT_EQ(sequence.select(inf, U'1', root + 1), root * root + 1);
    EXPECT_EQ(sequence.size(root), root * root);
  }
}

TEST(Far, BehindASlowPrefixAndAtTheBottomOfADeepDescent) {
  const Number n = number("10^9999");
  const Sequence behind(system_of("a=ba,b=b,0=01,1=10", "a0"));
  EXPECT_EQ(slice_of(behind, n, n - 2, 11), "bba01101001");
  EXPECT_EQ(behind.select(n, U'1', 3), n + 5);
  const Sequence nested(system_of("a=<a>"));
  EXPECT_EQ(slice_of(nested, n, n - 2, 5), "<<a>>");
  EXPECT_EQ(slice_of(nested, n, 2 * n - 2, 2), ">>");
  const Sequence branching(system_of("a=baa"));
  EXPECT_EQ(slice_of(branching, n, n - 1, 7), "baabaab");
}

TEST(Far, CodingsThatEraseAllThatGrows) {
  const Sequence hidden(system_of("a=axb,x=xx,b=", "", "x="));
  EXPECT_EQ(hidden.size(number("10^50")), Number(2));
  const Sequence finite(system_of("a=abx,b=c,c=x,x=xx", "", "x="));
  EXPECT_EQ(finite.size(inf), Number(3));
  EXPECT_EQ(slice_of(finite, inf, 1, 3), "abc");
  EXPECT_THROW(std::ignore = finite.symbol(inf, number("10^9999")), InputError);
}

TEST(Far, GrowthThatShowsInEveryOtherRow) {
  const Sequence sequence(system_of("x=yy,y=xx,a=ab", "xa", "y="));
  EXPECT_EQ(sequence.size(number("10^30")), number("10^30"));
  EXPECT_EQ(slice_of(sequence, number("10^30"), 1, 3), "abb");
  EXPECT_EQ(slice_of(sequence, number("10^30+1"), number("10^40"), 3), "xxx");
  EXPECT_THROW(std::ignore = sequence.size(number("10^30+1")), LimitError);
}

TEST(Far, SelectFarBeyondK) {
  const Sequence sequence(system_of("a=ab,b=bc,c=cc"));
  EXPECT_EQ(sequence.select(inf, U'b', 20'001), number("2^20000+1"));
  EXPECT_THROW(std::ignore = sequence.select(inf, U'b', number("10^18")), LimitError);
}

TEST(Far, AnEnormousPeriod) {
  System system = prime_cycles(false);
  const Number n = number("10^9990");
  Word expected;
  for (std::size_t at = 0; at < system.start->size(); ++at) {
    const Letter first = (*system.start)[at];
    const Letter end = at == 12 ? first + 41 : (*system.start)[at + 1];
    expected += static_cast<Letter>(first + Number((n - 1) % (end - first)).get_ui());
  }
  EXPECT_EQ(slice_of(Sequence(system), n, 1, 13), to_utf8(expected));

  system.rules.push_back({U'a', U'a' + *system.start});
  system.start = U"a";
  const Sequence fan(system);
  EXPECT_EQ(fan.symbol(inf, 1 + 13 * (n - 1) + 7), expected[6]);
  EXPECT_EQ(fan.count(inf, 1 + 13 * n).at(0x100), n / 2);
}

TEST(Far, CyclesThatFeedEachOther) {
  System system = prime_cycles(true);
  system.rules.resize(2 + 3 + 5 + 7);
  system.start->resize(1);
  const Sequence sequence(system);
  const Number length = sequence.size(number("10^12")).value();
  expect_proven(sequence, number("10^12"), length / 7);
}

TEST(Far, AHighDegree) {
  System system;
  for (Letter at = 0x100; at < 0x114; ++at) system.rules.push_back({at, {at + 1, at}});
  const Sequence sequence(system);
  expect_proven(sequence, number("10^6"), number("10^100"));
  expect_proven(sequence, number("10^30"), number("10^40"));
}

TEST(Far, ThreadsShareOneSequence) {
  const Sequence sequence(preset("thue-morse"));
  const auto work = [&] {
    for (std::uint64_t k = 1; k < 200; ++k) {
      EXPECT_EQ(sequence.symbol(60, k << 40), U'0' + check::kth_grammar(60, k << 40));
      EXPECT_EQ((sequence.select(inf, U'0' + k % 2, k) + 1) / 2, k);
    }
  };
  const std::jthread other(work);
  work();
}

}  // namespace
}  // namespace quintet::word
