#pragma once

#include <cstddef>
#include <vector>

#include "terrain/command/saved_grid.hpp"

namespace quintet::cli {

/// The cells of saved sources, as indices. Some may have no data, or come twice.
struct SavedSources {
  std::vector<std::size_t> cells;
  std::vector<std::size_t> sea;  ///< Those of masks and polygons.
};

/// `sources` holds what `PlacedSources::record` wrote.
/// Throws: check::Fault. IoError if a file is gone or has changed.
SavedSources saved_sources(const SavedGrid& saved, const Claim& sources, int neighbors,
                           const Control& control);

inline std::vector<std::size_t> saved_source_cells(const SavedGrid& saved, const Claim& sources,
                                                   int neighbors, const Control& control) {
  return saved_sources(saved, sources, neighbors, control).cells;
}

}  // namespace quintet::cli
