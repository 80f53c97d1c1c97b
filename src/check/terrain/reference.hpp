#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace quintet::check {

/// A grid of heights, row after row, with NaN for no data. `Number` is float, double, or long
/// double, which holds every 64-bit integer as well.
template <class Number>
struct Terrain {
  std::size_t rows = 0;
  std::size_t columns = 0;
  std::vector<Number> heights{};
};

/// Where water leaves, besides the grid's edge: beside any no data, beside no data that reaches
/// the edge, or nowhere.
enum class Drains { nodata, outer_nodata, edge };

// Below, a cell is row * columns + column, and `neighbors` is 4 or 8.

/// The lowest level that joins two cells with data, by Dijkstra's method with a binary heap.
template <class Number>
std::optional<Number> swim_level(const Terrain<Number>& terrain, std::size_t from, std::size_t to,
                                 int neighbors);

/// The cells on a shortest route at or below `level`, ends included, or nothing if there is none.
template <class Number>
std::optional<std::size_t> route_length(const Terrain<Number>& terrain, std::size_t from,
                                        std::size_t to, Number level, int neighbors);

/// Each cell's level from `sources`, or NaN, by Priority-Flood with a binary heap. Sources with no
/// data are skipped.
template <class Number>
std::vector<Number> flood_levels(const Terrain<Number>& terrain,
                                 const std::vector<std::size_t>& sources, int neighbors);

template <class Number>
std::vector<Number> fill_levels(const Terrain<Number>& terrain, Drains drains, int neighbors,
                                const std::vector<std::size_t>& sinks = {});

std::vector<std::size_t> edge_cells(std::size_t rows, std::size_t columns);

/// The cells with data beside the no data that `drains` counts.
template <class Number>
std::vector<std::size_t> shore_cells(const Terrain<Number>& terrain, Drains drains, int neighbors);

/// The cells with data beside the stretch of no data that holds `sea`.
template <class Number>
std::vector<std::size_t> shore_of_sea(const Terrain<Number>& terrain, std::size_t sea,
                                      int neighbors);

}  // namespace quintet::check
