#pragma once

#include <array>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/text/fields.hpp"
#include "common/text/text.hpp"
#include "lane/text/text_stream.hpp"

namespace quintet::notation {

inline constexpr std::array<Field, 2> kLaneFields{
    {{"START", {"start"}}, {"END", {"end", "result", "target"}}}};

/// An input of up to so many bytes is read whole, and so may have a page's trimmings around it.
inline constexpr std::size_t kLongestHeldLanes = 100'000;

/// Gives a lane's letters a piece at a time, and then an empty piece. A copy reads on by itself.
using LanePieces = std::function<std::string_view()>;

struct Compaction {
  std::size_t read = 0;
  std::size_t written = 0;
  std::size_t line_ends = 0;

  bool operator==(const Compaction&) const = default;
};

/// Copies a lane's letters to `out` and drops white space, up to the first byte that is neither.
/// Requires: `out` has room for all of `text`, and does not overlap it.
Compaction compact_letters(std::string_view text, char* out);

/// The letters of one lane, without white space or the quotes around them.
/// Throws: InputError.
std::string read_lane(const Text& text);

LanePieces pieces_of(std::string letters);

/// The lane of each of `fields`, one or both of `kLaneFields`, from an input of any length and in
/// constant memory. A long input that holds both is read at two places at once.
/// Throws: InputError and IoError, as do the pieces.
std::vector<LanePieces> stream_lanes(ByteSource source, std::span<const Field> fields);

/// What `stream_lanes` does with an input that is too long to hold.
std::vector<LanePieces> stream_long_lanes(TextStream text, std::span<const Field> fields);

/// Why the character that `text` begins with has no place in a lane.
std::string stray_letter_message(std::string_view text);

inline constexpr std::string_view kUnclosedLaneMessage = "the string's closing quote is missing";
inline constexpr std::string_view kOverrunLaneMessage =
    "the last string has ended, but more follows";

constexpr bool is_lane_quote(char c) { return c == '"' || c == '\'' || c == '`'; }

}  // namespace quintet::notation
