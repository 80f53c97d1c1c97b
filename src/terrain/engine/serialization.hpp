#pragma once

// Turns a spill graph into the bytes of a `Summary`, and levels into those of a `Border`.

#include <cstdint>

#include "quintet/terrain/tiles.hpp"
#include "terrain/engine/spill_graph.hpp"
#include "terrain/engine/subgrid.hpp"

namespace quintet::terrain {

/// What must agree between the parts of one task.
struct TaskSignature {
  Shape whole;
  std::uint64_t diagonals = 0;
  std::uint64_t rules = 0;  ///< The cell type, the order, and what counts as a source.
  bool operator==(const TaskSignature&) const = default;
};

TaskSignature signature_of(const Subgrid& subgrid);

Summary pack(const TaskSignature& signature, const SpillGraph& spill_graph);
Border pack(const TaskSignature& signature, const Window& window, const Levels& levels);

/// Throws: InputError if it is damaged.
SpillGraph unpack(const Summary& summary, TaskSignature& signature);

/// Throws: InputError if it is damaged, or was made for another task or window.
Levels unpack(const Border& border, const TaskSignature& signature, const Window& window);

}  // namespace quintet::terrain
