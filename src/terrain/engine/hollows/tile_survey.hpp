#pragma once

// What one tile knows of the hollows in it, and of the ways that lead to them.

#include <cstdint>
#include <vector>

#include "quintet/terrain/hollows.hpp"
#include "terrain/engine/drainage/d8.hpp"
#include "terrain/engine/drainage/parts.hpp"
#include "terrain/engine/hollows/row_areas.hpp"
#include "terrain/engine/scratch.hpp"

namespace quintet::terrain {

/// Where a way stops within a tile. 0 is an outlet. The tile's pieces are numbered from 1, and its
/// outflows after them.
using WayStop = std::uint16_t;

/// The cells of a hollow that are connected within one tile. Sums are in the weights of `RowAreas`
/// and in stored heights.
struct HollowPiece {
  Height level;
  std::uint64_t first = 0;          ///< The index in the grid of its first cell.
  std::uint64_t pour = UINT64_MAX;  ///< The index of the hollow's pour point, if that is known.
  std::uint64_t cells = 0;
  double max_depth = 0;
  double area = 0;
  double volume = 0;
  double catchment = 0;
  std::uint32_t onward = 0;  ///< Where the way from the pour point stops.
};

/// A cell whose step leaves the tile.
struct TileOutflow {
  std::uint64_t target;  ///< The index in the grid of the cell that it steps to.
  double catchment = 0;
  WayStop piece = 0;  ///< The piece that the cell is in, or 0.
};

/// Cells of one piece that lie side by side. Both ends belong to it.
struct PieceRun {
  std::uint8_t row;
  std::uint8_t first;
  std::uint8_t last;
  WayStop piece;
};

/// A piece is kept if it touches the tile's rim, or else passes the filter.
struct TileHollows {
  std::vector<HollowPiece> pieces;
  std::vector<TileOutflow> outflows;
  std::vector<PieceRun> runs;
  std::vector<WayStop> rim_stops;  ///< These two are in the order of `for_each_rim_cell`.
  std::vector<bool> rim_raised;

  [[nodiscard]] std::size_t bytes() const;
};

/// The rules of a survey, which all its tiles share.
struct SurveyRules {
  Shape shape;
  bool diagonals;
  RowAreas areas;
  double scale;
  HollowFilter filter;

  [[nodiscard]] Hollow measure(const HollowPiece& whole) const;
  [[nodiscard]] bool lists(const HollowPiece& whole) const;
};

/// Finds the pieces of single tiles, in memory that it reuses. Each thread has its own.
class PieceFinder {
 public:
  explicit PieceFinder(const SurveyRules& rules) : rules_(rules) {}

  /// The views hold the tile at `origin` before and after filling. It sets the pieces and runs.
  TileHollows find(Cell origin, const GridView& heights, const GridView& levels);

 private:
  struct Run {
    PieceRun cells;
    std::uint16_t joined;  ///< An earlier run of the same piece, or this run's own index.
    double depth_sum;
    double max_depth;
  };

  template <class Real>
  void find_runs(Cell origin, const GridView& ground, const GridView& filled);
  void join_runs(std::size_t above, std::size_t first);
  TileHollows gather_pieces(Cell origin, const GridView& levels);

  const SurveyRules& rules_;
  std::vector<Run> runs_;
  std::vector<HollowPiece> pieces_;
};

/// Follows the ways within single tiles, in memory that it reuses. Each thread has its own.
class CatchmentTracer {
 public:
  explicit CatchmentTracer(const SurveyRules& rules) : rules_(rules) {}

  /// Sets the rest of what `PieceFinder` has `found` in the tile.
  void trace(const Window& tile, Plane<const std::uint8_t> codes, TileHollows& found);

 private:
  void link_cells(TileHollows& found);
  void find_pour_points(TileHollows& found);
  void list_outflows(TileHollows& found);
  void sum_catchments(TileHollows& found);

  /// Cells here count from the tile's corner.
  [[nodiscard]] std::uint32_t& link_of(Cell cell) const {
    return links_[cell.row * tile_.shape.columns + cell.column];
  }
  [[nodiscard]] Step step_of(Cell cell) const {
    return kStepOfCode[codes_.row_of(tile_, cell.row)[cell.column]];
  }
  [[nodiscard]] std::uint64_t index_in_grid(Cell cell) const {
    return (tile_.origin.row + cell.row) * rules_.shape.columns + tile_.origin.column + cell.column;
  }

  const SurveyRules& rules_;
  Window tile_;
  Plane<const std::uint8_t> codes_{};
  std::vector<Cell> rim_;
  Scratch<std::uint32_t> links_;
  Scratch<std::uint32_t> unsettled_;
};

}  // namespace quintet::terrain
