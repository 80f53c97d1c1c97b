#pragma once

// Outlines and levels as the bytes of a `Summary` and a `Border`.

#include <cstdint>

#include "quintet/terrain/tiles.hpp"
#include "terrain/engine/ground.hpp"
#include "terrain/engine/outline.hpp"

namespace quintet::terrain {

/// What must agree between the parts of one task.
struct Stamp {
  Shape whole;
  std::uint64_t corners = 0;
  std::uint64_t rules = 0;  ///< The cell type, the order, and what counts as a source.
  bool operator==(const Stamp&) const = default;
};

Stamp stamp_of(const Ground& ground);

Summary pack(const Stamp& stamp, const Outline& outline);
Border pack(const Stamp& stamp, const Window& window, const Levels& levels);

/// Throws: InputError if it is damaged.
Outline unpack(const Summary& summary, Stamp& stamp);

/// Throws: InputError if it is damaged, or was made for another task or window.
Levels unpack(const Border& border, const Stamp& stamp, const Window& window);

}  // namespace quintet::terrain
