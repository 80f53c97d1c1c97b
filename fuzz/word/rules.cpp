#include "word/text/rules.hpp"

#include "support/target.hpp"
#include "word/text/number.hpp"

void quintet::fuzz::try_input(const std::string& bytes) {
  using namespace notation;
  attempt([&] {
    const word::Row row = parse_row(Text(bytes));
    if (row.number() < 1) return;
    require_round_trip([&] { return parse_row(Text(row_text(row))).number() == row.number(); });
  });
  attempt([&] { parse_word(bytes, "--start"); });
  const auto rules = parse_rules(bytes, "--rules", ignore_warning);
  require_round_trip([&] { return parse_rules(rules_text(rules), "--rules") == rules; });
}
