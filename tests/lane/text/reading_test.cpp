#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "check/lane/generators.hpp"
#include "common/core/isa.hpp"
#include "common/text/encoding.hpp"
#include "lane/engine/support.hpp"
#include "lane/text/lanes.hpp"

namespace quintet::test {
namespace {

using Lanes = std::vector<std::string>;

/// One length is read whole, and the other streamed in several chunks.
constexpr std::size_t kHeldAndStreamed[] = {100, 300'000};

Lanes lanes_in(const std::string& bytes, std::size_t count) {
  const auto read_at = [&](std::uint64_t offset, std::span<char> buffer) {
    return bytes.copy(buffer.data(), buffer.size(), offset);
  };
  Lanes lanes;
  for (const auto& next :
       notation::stream_lanes({"f", read_at}, std::span(notation::kLaneFields).first(count))) {
    std::string& letters = lanes.emplace_back();
    for (std::string_view piece = next(); !piece.empty(); piece = next()) letters += piece;
  }
  return lanes;
}

std::string wrapped(std::string_view letters, std::size_t width, std::string_view separator) {
  std::string text;
  for (std::size_t at = 0; at < letters.size(); at += width) {
    text.append(at == 0 ? "" : separator).append(letters.substr(at, width));
  }
  return text;
}

std::string widened(std::string_view text, int unit, bool big_endian) {
  std::string bytes;
  while (!text.empty()) {
    const char32_t c = notation::take_character(text);
    for (int i = 0; i < unit; ++i)
      bytes += static_cast<char>(c >> 8 * (big_endian ? unit - 1 - i : i));
  }
  return bytes;
}

TEST(Compaction, EveryKernelKeepsLettersDropsSpaceAndStopsAtTheRest) {
  check::Random random(7);
  for (int trial = 0; trial < 2048; ++trial) {
    const double spaces = random.unit() * random.unit();
    std::string text(random.between(1, 400), ' ');
    for (char& c : text)
      c = random.chance(spaces) ? " \t\n\v\f\r"[random.below(6)] : "LRXlrx_."[random.below(8)];
    text[random.below(text.size())] = static_cast<char>(trial);
    const std::string before = text.substr(0, text.find_first_not_of("LRXlrx_. \t\n\v\f\r"));
    std::string letters = before;
    std::erase_if(letters, notation::is_space);
    const notation::Compaction expected{before.size(), letters.size(),
                                        static_cast<std::size_t>(std::ranges::count(before, '\n'))};
    for (const Isa isa : supported_isas()) {
      const ForcedIsa forced(isa);
      std::vector<char> out(text.size());
      ASSERT_EQ(notation::compact_letters(text, out.data()), expected) << name_of(isa) << trial;
      ASSERT_EQ(std::string(out.data(), letters.size()), letters);
    }
  }
}

TEST(Reading, OneLaneAsPeopleSaveIt) {
  check::Random random(8);
  for (const std::size_t length : kHeldAndStreamed) {
    const std::string lane = check::random_lane(random, length, 0.5);
    const std::string marked = "\uFEFF“" + wrapped(lane, 70, "\r\n") + "”\r\n";
    int form = 0;
    for (const std::string& bytes :
         {lane, lane + "\r\n\x1A", wrapped(lane, 1, " "), wrapped(lane, 61, "\r"),
          wrapped(lane, 3, "\u00A0"), wrapped(lane, 50, "\xA0"), "\n '" + lane + "',\n",
          "# A title\n\n" + wrapped(lane, 80, "\n") + "\n# The end", "start = \"" + lane + "\"",
          marked, widened(marked, 2, false), widened(marked, 2, true), widened(marked, 4, false),
          widened(lane, 2, false)}) {
      EXPECT_TRUE(lanes_in(bytes, 1) == Lanes{lane}) << length << " letters, form " << form;
      ++form;
    }
  }
  EXPECT_EQ(lanes_in("\n", 1), Lanes{""});
  EXPECT_EQ(lanes_in(std::string(300'000, '\n'), 1), Lanes{""});
}

TEST(Reading, BothLanesInOneInput) {
  check::Random random(9);
  for (const std::size_t length : kHeldAndStreamed) {
    const auto [start, end] = check::reachable_lanes(random, length);
    const std::string spaced[] = {wrapped(start, 7, " "), wrapped(end, 9, "\t")};
    const std::string folded[] = {wrapped(start, 60, "\n"), wrapped(end, 60, "\r\n")};
    for (const char* form :
         {"{0}\n{1}", "{0}\r\n\r\n{1}\r\n", "{0}\r{1}\r", "{0} {1}\n", "{0},{1}", "{0}\t'{1}'",
          "\"{0}\" \"{1}\"", "{2}\n{3}\n", "\"{4}\"\n\"{5}\"\n", "# one\n{0} # two\n# three\n{1}\n",
          "Input: start = \"{0}\", end = \"{1}\"\n", "start=“{4}”,\nresult=“{5}”",
          "target = '{1}'; start = '{0}';", "start = {0} result = {1}", "start = {2}, end = {3}",
          "start =\n{0}\nresult =\n{1}\n"}) {
      const std::string text =
          fmt::format(fmt::runtime(form), start, end, spaced[0], spaced[1], folded[0], folded[1]);
      EXPECT_TRUE(lanes_in(text, 2) == (Lanes{start, end})) << length << " letters in " << form;
    }
    EXPECT_TRUE(lanes_in(widened("\uFEFF" + start + "\r\n" += end, 2, false), 2) ==
                (Lanes{start, end}));
  }
}

TEST(Reading, ABadLetterHasItsLineAndColumn) {
  for (const std::size_t length : kHeldAndStreamed) {
    const std::string lane(length, 'X');
    const std::string place = fmt::format("f, line {}, column 3: unexpected 'é'", length / 2 + 1);
    for (const char* line_end : {"\n", "\r\n", "\r"}) {
      // The shifts put a chunk's end inside a line end, too.
      for (const char* shift : {"", " ", "  ", "   "}) {
        const std::string text = fmt::format("{}{}éX", shift, wrapped(lane + "RL", 2, line_end));
        EXPECT_THAT(refusal([&] { lanes_in(text, 1); }), testing::StartsWith(place));
        if (std::string_view(shift) != " ") continue;
        EXPECT_THAT(refusal([&] { lanes_in(widened(text, 2, true), 1); }),
                    testing::StartsWith(place));
      }
    }
    EXPECT_THAT(
        refusal([&] { lanes_in(fmt::format("{0}\n{0}Q", lane), 2); }),
        testing::StartsWith(fmt::format("f, line 2, column {}: unexpected 'Q'", length + 1)));
  }
}

TEST(Reading, NothingIsDroppedInSilence) {
  struct Case {
    const char* form;
    std::size_t lanes;
    const char* message;
  };
  for (const std::size_t length : kHeldAndStreamed) {
    for (const Case& bad :
         std::initializer_list<Case>{{"\"{0}", 1, "closing quote"},
                                     {"\"{0}' ", 1, "unexpected"},
                                     {"\"{0}\" \"{0}\"", 1, "more follows"},
                                     {"{0},{0}", 1, "more follows"},
                                     {"{0}#{0}", 1, "unexpected '#'"},
                                     {"{0}\n# note\n{0}", 1, "line 3"},
                                     {"end = {0}", 1, "'end' is no name of START"},
                                     {"{0}\n", 2, "END is missing"},
                                     {"end = {0}", 2, "START is missing"},
                                     {"start = {0}, start = {0}", 2, "START is given twice"},
                                     {"{0}\n{0}\n{0}\n{0}", 2, "line 3, column 1"},
                                     {"{0}Q\n{0}X", 2, "unexpected 'Q'"},
                                     {"start = {0}Q, end = {0}X", 2, "unexpected 'Q'"}}) {
      const std::string text = fmt::format(fmt::runtime(bad.form), std::string(length, 'X'));
      EXPECT_THAT(refusal([&] { lanes_in(text, bad.lanes); }), testing::HasSubstr(bad.message))
          << length << " letters in " << bad.form;
    }
    EXPECT_THAT(refusal([&] {
                  lanes_in("\xFF\xFE" + widened(std::string(length, 'X'), 2, false) + "X", 1);
                }),
                testing::HasSubstr("damaged"));
  }
}

}  // namespace
}  // namespace quintet::test
