#include <fmt/format.h>

#include <algorithm>

#include "quintet/word.hpp"

namespace quintet::word {
namespace {

/// "A010060", "a10060" and "10060" all give "10060".
std::string_view oeis_digits(std::string_view name) {
  if (name.starts_with('A') || name.starts_with('a')) name.remove_prefix(1);
  return name.substr(std::min(name.find_first_not_of('0'), name.size()));
}

}  // namespace

std::vector<Preset> presets() {
  const auto rules = [](std::initializer_list<std::u32string_view> letter_then_image) {
    std::vector<Rule> result;
    for (const std::u32string_view rule : letter_then_image) {
      result.push_back({rule[0], Word(rule.substr(2))});
    }
    return result;
  };
  return {
      {"thue-morse", "A010060", {.rules = rules({U"0=01", U"1=10"})}},
      {"fibonacci", "A003849", {.rules = rules({U"0=01", U"1=0"})}},
      {"tribonacci", "A080843", {.rules = rules({U"0=01", U"1=02", U"2=0"})}},
      {"period-doubling", "A096268", {.rules = rules({U"0=01", U"1=00"})}},
      {"rudin-shapiro",
       "A020987",
       {.rules = rules({U"a=ab", U"b=ac", U"c=db", U"d=dc"}),
        .coding = rules({U"a=0", U"b=0", U"c=1", U"d=1"})}},
      {"paperfolding",
       "A014577",
       {.rules = rules({U"a=ab", U"b=cb", U"c=ad", U"d=cd"}),
        .coding = rules({U"a=1", U"b=1", U"c=0", U"d=0"})}},
      {"baum-sweet",
       "A086747",
       {.rules = rules({U"a=ab", U"b=cb", U"c=bd", U"d=dd"}),
        .coding = rules({U"a=0", U"b=1", U"c=0", U"d=0"})}},
      {"cantor", "A088917", {.rules = rules({U"1=101", U"0=000"})}},
      {"squares",
       "A010052",
       {.rules = rules({U"a=abcc", U"b=bcc", U"c=c"}), .coding = rules({U"a=1", U"b=1", U"c=0"})}},
  };
}

System preset(std::string_view name) {
  std::string names;
  for (Preset& known : presets()) {
    if (known.name == name || oeis_digits(known.oeis) == oeis_digits(name))
      return std::move(known.system);
    names += fmt::format("{}{} ({})", names.empty() ? "" : ", ", known.name, known.oeis);
  }
  throw InputError(fmt::format("there is no preset '{}'; the presets are {}", name, names));
}

}  // namespace quintet::word
