#pragma once

#include <cstddef>
#include <cstdint>

#include "check/terrain/reference.hpp"

namespace quintet::check {

// Seeded grids, each hard for some way of flooding.

/// Hills on every scale, from 0 to about 2000, with a Hurst exponent of 0.7.
Terrain<float> fractal_terrain(std::size_t rows, std::size_t columns, std::uint64_t seed);

/// The numbers from 0 up, shuffled: a pit in every ninth cell. Past 2^24 cells some round together.
Terrain<float> permutation_terrain(std::size_t rows, std::size_t columns, std::uint64_t seed);

/// Random whole heights below `distinct`, so that ties are everywhere.
Terrain<float> tied_terrain(std::size_t rows, std::size_t columns, int distinct,
                            std::uint64_t seed);

/// One corridor between high walls, which winds from the edge down to the middle.
Terrain<float> spiral_terrain(std::size_t rows, std::size_t columns);

/// Level corridors between high walls, with one route between any two places and one way out.
Terrain<float> maze_terrain(std::size_t rows, std::size_t columns, std::uint64_t seed);

/// One great flat, inside a rim with a single notch.
Terrain<float> flat_terrain(std::size_t rows, std::size_t columns);

/// Random low and high cells by turns: with 4 neighbours, every other cell is a pit.
Terrain<float> checkerboard_terrain(std::size_t rows, std::size_t columns, std::uint64_t seed);

/// Takes the data from each cell with the chance `share`.
void punch_holes(Terrain<float>& terrain, double share, std::uint64_t seed);

}  // namespace quintet::check
