// Reads inputs that are too long to hold. Their form is that of `split_fields`, less the page
// around it: each lane has an optional `name =` and optional quotes, after an optional `Input:`.

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "common/text/encoding.hpp"
#include "lane/text/lanes.hpp"

namespace quintet::notation {
namespace {

constexpr std::size_t kLookAhead = 256;

/// What ends a lane that has no quotes, besides a character that is no letter.
enum class LaneEnd { nothing, line_end, space };

bool is_separator(char c) { return c == ',' || c == ';'; }

void skip_separators(TextStream& text) {
  for (text.skip_blanks(); !text.ahead().empty() && is_separator(text.ahead().front());
       text.skip_blanks()) {
    text.skip(1);
  }
}

/// Passes a `name =`, if one is next, and returns which of `fields` it names.
std::optional<std::size_t> take_lane_name(TextStream& text, std::span<const Field> fields) {
  const std::string_view head = text.ahead(kLookAhead).substr(0, kLookAhead);
  const std::size_t equals = head.find('=');
  const std::string_view name = trim(head.substr(0, equals));
  if (equals == std::string_view::npos || name.empty() || !std::ranges::all_of(name, is_letter)) {
    return std::nullopt;
  }
  for (std::size_t index = 0; index < fields.size(); ++index) {
    const auto matches = [&](std::string_view own) { return equal_ignoring_case(own, name); };
    if (std::ranges::none_of(fields[index].names, matches)) continue;
    text.skip(equals + 1);
    text.skip_blanks();
    return index;
  }
  text.fail(fmt::format("{} is no name of {}", quote(name),
                        fields.size() == 1 ? fields[0].label : "START and END"));
}

/// One lane inside a text.
class LaneStream {
 public:
  /// If it is the `last`, nothing but blanks may follow it.
  LaneStream(TextStream text, LaneEnd end, bool last)
      : text_(std::move(text)), end_(end), last_(last) {
    const std::string_view head = text_.ahead();
    if (head.empty() || !is_lane_quote(head.front())) return;
    quote_ = head.front();
    end_ = LaneEnd::nothing;
    text_.skip(1);
  }

  std::string_view operator()() {
    if (closed_) return {};
    const std::string_view piece = next_letters();
    if (piece.empty()) close();
    return piece;
  }

  [[nodiscard]] bool is_quoted() const { return quote_ != 0; }
  [[nodiscard]] const TextStream& rest() const { return text_; }

  /// Passes the letters that are left, without a look at what follows them.
  void skip_letters() {
    while (!next_letters().empty()) {
    }
  }

  /// Checks and passes what ends the lane. Requires: no letters are left.
  void close() {
    closed_ = true;
    const std::string_view rest = text_.ahead(2);
    if (is_quoted()) {
      if (rest.empty()) text_.fail(kUnclosedLaneMessage);
      if (rest.front() != quote_) text_.fail(stray_letter_message(rest));
      text_.skip(1);
    } else if (!rest.empty() && !is_space(rest.front()) && !is_separator(rest.front())) {
      const bool comment = after_space_ && (rest.starts_with('#') || rest.starts_with("//"));
      if (!comment) text_.fail(stray_letter_message(rest));
    }
    skip_separators(text_);
    if (last_ && !text_.ahead().empty()) text_.fail(kOverrunLaneMessage);
  }

 private:
  std::string_view next_letters() {
    for (;;) {
      const std::string_view text = text_.ahead();
      if (letters_.size() < text.size()) letters_.resize(text.size());
      Compaction done = compact_letters(text, letters_.data());
      if (end_ == LaneEnd::space && done.written < done.read) {
        const std::size_t word = std::ranges::find_if(text, is_space) - text.begin();
        done = {word, word, 0};
      } else if (end_ == LaneEnd::line_end && done.line_ends > 0) {
        done = compact_letters(text.substr(0, text.find('\n')), letters_.data());
      }
      if (done.read == 0) return {};
      after_space_ = is_space(text[done.read - 1]);
      text_.skip(done.read, done.line_ends);
      if (done.written > 0) return {letters_.data(), done.written};
    }
  }

  TextStream text_;
  LaneEnd end_;
  bool last_;
  char quote_ = 0;
  bool after_space_ = false;
  bool closed_ = false;
  std::string letters_;
};

/// The first of two lanes, and the text after it. A lane without quotes takes its whole line,
/// unless that line holds the other lane too.
std::pair<LaneStream, TextStream> split_off_first(const TextStream& text, bool named) {
  LaneEnd end = LaneEnd::line_end;
  LaneStream probe(text, end, false);
  probe.skip_letters();
  if (!probe.is_quoted()) {
    TextStream rest = probe.rest();
    const char stop = rest.ahead().empty() ? '\n' : rest.ahead().front();
    const bool separated = stop == '\n' || is_separator(stop);
    skip_separators(rest);
    if (rest.ahead().empty() || is_lane_quote(stop) || (named && !separated)) {
      end = LaneEnd::space;
      probe = LaneStream(text, end, false);
      probe.skip_letters();
    }
  }
  probe.close();
  return {LaneStream(text, end, false), probe.rest()};
}

std::vector<LanePieces> stream_both(TextStream text, std::span<const Field> fields) {
  const std::optional<std::size_t> first_name = take_lane_name(text, fields);
  auto [first, rest] = split_off_first(text, first_name.has_value());
  const std::size_t other = 1 - first_name.value_or(0);
  if (rest.ahead().empty()) {
    rest.fail(fmt::format("{} is missing; the input is START and END", fields[other].label));
  }
  if (take_lane_name(rest, fields).value_or(other) != other) {
    rest.fail(fmt::format("{} is given twice", fields[1 - other].label));
  }
  std::vector<LanePieces> lanes(2);
  lanes[1 - other] = std::move(first);
  lanes[other] = LaneStream(std::move(rest), LaneEnd::line_end, true);
  return lanes;
}

}  // namespace

std::vector<LanePieces> stream_lanes(ByteSource source, std::span<const Field> fields) {
  TextStream text(std::move(source));
  if (const std::string_view head = text.ahead(kLongestHeldLanes + 1);
      head.size() <= kLongestHeldLanes) {
    std::vector<LanePieces> lanes;
    for (const Text& value : split_fields(Text(std::string(head), text.name()), fields)) {
      lanes.push_back(pieces_of(read_lane(value)));
    }
    return lanes;
  }
  return stream_long_lanes(std::move(text), fields);
}

std::vector<LanePieces> stream_long_lanes(TextStream text, std::span<const Field> fields) {
  text.skip_blanks();
  constexpr std::string_view kLabel = "Input:";
  if (equal_ignoring_case(text.ahead(kLabel.size()).substr(0, kLabel.size()), kLabel)) {
    text.skip(kLabel.size());
    text.skip_blanks();
  }
  if (fields.size() == 2) return stream_both(std::move(text), fields);
  take_lane_name(text, fields);
  return {LaneStream(std::move(text), LaneEnd::nothing, true)};
}

}  // namespace quintet::notation
