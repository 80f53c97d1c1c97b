#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "common/command/console.hpp"
#include "common/command/input_file.hpp"
#include "common/command/solver.hpp"
#include "common/core/stopwatch.hpp"
#include "common/text/encoding.hpp"
#include "word/command/commands.hpp"
#include "word/engine/wording.hpp"
#include "word/picture/descent.hpp"
#include "word/picture/turtle.hpp"
#include "word/text/explain.hpp"
#include "word/text/number.hpp"
#include "word/text/rules.hpp"
#include "word/text/slice.hpp"

namespace quintet::cli {
namespace {

word::System symbol_system(const Arguments& arguments) {
  arguments.forbid_together("--preset", "--rules");
  notation::SystemOptions given{arguments.value("--preset"), arguments.value("--rules"),
                                arguments.value("--start"), arguments.value("--coding")};
  if (given.rules == "-" &&
      (arguments.value("--batch") == "-" || std::ranges::count(arguments.operands(), "-") > 0)) {
    arguments.fail("standard input can be read only once, so it cannot hold the rules too");
  }
  // A Text has its quotes and dashes straightened, but here they are letters.
  const auto try_as_rules = [&](const notation::Text&) {
    notation::parse_rules(*given.rules, "--rules");
  };
  if (given.rules && !read_if_instance(*given.rules, "rules", try_as_rules)) {
    InputFile file(*given.rules);
    given.rules = notation::rules_file_text(file.read_rest(), file.name());
    given.rules_file = file.name();
  }
  return notation::read_system(given, "--", print_warning);
}

std::optional<double> turtle_degrees(const Arguments& arguments) {
  const auto text = arguments.value("--turtle");
  if (!text) return std::nullopt;
  if (!arguments.has("--picture")) arguments.fail("--turtle needs --picture");
  if (!arguments.has("--row") && !arguments.has("--length"))
    arguments.fail("--turtle needs --row or --length");
  double degrees = 0;
  const char* const last = text->data() + text->size();
  const auto [end, error] = std::from_chars(text->data(), last, degrees);
  if (error == std::errc() && end == last && std::isfinite(degrees)) return degrees;
  arguments.fail(fmt::format("--turtle takes a number of degrees, not {}", notation::quote(*text)));
}

/// Like every number of this command, indexes are strings and count from 1.
Json symbol_descent_json(const word::Descent& descent) {
  const auto from_one = [](std::size_t index) { return std::to_string(index + 1); };
  const auto leg_json = [&](const word::Leg& leg) {
    return Json::object(
        {{"children", Json::array_of(leg.children, from_one)}, {"times", leg.times.get_str()}});
  };
  return Json::object({{"row", descent.row.get_str()},
                       {"legs", Json::array_of(descent.legs, leg_json)},
                       {"symbol", from_one(descent.offset)}});
}

class SymbolSolver : public Solver {
 public:
  explicit SymbolSolver(const Arguments& arguments)
      : sequence_(prepare(arguments)),
        preset_(arguments.value("--preset")),
        counts_(arguments.has("--count")),
        measures_(arguments.has("--size")),
        whole_row_(arguments.has("--row")),
        separator_(arguments.value("--separator").value_or("")),
        turtle_(turtle_degrees(arguments)) {
    constexpr std::array<std::string_view, 5> kQueries = {"--length", "--row", "--count",
                                                          "--select", "--size"};
    for (std::size_t one = 0; one < kQueries.size(); ++one) {
      for (std::size_t other = one + 1; other < kQueries.size(); ++other) {
        arguments.forbid_together(kQueries[one], kQueries[other]);
      }
    }
    if (measures_ && arguments.has("--picture")) {
      arguments.fail("--picture draws the descent to a symbol, so it needs K in place of --size");
    }
    if (whole_row_ && arguments.has("--picture") && !turtle_) {
      arguments.fail(
          "--picture needs K in place of --row to draw a descent, or --turtle to draw the row");
    }
    if (arguments.has("--separator") && !whole_row_ && !arguments.has("--length")) {
      arguments.fail("--separator goes only with --length or --row");
    }
    if (!notation::is_utf8(separator_)) arguments.fail("--separator is not UTF-8");
    if (const auto length = arguments.value("--length")) {
      length_ = notation::parse_big_number(notation::Text(*length, "--length"));
    }
    if (const auto letter = arguments.value("--select")) {
      selected_ = notation::parse_letter(*letter, "--select");
    }
  }

  [[nodiscard]] std::span<const notation::Field> fields() const override {
    return std::span(notation::kPositionFields).first(takes_position() ? 2 : 1);
  }

  Report solve(const Operands& operands, const Request& request) override {
    word::Row row = 1;
    word::Number k;
    std::vector<FieldReader> readers{
        {notation::kPositionFields[0],
         [&](const notation::Text& text) { row = notation::parse_row(text); }},
        {notation::kPositionFields[1],
         [&](const notation::Text& text) { k = notation::parse_big_number(text); }}};
    if (!takes_position()) readers.pop_back();
    read_operands(operands, readers);

    Report report = measures_    ? measure(row, request)
                    : whole_row_ ? print_row(row, request)
                                 : query(row, k, request);
    report.solve_seconds += std::exchange(preparing_seconds_, 0);
    if (request.json) report.input = input_members(row, k);
    return report;
  }

 private:
  [[nodiscard]] bool takes_position() const { return !measures_ && !whole_row_; }

  word::Sequence prepare(const Arguments& arguments) {
    word::System system = symbol_system(arguments);
    const Stopwatch watch;
    word::Sequence sequence(std::move(system));
    preparing_seconds_ = watch.seconds();
    return sequence;
  }

  [[nodiscard]] Report measure(const word::Row& row, const Request& request) const {
    const Stopwatch watch;
    const std::optional<word::Number> length = sequence_.size(row, request.control);
    Report report{.solve_seconds = watch.seconds()};
    set_answer(report, length ? length->get_str() : "inf", request);
    if (request.explain) report.explanation = notation::explain_length(sequence_, row, length);
    return report;
  }

  [[nodiscard]] Report print_row(const word::Row& row, const Request& request) const {
    const Stopwatch watch;
    const notation::Slice slice = notation::whole_row(sequence_, row, separator_, request.control);
    Report report;
    answer_slice(report, slice, request);
    report.solve_seconds = watch.seconds();
    if (request.json && !slice.is_empty_row) {
      report.witness = {
          {"descent", symbol_descent_json(sequence_.descent(row, 1, request.control))}};
    }
    if (request.explain)
      report.explanation = notation::explain_length(sequence_, row, slice.length);
    return report;
  }

  [[nodiscard]] Report query(const word::Row& row, const word::Number& k,
                             const Request& request) const {
    const Control& control = request.control;
    const Stopwatch watch;
    Report report;
    word::Number position = k;
    notation::Query kind = notation::Query::symbol;
    if (length_) {
      answer_slice(report, {row, k, *length_, separator_}, request);
      kind = notation::Query::slice;
    } else if (counts_) {
      answer_counts(report, sequence_.count(row, k, control), request);
      kind = notation::Query::count;
    } else if (selected_) {
      position = sequence_.select(row, *selected_, k, control);
      set_answer(report, position.get_str(), request);
      kind = notation::Query::select;
    } else {
      set_answer(report, word::to_utf8(sequence_.symbol(row, k, control)), request);
    }
    report.solve_seconds = watch.seconds();
    if (!request.shows_witness()) return report;

    const word::Descent descent = selected_ ? sequence_.descent_to(row, *selected_, k, control)
                                            : sequence_.descent(row, k, control);
    if (request.json) report.witness = {{"descent", symbol_descent_json(descent)}};
    if (request.explain || request.picture != PictureFormat::none) {
      const notation::Trace trace = notation::trace_descent(sequence_, row, position, descent);
      if (request.explain) {
        report.explanation =
            notation::explain_query(kind, sequence_.system(), trace, descent.row, position);
      }
      if (request.picture != PictureFormat::none && !turtle_) {
        report.picture =
            picture::draw_descent(trace, sequence_.system(), position, request.picture_request());
      }
    }
    return report;
  }

  static void set_answer(Report& report, std::string answer, const Request& request) {
    if (request.json) report.answer = answer;
    report.line = std::move(answer);
  }

  static void answer_counts(Report& report, const std::map<word::Letter, word::Number>& counts,
                            const Request& request) {
    report.line = notation::counts_text(counts);
    if (!request.json) return;
    Json::Members members;
    for (const auto& [letter, count] : counts) {
      members.emplace_back(word::to_utf8(letter), count.get_str());
    }
    report.answer = Json::object(std::move(members));
  }

  /// Begins the slice now, so that any error comes before any output. If it proves long, it is
  /// begun again when it can be written.
  void answer_slice(Report& report, const notation::Slice& slice, const Request& request) const {
    struct TooLongToHold {};
    constexpr std::size_t kMostHeldBytes = 1 << 16;
    if (turtle_) {
      report.picture = picture::draw_turtle(sequence_, slice, *turtle_, request.picture_request(),
                                            request.control);
    }
    try {
      std::string held;
      const auto hold = [&](std::string_view piece) {
        if (held.append(piece).size() > kMostHeldBytes) throw TooLongToHold();
      };
      notation::write_slice(sequence_, slice, hold, request.control);
      set_answer(report, std::move(held), request);
    } catch (const TooLongToHold&) {
      const auto write = [this, slice, &request](Output& output) {
        const auto pass_on = [&](std::string_view piece) {
          request.json ? output.write(json_escaped(piece)) : output.write(piece);
        };
        if (request.json) output.write("\"");
        notation::write_slice(sequence_, slice, pass_on, request.control);
        if (request.json) output.write("\"");
      };
      report.line = Printable::streamed(write);
      report.answer = Json::raw(*report.line);
      report.solves_while_writing = true;
    }
  }

  [[nodiscard]] Json::Members input_members(const word::Row& row, const word::Number& k) const {
    const word::System& system = sequence_.system();
    Json::Members input{{"n", notation::row_text(row)}};
    if (takes_position()) input.emplace_back("k", k.get_str());
    if (preset_) input.emplace_back("preset", *preset_);
    input.emplace_back("rules", notation::rules_text(system.rules));
    input.emplace_back("start", word::to_utf8(*system.start));
    if (!system.coding.empty()) input.emplace_back("coding", notation::rules_text(system.coding));
    if (length_) input.emplace_back("length", length_->get_str());
    if (whole_row_) input.emplace_back("row", true);
    if (!separator_.empty()) input.emplace_back("separator", separator_);
    if (counts_) input.emplace_back("count", true);
    if (selected_) input.emplace_back("select", word::to_utf8(*selected_));
    if (measures_) input.emplace_back("size", true);
    return input;
  }

  double preparing_seconds_ = 0;
  word::Sequence sequence_;
  std::optional<std::string> preset_;
  bool counts_;
  bool measures_;
  bool whole_row_;
  std::string separator_;
  std::optional<double> turtle_;
  std::optional<word::Number> length_;
  std::optional<word::Letter> selected_;
};

std::string symbol_preset_help() {
  std::string help = "Use a well-known system, by name or OEIS number:";
  for (const word::Preset& preset : word::presets()) {
    help.append(help.back() == ':' ? " " : ", ").append(preset.name + " (" + preset.oeis + ")");
  }
  return help;
}

}  // namespace

Command symbol_command() {
  return {
      .name = "symbol",
      .summary = "Any symbol of a sequence that grows by substitution",
      .usage = {"N K [--preset NAME | --rules RULES [--start WORD] [--coding RULES]] "
                "[--length M | --count | --select LETTER]",
                "N --row [--separator TEXT] [--preset NAME | --rules RULES ...]",
                "N --size [--preset NAME | --rules RULES ...]"},
      .description =
          "Row 1 is 0, and each later row replaces 0 by 01 and 1 by 10, unless other rules are "
          "given. Prints symbol K of row N, both counted from 1, without building the row.\n"
          "N may be inf, the limit of the rows, where each row begins the next. Numbers have up to "
          "10,000 digits, and may be written 1000, 1_000, 1e18 or 2^199.\n"
          "RULES look like 0=01,1=10: a letter, then =, -> or :, then its image, which may be "
          "empty. A letter is any character but a comma or white space. One with no rule stands "
          "for itself. Where there is no comma, line ends, semicolons or spaces may separate the "
          "rules: '0->01 1->10'.",
      .options = {{"--preset", "NAME", symbol_preset_help()},
                  {"--rules", "RULES", "Use these rules, or those in this file"},
                  {"--start", "WORD", "Row 1; by default the first rule's letter"},
                  {"--coding", "RULES", "Rules applied once, last; K counts what they give"},
                  {"--length", "M", "Print M symbols from K on"},
                  {"--row", "", "Print the whole row"},
                  {"--separator", "TEXT", "Put this between the symbols of --length or --row"},
                  {"--turtle", "DEGREES", "With --picture, draw those symbols as an L-system"},
                  {"--count", "", "Print each letter's count in the first K symbols"},
                  {"--select", "LETTER", "Print the position of this letter's K-th occurrence"},
                  {"--size", "", "Print the row's length"}},
      .examples = {{"quintet symbol 4 5", "1"},
                   {"quintet symbol 3 --row --rules '0->012 1->02 2->1' --separator ,",
                    "0,1,2,0,2,1"},
                   {"quintet symbol inf 1 --preset fibonacci --length 13", "0100101001001"},
                   {"quintet symbol inf 10^18 --rules a=ab,b=b --count",
                    "a=1 b=999999999999999999"}},
      .run = run_solver<SymbolSolver>,
      .verify = verify_symbol,
  };
}

}  // namespace quintet::cli
