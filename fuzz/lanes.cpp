#include "notation/lane/lanes.hpp"

#include <algorithm>

#include "quintet/lane.hpp"
#include "target.hpp"

namespace quintet::fuzz {
namespace {

void compare_lanes(const std::string& bytes) {
  const auto read_at = [&bytes](std::uint64_t offset, std::span<char> buffer) {
    return bytes.copy(buffer.data(), buffer.size(), std::min<std::size_t>(offset, bytes.size()));
  };
  const auto lanes = notation::stream_lanes({"input", read_at}, notation::kLaneFields);
  lane::find_obstacle(lane::Letters(lanes[0]), lane::Letters(lanes[1]));
}

}  // namespace

void try_input(const std::string& bytes) {
  attempt([&] { compare_lanes(bytes); });
  // A long input takes another reader. The padding makes the input straddle its first chunk's end.
  compare_lanes(std::string(notation::TextStream::kChunk - bytes.size() / 2, ' ') + bytes);
}

}  // namespace quintet::fuzz
