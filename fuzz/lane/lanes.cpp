#include "lane/text/lanes.hpp"

#include <algorithm>
#include <optional>

#include "quintet/lane.hpp"
#include "support/target.hpp"

namespace quintet::fuzz {
namespace {

using notation::kLaneFields;
using notation::TextStream;

/// The letters of both lanes by the reader of long inputs, or nothing if it refuses them.
std::optional<std::string> streamed_letters(const notation::ByteSource& source, std::size_t chunk) {
  std::optional<std::string> result;
  attempt([&] {
    std::string letters;
    for (auto& next : notation::stream_long_lanes(TextStream(source, chunk), kLaneFields)) {
      for (std::string_view piece = next(); !piece.empty(); piece = next()) letters += piece;
      letters += ' ';
    }
    result = letters;
  });
  return result;
}

}  // namespace

void try_input(const std::string& bytes) {
  const auto read_at = [&bytes](std::uint64_t offset, std::span<char> buffer) {
    return bytes.copy(buffer.data(), buffer.size(), std::min<std::size_t>(offset, bytes.size()));
  };
  const notation::ByteSource source{"input", read_at};

  // Other encodings are told apart chunk by chunk, so only ASCII must read alike at any cut.
  const bool ascii = std::ranges::all_of(bytes, [](char c) { return c >= '\t' && c <= '~'; });
  require(streamed_letters(source, 16) == streamed_letters(source, 2048) || !ascii);

  const auto lanes = notation::stream_lanes(source, kLaneFields);
  lane::find_obstacle(lane::Letters(lanes[0]), lane::Letters(lanes[1]));
}

}  // namespace quintet::fuzz
