#pragma once

// The numbers that other tools give to the eight directions.

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "quintet/terrain/drain.hpp"
#include "terrain/study/placement.hpp"

namespace quintet::study {

enum class FlowCodes { esri, taudem, whitebox };

/// The names stand in the order of `FlowCodes`, and the first is the default.
inline constexpr std::array<std::string_view, 3> kFlowCodeNames = {"esri", "taudem", "whitebox"};

/// Turns a grid of directions in `codes` into the engine's. `origin` is where messages say that its
/// first cell lies. Throws: InputError, with the cell, for a value that is no code.
std::vector<std::uint8_t> read_directions(const terrain::GridView& grid, FlowCodes codes,
                                          terrain::Cell origin = {});

/// Turns the engine's directions into `codes`.
std::vector<std::uint8_t> write_directions(std::vector<std::uint8_t> directions, FlowCodes codes);

/// In the codes, north is the row before. In a south-up grid that is the map's south.
void warn_if_south_up(const Placement& grid, const Control& control);

}  // namespace quintet::study
