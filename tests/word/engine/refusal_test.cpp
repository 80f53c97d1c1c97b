#include "word/engine/systems.hpp"

namespace quintet::word {
namespace {

template <class Exception>
auto refuses_with(const std::string& words) {
  return ::testing::ThrowsMessage<Exception>(::testing::HasSubstr(words));
}

/// `letters` in a ring, which doubles once in each lap.
System slow_ring(Letter letters) {
  System system;
  for (Letter at = 0; at < letters; ++at) {
    system.rules.push_back({0x100 + at, Word(at == 0 ? 2 : 1, 0x100 + (at + 1) % letters)});
  }
  return system;
}

TEST(Refusal, SystemsThatAreNone) {
  EXPECT_THAT([] { Sequence(system_of("a=ab,b=a,a=b")); },
              refuses_with<InputError>("two rules for the letter 'a'"));
  EXPECT_THAT([] { Sequence(system_of("a=ab", "", "b=1,b=1")); },
              refuses_with<InputError>("two codings for the letter 'b'"));
  EXPECT_THAT([] { Sequence(System{}); }, refuses_with<InputError>("no rules"));
  EXPECT_THAT([] { Sequence(System{.start = Word(1, 0xd800)}); },
              refuses_with<InputError>("U+D800"));
  EXPECT_THAT([] { preset("morse"); }, refuses_with<InputError>("thue-morse (A010060), fibonacci"));
}

TEST(Refusal, SystemsPastTheLimits) {
  EXPECT_EQ(Sequence(slow_ring(256)).size(2 + 256 * 3), Number(16));
  EXPECT_THAT([] { Sequence(slow_ring(257)); }, refuses_with<LimitError>("257 different letters"));
  EXPECT_THAT([] { Sequence(System{.start = Word(kMaxRulesLength + 1, U'a')}); },
              refuses_with<LimitError>("the limit is 1000000"));
}

TEST(Refusal, NumbersOutOfRange) {
  const Sequence sequence(preset("cantor"));
  const Number longest = number("10^10000-1");
  EXPECT_THAT([&] { return sequence.symbol(0, 1); },
              refuses_with<InputError>("N must be at least"));
  EXPECT_THAT([&] { return sequence.symbol(1, -1); },
              refuses_with<InputError>("K must be at least"));
  EXPECT_THAT([&] { return sequence.symbol(5, longest + 1); },
              refuses_with<LimitError>("K has more"));
  EXPECT_EQ(slice_of(sequence, longest, longest, 3), "000");
  EXPECT_THAT([&] { return sequence.select(5, U'2', 1); },
              refuses_with<InputError>("never occurs"));
}

TEST(Refusal, ASlicePastTheEndWritesNothing) {
  const auto sink = [](std::string_view) { FAIL(); };
  EXPECT_THAT([&] { Sequence(preset("thue-morse")).slice(30, 1, (1 << 29) + 1, sink); },
              refuses_with<InputError>("which has 536870912 symbols"));
}

TEST(Refusal, RowsWithNoLimitSayWhy) {
  EXPECT_THAT([] { return Sequence(system_of("0=10,1=01")).size(Row::limit()); },
              refuses_with<InputError>("row 2, '10', does not begin with row 1, '0'"));
}

TEST(Refusal, AnswersAndTablesTooLargeToHold) {
  EXPECT_THAT([] { return Sequence(preset("fibonacci")).size(number("10^18")); },
              refuses_with<LimitError>("more than 100000 digits"));
  EXPECT_THAT(
      [] {
        return Sequence(system_of("a=ab,b=bc,c=cd,d=de,e=ef,f=fg,g=gh,h=hi,i=ij,j=jk,k=kl,l=lm"))
            .size(number("10^9999"));
      },
      refuses_with<LimitError>("more than 100000 digits"));
  EXPECT_THAT([] { return Sequence(slow_ring(100)).symbol(number("10^18"), number("10^9999")); },
              refuses_with<LimitError>("table of lengths is too large"));
}

TEST(Refusal, AnAnswerJustPastTheLimitIsRefusedEarly) {
  std::size_t rows_worked = 0;
  const Control control{.cancelled = [&] { return ++rows_worked > 20'000; }};
  EXPECT_THAT([&] { return Sequence(preset("thue-morse")).size(340'000, control); },
              refuses_with<LimitError>("more than 100000 digits"));
}

TEST(Refusal, ALongSliceCanBeCancelled) {
  std::size_t bytes = 0;
  const Control control{.cancelled = [&] { return bytes > 0; }};
  const auto sink = [&](std::string_view piece) { bytes += piece.size(); };
  EXPECT_THROW(Sequence(system_of("a=ab")).slice(Row::limit(), 1, number("10^30"), sink, control),
               Cancelled);
}

}  // namespace
}  // namespace quintet::word
