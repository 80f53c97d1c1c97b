#include "terrain/engine/wire.hpp"

#include <cstring>
#include <span>
#include <utility>

#include "common/core/checksum.hpp"
#include "terrain/engine/geometry.hpp"

namespace quintet::terrain {
namespace {

// Terminals are numbered as the engine meets them, so any change to that needs new values here.
constexpr std::uint64_t kSummaryFormat = 0x51'54'53'01;
constexpr std::uint64_t kBorderFormat = 0x51'54'42'01;

std::uint64_t checksum_of(std::span<const std::byte> bytes) {
  Checksum checksum;
  checksum.add(bytes.data(), bytes.size());
  return checksum.value();
}

class Packer {
 public:
  template <class... Values>
  void put(const Values&... values) {
    std::size_t end = bytes_.size();
    bytes_.resize(end + (sizeof(Values) + ...));
    ((std::memcpy(&bytes_[end], &values, sizeof values), end += sizeof values), ...);
  }

  std::vector<std::byte> seal() {
    put(checksum_of(bytes_));
    return std::move(bytes_);
  }

 private:
  std::vector<std::byte> bytes_;
};

class Unpacker {
 public:
  Unpacker(std::span<const std::byte> bytes, std::uint64_t format) : bytes_(bytes) {
    std::uint64_t checksum = 0;
    require(bytes.size() >= sizeof checksum);
    bytes_ = bytes.first(bytes.size() - sizeof checksum);
    std::memcpy(&checksum, &bytes[bytes_.size()], sizeof checksum);
    require(checksum == checksum_of(bytes_) && take<std::uint64_t>() == format);
  }

  template <class Value>
  Value take() {
    Value value{};
    require(bytes_.size() >= sizeof value);
    std::memcpy(static_cast<void*>(&value), bytes_.data(), sizeof value);
    bytes_ = bytes_.subspan(sizeof value);
    return value;
  }

  [[nodiscard]] bool done() const { return bytes_.empty(); }

  static void require(bool sound) {
    if (!sound) throw InputError("a summary or border is damaged, or from another version");
  }

 private:
  std::span<const std::byte> bytes_;
};

}  // namespace

Stamp stamp_of(const Ground& ground) {
  const Encoding& encoding = ground.grid.encoding();
  std::uint64_t rules = ground.side;
  for (const int rule : {static_cast<int>(encoding.type), static_cast<int>(ground.voids),
                         int{encoding.reversed}, int{ground.floods}, int{ground.edge_is_source}}) {
    rules = rules << 8 | rule;
  }
  return {ground.whole, ground.corners, rules};
}

Summary pack(const Stamp& stamp, const Outline& outline) {
  Packer packer;
  packer.put(kSummaryFormat, stamp, outline.window, outline.terminal_count);
  for (const auto& side : outline.sides) {
    for (const Contact& contact : side) packer.put(contact.key, contact.terminal);
  }
  for (const auto& link : outline.forest) packer.put(link);
  return {packer.seal()};
}

Border pack(const Stamp& stamp, const Window& window, const Levels& levels) {
  Packer packer;
  packer.put(kBorderFormat, stamp, window);
  for (const Level& level : levels) packer.put(level.key, std::uint8_t{level.reached});
  return {packer.seal()};
}

Outline unpack(const Summary& summary, Stamp& stamp) {
  Unpacker unpacker(summary.bytes, kSummaryFormat);
  stamp = unpacker.take<Stamp>();
  Outline outline{unpacker.take<Window>(), unpacker.take<Node>()};
  require_shape(stamp.whole);
  require_inside(stamp.whole, outline.window);
  const Node count = outline.terminal_count;
  Unpacker::require(count > 0 && count < summary.bytes.size());
  for (const Side side : kSides) {
    if (on_edge(outline.window, side, stamp.whole)) continue;
    for (std::uint64_t left = length_of(outline.window, side); left > 0; --left) {
      const Contact contact{unpacker.take<std::uint64_t>(), unpacker.take<Node>()};
      Unpacker::require(contact.terminal < count || contact.terminal == kNoNode);
      outline.sides[side].push_back(contact);
    }
  }
  while (!unpacker.done()) {
    const auto link = unpacker.take<Link<std::uint64_t>>();
    Unpacker::require(link.a < count && link.b < count);
    outline.forest.push_back(link);
  }
  return outline;
}

Levels unpack(const Border& border, const Stamp& stamp, const Window& window) {
  Unpacker unpacker(border.bytes, kBorderFormat);
  if (unpacker.take<Stamp>() != stamp || unpacker.take<Window>() != window) {
    throw InputError("the border belongs to another task, or another part of the grid");
  }
  Levels levels;
  while (!unpacker.done()) {
    levels.push_back({unpacker.take<std::uint64_t>(), unpacker.take<std::uint8_t>() != 0});
  }
  return levels;
}

}  // namespace quintet::terrain
