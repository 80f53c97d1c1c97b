#include "word/engine/systems.hpp"

namespace quintet::word {
namespace {

TEST(WordNotation, NumbersInEveryForm) {
  for (const char* text : {"1000",    "+1000",
                           "01000",   "1000.0",
                           "1_000",   "1,000",
                           "1'000",   "1e3",
                           "1E+3",    "1.0e3",
                           "0.1e4",   "10^3",
                           "10**3",   "10 ^ 3",
                           "10³",     "\"1000\"",
                           "2^10-24", "9*10^2+100",
                           "10^3^1",  "1e1^3",
                           " 1000\n", "1^999999999999+999"}) {
    EXPECT_EQ(number(text), 1000) << text;
  }
  EXPECT_EQ(number("1\u202F234 567"), 1'234'567);
  EXPECT_EQ(number("0e999999999999"), 0);
  EXPECT_EQ(number("−5"), -5);
  EXPECT_EQ(number(std::string(10'000, '9')), number("1e10000-1"));
}

TEST(WordNotation, WhatIsNoWholeNumber) {
  for (const char* text : {"", "x", "1.5", "1.000", "1e-3", "1.25e1", "1__0", "_1", "1_", "1,00",
                           "2^", "^2", "2^-1", "0x10", "1 2", "--1", "inf"}) {
    EXPECT_THROW(number(text), InputError) << text;
  }
  EXPECT_THROW(notation::parse_row(notation::Text("20 100")), InputError);
  EXPECT_THAT([] { number("1.500"); },
              ::testing::ThrowsMessage<InputError>(::testing::HasSubstr("decimals or thousands")));
}

TEST(WordNotation, NumbersPastTheLimitAreNotWorkedOut) {
  for (const std::string& text :
       std::vector<std::string>{"10^999999999999", "1e999999999999", "10^10000", "2^33220",
                                "9^9^9^9", "1e9999^1e9999", std::string(1'000'000, '7')}) {
    EXPECT_THROW(number(text), LimitError) << text.substr(0, 20);
  }
  EXPECT_EQ(number("2^33219").get_str().size(), 10'000);
}

TEST(WordNotation, AnyCharacterIsALetter) {
  const std::vector<Rule> rules = {{U'=', U"=:"}, {U':', U"->"},   {U'-', U">-"}, {U'<', U""},
                                   {U'“', U"−”"}, {U'🌳', U"&\""}, {U'>', U"'"}};
  EXPECT_EQ(notation::parse_rules("===:, ::->, -->>-, <=, “ -> −\u00a0”,\n🌳→&\",>:',", ""), rules);
  EXPECT_EQ(notation::parse_rules(notation::rules_text(rules), ""), rules);
}

TEST(WordNotation, RulesNeedNoCommas) {
  const std::vector<Rule> rules = {{U'0', U"012"}, {U'1', U""}, {U'2', U"1"}};
  for (const char* text :
       {"0->012 1-> 2->1", "0=012;1=;2=1", "0:012; 1:; 2:1;\n", "0→012\t1→\t2→1", "0↦012 1↦ 2↦1",
        "0 -> 0 1 2  1 ->  2 -> 1", "\n0 -> 012\r\n\r\n1 =\r2: 1\n"}) {
    EXPECT_EQ(notation::parse_rules(text, "", [](auto line) { ADD_FAILURE() << line; }), rules)
        << text;
  }
  for (const char* text : {"a=ab\nb=a\nangle 60", "a=ab\nbb=a\nc=a", "Rules\na=b", "a=; ;=a"}) {
    EXPECT_THROW(notation::parse_rules(text, ""), InputError) << text;
  }
}

TEST(WordNotation, OneRuleOrACommaKeepsSemicolonsAsLetters) {
  for (const auto& [text, image] :
       {std::pair{"a=b;c;", U"b;c;"}, {"a = b c\nd", U"bcd"}, {"a=b;c=d,", U"b;c=d"}}) {
    const std::vector<Rule> rules = {{U'a', image}};
    EXPECT_EQ(notation::parse_rules(text, ""), rules) << text;
    EXPECT_EQ(notation::parse_rules(notation::rules_text(rules), ""), rules) << text;
  }
}

TEST(WordNotation, BadRulesNameThePlace) {
  EXPECT_THAT(
      [] { notation::parse_rules("é=ab, bb=a", "--rules"); },
      ::testing::ThrowsMessage<InputError>(::testing::HasSubstr("--rules, column 7: 'bb=a'")));
  EXPECT_THAT([] { notation::parse_rules("0 -> 0,1; 1 -> 1,0", ""); },
              ::testing::ThrowsMessage<InputError>(::testing::HasSubstr("no commas inside")));
  for (const char* text : {"", " , ", "a", "a-b", "a=\xff"}) {
    EXPECT_THROW(notation::parse_rules(text, ""), InputError) << text;
  }
  EXPECT_THROW(notation::parse_word("a,b", ""), InputError);
  EXPECT_THROW(notation::parse_letter("ab", ""), InputError);
}

TEST(WordNotation, LikelySlipsInRulesGetAWarning) {
  for (const auto& [text, expected] : {std::pair{"a=ab b=a, c=a", 1},
                                       {"a=ab b->a", 1},
                                       {"a->ab bb->a", 1},
                                       {"a=ab b=a", 0},
                                       {"0 -> 01, 1 -> 10.", 1},
                                       {"0 -> 01, 1 -> 10;", 1},
                                       {"0 -> 01 and 1 -> 10", 1},
                                       {"0 -> 01  # zero\n1 -> 10", 1},
                                       {"0=#,1=.", 0},
                                       {"0=.#,1=#.", 0},
                                       {"a => ab, b => a", 1},
                                       {"a=>b,b=<a", 0},
                                       {"a = a b, b = a", 0},
                                       {"a=b=c", 0}}) {
    int warnings = 0;
    notation::parse_rules(text, "", [&](std::string_view) { ++warnings; });
    EXPECT_EQ(warnings, expected) << text;
  }
}

}  // namespace
}  // namespace quintet::word
