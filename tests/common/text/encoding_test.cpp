#include "common/text/encoding.hpp"

#include <gmock/gmock.h>

#include "common/core/utf8.hpp"
#include "common/text/numbers.hpp"
#include "common/text/text.hpp"
#include "quintet/error.hpp"

namespace quintet::notation {
namespace {

using namespace std::string_literals;

TEST(Encoding, ReadsEachWayOfSavingAlike) {
  for (const std::string& bytes :
       {"1é"s, "\xEF\xBB\xBF"s + "1é", "\xFF\xFE\x31\0\xE9\0"s, "\xFE\xFF\0\x31\0\xE9"s,
        "1\0\xE9\0"s, "\xFF\xFE\0\0\x31\0\0\0\xE9\0\0\0"s, "1\xE9"s}) {
    EXPECT_EQ(decode(bytes), "1é") << quote(bytes);
  }
}

TEST(Encoding, PiecesMayEndInsideACharacter) {
  for (const std::string& bytes :
       {"\xEF\xBB\xBF"s + "1é😀", "\xFF\xFE\x31\0\xE9\0\x3D\xD8\x00\xDE"s,
        "\xFF\xFE\0\0\x31\0\0\0\xE9\0\0\0\x00\xF6\x01\0"s}) {
    for (std::size_t cut = 4; cut <= bytes.size(); ++cut) {
      Decoder decoder;
      const std::string head = decoder.decode(bytes.substr(0, cut), 0, false);
      EXPECT_EQ(head + decoder.decode(bytes.substr(cut), cut, true), "1é😀") << cut;
    }
  }
}

TEST(Encoding, RefusesWhatIsNotText) {
  EXPECT_THROW(decode("II*\0\x08"s), InputError);
  EXPECT_THROW(decode("\xFF\xFE\x31\0\x32"s), InputError);
}

TEST(Encoding, UndoesTypography) {
  EXPECT_EQ(plain_form("“RX”\u00A0\u22125\u200B\r\n‘a’\r［1，2］"), "\"RX\" -5\n'a'\n[1,2]");
}

TEST(Encoding, EveryCharacterSurvivesARoundTrip) {
  for (char32_t c = 0; c <= 0x10FFFF; c += c < 0x900 ? 1 : 97) {
    std::string text;
    append_character(text, c);
    std::string_view rest = text;
    if (c >= 0xD800 && c <= 0xDFFF) continue;
    ASSERT_TRUE(is_utf8(text));
    ASSERT_EQ(take_character(rest), c);
    ASSERT_TRUE(rest.empty());
  }
  for (std::string_view bad : {"\xC0\x80", "\xE2\x82", "\xED\xA0\x80", "\xF4\x90\x80\x80"}) {
    EXPECT_FALSE(is_utf8(bad));
    EXPECT_EQ(character_count(bad), bad.size());
    EXPECT_EQ(take_character(bad), U'\uFFFD');
  }
}

TEST(Encoding, QuotesKeepMessagesOnOneLine) {
  EXPECT_EQ(quote("a\n\x1B[0mé\xFF"), "'a\\n\\x1B[0mé\\xFF'");
  EXPECT_EQ(quote(std::string(500, 'x')), "'" + std::string(100, 'x') + "…'");
}

TEST(Encoding, NothingThatATerminalObeysIsPrintable) {
  EXPECT_EQ(printable("a\t\x7F\u009B\uFFFD\r", "\t"), "a\t\\x7F\\xC2\\x9B\uFFFD\\x0D");
}

TEST(Text, WrappingFillsEachLineAndCutsNoWord) {
  EXPECT_EQ(wrapped("ab cd ef ghijklmn o", 7, 2), "ab cd\n  ef\n  ghijklmn\n  o\n");
  EXPECT_EQ(wrapped("R12D3L45", 4, 0, is_letter), "R12\nD3\nL45\n");
  EXPECT_EQ(wrapped("", 4), "\n");
}

TEST(Text, PlacesCountCharactersAndEveryKindOfLineEnd) {
  const Text text("a\r\nb\réé!", "f.txt", 10);
  EXPECT_EQ(text.place_of(text.view().substr(text.view().find('!'))), "f.txt, line 12, column 3");
}

TEST(Numbers, WholeNumbersKeepAllTheirBits) {
  EXPECT_EQ(parse_integer("-9223372036854775808"), INT64_MIN);
  EXPECT_EQ(parse_integer("+9223372036854775807.0"), INT64_MAX);
  for (const char* bad : {"9223372036854775808", "1.5", "", ".", "+-1", "1x", "0x10"}) {
    EXPECT_EQ(parse_integer(bad), std::nullopt) << bad;
  }
  EXPECT_EQ(parse_real("-2.5e1"), -25);
  EXPECT_EQ(parse_real("1e999"), std::nullopt);
  EXPECT_EQ(parse_real("nan"), std::nullopt);
  EXPECT_EQ(counted(1234567, "move"), "1,234,567 moves");
}

}  // namespace
}  // namespace quintet::notation
