#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "terrain/gis/cells.hpp"

namespace quintet::raster::gdal {

/// How TIFF makes each row of a block easier to compress. The numbers are those of its tag.
enum class Predictor : std::uint8_t {
  none = 1,
  horizontal = 2,  ///< Each cell less the one before.
  floating =
      3,  ///< The cells' first bytes, then their second, and so on; each less the one before.
};

/// The predictor that suits `type` and that every GIS can undo.
Predictor predictor_for(CellType type);

/// Each works in place, on rows of `columns` cells of `cell_bytes` each.
void apply_predictor(Predictor predictor, std::span<std::uint8_t> block, std::size_t columns,
                     std::size_t cell_bytes);
void undo_predictor(Predictor predictor, std::span<std::uint8_t> block, std::size_t columns,
                    std::size_t cell_bytes);

}  // namespace quintet::raster::gdal
