#include "terrain/engine/hollows/tile_survey.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "terrain/engine/drainage/real_heights.hpp"
#include "terrain/engine/drainage/tiling.hpp"
#include "terrain/engine/tile_solver.hpp"

namespace quintet::terrain {
namespace {

/// Lists the places where `flags`, which are 0 or 1, change. They are padded with 0 to a multiple
/// of 64, past at least one 0. Returns the end of the list.
std::uint16_t* list_changes(const std::uint8_t* flags, std::size_t count, std::uint16_t* changes) {
  std::uint64_t carry = 0;
  for (std::size_t first = 0; first <= count; first += 64) {
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < 64; i += 8) {
      std::uint64_t eight = 0;
      for (std::size_t j = 0; j < 8; ++j) eight |= std::uint64_t{flags[first + i + j]} << 8 * j;
      bits |= (eight * 0x0102'0408'1020'4080 >> 56) << i;  // This packs eight flags into a byte.
    }
    for (std::uint64_t left = bits ^ (bits << 1 | carry); left != 0; left &= left - 1) {
      *changes++ = static_cast<std::uint16_t>(first + std::countr_zero(left));
    }
    carry = bits >> 63;
  }
  return changes;
}

template <class Value>
std::size_t bytes_of(const std::vector<Value>& values) {
  return values.capacity() * sizeof(Value);
}

}  // namespace

std::size_t TileHollows::bytes() const {
  return bytes_of(pieces) + bytes_of(outflows) + bytes_of(runs) + bytes_of(rim_stops) +
         rim_raised.size() / 8;
}

Hollow SurveyRules::measure(const HollowPiece& whole) const {
  return {.level = whole.level,
          .max_depth = whole.max_depth * scale,
          .cells = whole.cells,
          .area = whole.area * areas.unit(),
          .volume = whole.volume * areas.unit() * scale,
          .pour = {whole.pour / shape.columns, whole.pour % shape.columns},
          .catchment_area = whole.catchment * areas.unit()};
}

bool SurveyRules::lists(const HollowPiece& whole) const {
  const Hollow hollow = measure(whole);
  return hollow.max_depth >= filter.max_depth && hollow.cells >= filter.cells &&
         hollow.area >= filter.area && hollow.volume >= filter.volume;
}

TileHollows PieceFinder::find(Cell origin, const GridView& heights, const GridView& levels) {
  with_real_for(heights.encoding().type,
                [&]<class Real>(Real) { find_runs<Real>(origin, heights, levels); });
  return gather_pieces(origin, levels);
}

template <class Real>
void PieceFinder::find_runs(Cell origin, const GridView& ground, const GridView& filled) {
  using Wide = std::common_type_t<Real, double>;
  const auto [rows, columns] = ground.shape();
  std::array<Real, kTileSide> heights{};
  std::array<Real, kTileSide> levels{};
  std::array<std::uint8_t, kTileSide + 64> raised{};
  std::array<std::uint16_t, kTileSide + 2> changes{};
  runs_.clear();
  for (std::size_t row = 0, above = 0; row < rows; ++row) {
    if (row + kRowsAhead < rows) {
      const std::size_t bytes = columns * size_of(ground.encoding().type);
      prefetch(address_of(ground, {row + kRowsAhead, 0}), bytes);
      prefetch(address_of(filled, {row + kRowsAhead, 0}), bytes);
    }
    load_reals(ground, {row, 0}, columns, heights.data());
    load_reals(filled, {row, 0}, columns, levels.data());
    for (std::size_t i = 0; i < kTileSide; ++i) raised[i] = levels[i] > heights[i] ? 1 : 0;
    const std::size_t first = runs_.size();
    const std::uint16_t* end = list_changes(raised.data(), columns, changes.data());
    for (const std::uint16_t* change = changes.data(); change != end; change += 2) {
      Run run{{static_cast<std::uint8_t>(row), static_cast<std::uint8_t>(change[0]),
               static_cast<std::uint8_t>(change[1] - 1), 0},
              static_cast<std::uint16_t>(runs_.size()),
              0,
              0};
      for (std::size_t i = change[0]; i < change[1]; ++i) {
        const auto depth = static_cast<double>(Wide{levels[i]} - Wide{heights[i]});
        run.depth_sum += depth;
        run.max_depth = std::max(run.max_depth, depth);
      }
      if (std::isinf(run.max_depth)) {
        throw_bottomless({origin.row + row, origin.column + change[0]});
      }
      runs_.push_back(run);
    }
    join_runs(above, first);
    above = first;
  }
}

/// Joins the runs from `first` on to those of the row before, which begin at `above`.
void PieceFinder::join_runs(std::size_t above, std::size_t first) {
  const auto root_of = [&](std::size_t run) {
    while (runs_[run].joined != run) run = runs_[run].joined = runs_[runs_[run].joined].joined;
    return static_cast<std::uint16_t>(run);
  };
  const int reach = rules_.diagonals ? 1 : 0;
  for (std::size_t upper = above, lower = first; upper < first && lower < runs_.size();) {
    const PieceRun a = runs_[upper].cells;
    const PieceRun b = runs_[lower].cells;
    if (a.first <= b.last + reach && b.first <= a.last + reach) {
      const auto [earlier, later] = std::minmax({root_of(upper), root_of(lower)});
      runs_[later].joined = earlier;
    }
    ++(a.last < b.last ? upper : lower);
  }
}

TileHollows PieceFinder::gather_pieces(Cell origin, const GridView& levels) {
  const auto [rows, columns] = levels.shape();
  pieces_.clear();
  std::vector<WayStop> stops;  // At first this flags the pieces on the rim.
  for (std::size_t i = 0; i < runs_.size(); ++i) {
    PieceRun& run = runs_[i].cells;
    const std::uint64_t row = origin.row + run.row;
    if (runs_[i].joined == i) {
      run.piece = static_cast<WayStop>(pieces_.size());
      pieces_.push_back({levels.at({run.row, run.first}).value_or(Height{}),
                         row * rules_.shape.columns + origin.column + run.first});
      stops.push_back(0);
    }
    run.piece = runs_[runs_[i].joined].cells.piece;
    HollowPiece& piece = pieces_[run.piece];
    const unsigned cells = run.last - run.first + 1;
    piece.cells += cells;
    piece.max_depth = std::max(piece.max_depth, runs_[i].max_depth);
    piece.area += cells * rules_.areas.weight(row);
    piece.volume += runs_[i].depth_sum * rules_.areas.weight(row);
    stops[run.piece] |=
        run.row == 0 || run.row == rows - 1 || run.first == 0 || run.last == columns - 1;
  }
  WayStop kept = 0;
  for (std::size_t i = 0; i < pieces_.size(); ++i) {
    if (stops[i] == 0 && !rules_.lists(pieces_[i])) continue;
    pieces_[kept] = pieces_[i];
    stops[i] = ++kept;
  }
  TileHollows found;
  found.pieces.assign(pieces_.begin(), pieces_.begin() + kept);
  found.runs.reserve(runs_.size());
  for (Run& run : runs_) {
    run.cells.piece = stops[run.cells.piece];
    if (run.cells.piece != 0) found.runs.push_back(run.cells);
  }
  found.runs.shrink_to_fit();
  return found;
}

}  // namespace quintet::terrain
