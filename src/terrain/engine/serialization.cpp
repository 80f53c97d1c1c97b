#include "terrain/engine/serialization.hpp"

#include "terrain/engine/geometry.hpp"
#include "terrain/engine/packer.hpp"

namespace quintet::terrain {
namespace {

// Terminals are numbered as the engine meets them, so any change to that needs new values here.
constexpr std::uint64_t kSummaryFormat = 0x51'54'53'01;
constexpr std::uint64_t kBorderFormat = 0x51'54'42'01;

}  // namespace

TaskSignature signature_of(const Subgrid& subgrid) {
  const Encoding& encoding = subgrid.grid.encoding();
  std::uint64_t rules = subgrid.side;
  for (const int rule :
       {static_cast<int>(encoding.type), static_cast<int>(subgrid.nodata_role),
        int{encoding.reversed}, int{subgrid.floods}, int{subgrid.edge_is_source}}) {
    rules = rules << 8 | rule;
  }
  return {subgrid.whole, subgrid.diagonals, rules};
}

Summary pack(const TaskSignature& signature, const SpillGraph& spill_graph) {
  Packer packer;
  packer.put(kSummaryFormat, signature, spill_graph.window, spill_graph.terminal_count);
  for (const auto& side : spill_graph.sides) {
    for (const RimCell& cell : side) packer.put(cell.key, cell.terminal);
  }
  for (const auto& link : spill_graph.forest) packer.put(link);
  return {packer.seal()};
}

Border pack(const TaskSignature& signature, const Window& window, const Levels& levels) {
  Packer packer;
  packer.put(kBorderFormat, signature, window);
  for (const Level& level : levels) packer.put(level.key, std::uint8_t{level.reached});
  return {packer.seal()};
}

SpillGraph unpack(const Summary& summary, TaskSignature& signature) {
  Unpacker unpacker(summary.bytes, kSummaryFormat);
  signature = unpacker.take<TaskSignature>();
  SpillGraph spill_graph{unpacker.take<Window>(), unpacker.take<Node>()};
  require_shape(signature.whole);
  require_inside(signature.whole, spill_graph.window);
  const Node count = spill_graph.terminal_count;
  Unpacker::require(count > 0 && count < summary.bytes.size());
  for (const Side side : kSides) {
    if (on_edge(spill_graph.window, side, signature.whole)) continue;
    for (std::uint64_t left = length_of(spill_graph.window, side); left > 0; --left) {
      const RimCell cell{unpacker.take<std::uint64_t>(), unpacker.take<Node>()};
      Unpacker::require(cell.terminal < count || cell.terminal == kNoNode);
      spill_graph.sides[side].push_back(cell);
    }
  }
  while (!unpacker.done()) {
    const auto link = unpacker.take<Link<std::uint64_t>>();
    Unpacker::require(link.a < count && link.b < count);
    spill_graph.forest.push_back(link);
  }
  return spill_graph;
}

Levels unpack(const Border& border, const TaskSignature& signature, const Window& window) {
  Unpacker unpacker(border.bytes, kBorderFormat);
  if (unpacker.take<TaskSignature>() != signature || unpacker.take<Window>() != window) {
    throw InputError("the border belongs to another task, or another part of the grid");
  }
  Levels levels;
  while (!unpacker.done()) {
    levels.push_back({unpacker.take<std::uint64_t>(), unpacker.take<std::uint8_t>() != 0});
  }
  return levels;
}

}  // namespace quintet::terrain
