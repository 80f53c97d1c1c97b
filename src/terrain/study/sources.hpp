#pragma once

// Where water starts, and what to tell the user when it cannot.

#include <string>
#include <string_view>

#include "terrain/study/levels.hpp"

namespace quintet::study {

/// Sets a byte of `sources`, whose rows are `stride` apart, for each cell of `mask` that has data
/// and is not 0 in real units. The other bytes are left as they are, so that masks add up.
void mark_sources(const terrain::GridView& mask, notation::Units units, std::uint8_t* sources,
                  std::size_t stride);

/// In these, `title` names the grid, and `option` is the front end's name for the point or source.
std::string no_data_anywhere(std::string_view title);
std::string no_data_at(terrain::Cell cell, std::string_view title, std::string_view option);
std::string nothing_flooded(std::string_view option);
inline constexpr std::string_view kNothingDrains = "no cell reaches an outlet, so none is raised";

}  // namespace quintet::study
