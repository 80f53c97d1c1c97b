#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>
#include <vector>

#include "puzzle/engine/optimal/search.hpp"

namespace quintet::puzzle {
namespace {

/// Tiles that are in their home line but out of order cannot pass each other there. All but a
/// longest increasing run of them must leave the line and come back, at two more moves each.
class ConflictSearch final : public Search {
 public:
  explicit ConflictSearch(const Position& position)
      : shape_(position.shape),
        blank_(position.blank),
        offsets_{-shape_.columns, -1, 1, shape_.columns} {
    for (int cell = 0; cell < shape_.cells(); ++cell) {
      const int home = position.homes[cell];
      places_.push_back(place_of_cell(cell));
      homes_.push_back(cell == blank_ ? kNowhere : place_of_cell(home));
      if (cell == blank_) continue;
      for (const int axis : {kRow, kColumn}) {
        estimate_ += std::abs(places_[cell][axis] - homes_[cell][axis]);
      }
    }
    for (const int axis : {kRow, kColumn}) {
      for (int line = 0; line < (axis == kRow ? shape_.rows : shape_.columns); ++line) {
        detours_[axis].push_back(detours_in(axis, line));
        estimate_ += detours_[axis].back();
      }
    }
  }

  [[nodiscard]] std::unique_ptr<Search> clone() const override {
    return std::make_unique<ConflictSearch>(*this);
  }

  [[nodiscard]] int estimate() const override { return estimate_; }

  std::array<int, kMoveCount> spares_after(const Path& prefix, int length) override {
    std::array<int, kMoveCount> spares{kCutOff, kCutOff, kCutOff, kCutOff};
    const bool viable = follow(prefix, length);
    for (Move move = 0; viable && move < kMoveCount; ++move) {
      if (!try_move(move, length)) continue;
      spares[move] = (length - static_cast<int>(made_.size()) - estimate_) / 2;
      take_back();
    }
    while (!made_.empty()) take_back();
    return spares;
  }

  std::optional<Reached> complete(const Path& prefix, int length, const Stop& stop,
                                  std::uint64_t& nodes) override {
    bool is_open = follow(prefix, length);
    for (Move move = 0; is_open && estimate_ > 0;) {
      if (move == kMoveCount) {
        is_open = made_.size() > prefix.size();
        if (is_open) move = take_back() + 1;
      } else if (try_move(move++, length)) {
        move = 0;
        if (++nodes % kNodesBetweenPolls == 0 && stop()) break;
      }
    }
    std::optional<Reached> reached;
    if (is_open) {
      reached = {{}, estimate_ == 0};
      for (const Made& made : made_) reached->path.push_back(made.move);
    }
    while (!made_.empty()) take_back();
    return reached;
  }

 private:
  using Place = std::array<std::int16_t, 2>;
  static constexpr int kRow = 0;
  static constexpr int kColumn = 1;
  static constexpr Place kNowhere = {-1, -1};
  static constexpr std::uint64_t kNodesBetweenPolls = 4096;

  /// A move, and what it changed. Only the moved tile's home line can gain or lose a conflict.
  struct Made {
    Move move;
    int estimate;
    int line;
    int detours;
  };

  static int axis_of(Move move) { return move == kBlankUp || move == kBlankDown ? kRow : kColumn; }

  [[nodiscard]] Place place_of_cell(int cell) const {
    return {static_cast<std::int16_t>(cell / shape_.columns),
            static_cast<std::int16_t>(cell % shape_.columns)};
  }

  [[nodiscard]] int detours_in(int axis, int line) const {
    const int stride = axis == kRow ? 1 : shape_.columns;
    int cell = axis == kRow ? line * shape_.columns : line;
    std::array<std::int16_t, kMaxSide> run_ends;  // The least end of an increasing run, by length.
    int longest = 0;
    int at_home = 0;
    for (int left = axis == kRow ? shape_.columns : shape_.rows; left > 0; --left, cell += stride) {
      if (homes_[cell][axis] != line) continue;
      const std::int16_t along = homes_[cell][1 - axis];
      int run = longest;
      while (run > 0 && run_ends[run - 1] > along) --run;
      run_ends[run] = along;
      longest = std::max(longest, run + 1);
      ++at_home;
    }
    return 2 * (at_home - longest);
  }

  /// Makes `move`, unless it is impossible, undoes the last one, or is cut off.
  bool try_move(Move move, int length) {
    if (!made_.empty() && made_.back().move == undoing(move)) return false;
    const int axis = axis_of(move);
    const int to = places_[blank_][axis];
    const int from = to + (offsets_[move] < 0 ? -1 : 1);
    if (from < 0 || from >= std::ssize(detours_[axis])) return false;
    const int cell = blank_ + offsets_[move];
    const int home = homes_[cell][axis];
    const int allowed = length - static_cast<int>(made_.size()) - 1;
    int estimate = estimate_ + std::abs(to - home) - std::abs(from - home);
    int& detours = detours_[axis][home];
    if (estimate - (from == home ? detours : 0) > allowed) return false;

    made_.push_back({move, estimate_, home, detours});
    std::swap(homes_[cell], homes_[blank_]);
    blank_ = cell;
    if (from == home || to == home) {
      estimate -= detours;
      detours = detours_in(axis, home);
      estimate += detours;
    }
    estimate_ = estimate;
    if (estimate > allowed) take_back();
    return estimate <= allowed;
  }

  bool follow(const Path& path, int length) {
    return std::ranges::all_of(path, [&](Move move) { return try_move(move, length); });
  }

  Move take_back() {
    const Made made = made_.back();
    made_.pop_back();
    const int cell = blank_ - offsets_[made.move];
    std::swap(homes_[cell], homes_[blank_]);
    blank_ = cell;
    estimate_ = made.estimate;
    detours_[axis_of(made.move)][made.line] = made.detours;
    return made.move;
  }

  Shape shape_;
  int blank_;
  std::array<int, kMoveCount> offsets_;
  int estimate_ = 0;
  std::vector<Place> places_;  ///< Of each cell.
  std::vector<Place> homes_;   ///< Of the tile in each cell.
  std::array<std::vector<int>, 2> detours_;
  std::vector<Made> made_;
};

}  // namespace

std::unique_ptr<Search> make_conflict_search(const Position& position) {
  return std::make_unique<ConflictSearch>(position);
}

}  // namespace quintet::puzzle
