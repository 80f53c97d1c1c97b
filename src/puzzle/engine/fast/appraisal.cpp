#include "puzzle/engine/fast/appraisal.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <optional>
#include <utility>

namespace quintet::puzzle::fast {
namespace {

/// Tiles in a line that are this far apart, or farther, count alike.
constexpr int kFarApart = 3;

/// Whether a tile leaves its home line, enters it, or neither.
enum Standing : std::uint8_t { kElsewhere, kLeaves, kEnters, kStandings };

struct Offset {
  int down;
  int right;

  friend Offset operator-(Offset a, Offset b) { return {a.down - b.down, a.right - b.right}; }
  friend auto operator<=>(const Offset&, const Offset&) = default;

  [[nodiscard]] int steps() const { return std::abs(down) + std::abs(right); }
};

/// How the tile goes for each Move of the blank.
constexpr std::array<Offset, kMoveCount> kTileSteps{{{1, 0}, {0, 1}, {0, -1}, {-1, 0}}};

Offset place_of_cell(Shape shape, int cell) { return {cell / shape.columns, cell % shape.columns}; }

/// 1 on the rim, else 0, for each axis.
Offset rims_at(Shape shape, Offset place) {
  return {place.down == 0 || place.down == shape.rows - 1 ? 1 : 0,
          place.right == 0 || place.right == shape.columns - 1 ? 1 : 0};
}

int axis_cost(const Weights& weights, int distance, int to_rim, int off_rim, int along_rim) {
  if (distance == 0) return 0;
  return weights.first_step + (distance - 1) * weights.second_step +
         (distance - 1) * (distance - 2) / 2 * weights.later_growth + off_rim * weights.off_rim +
         distance * (to_rim * weights.to_rim + along_rim * weights.along_rim);
}

int tile_cost(const Weights& weights, Shape shape, Offset home, Offset place, Offset blank_home) {
  const Offset away = place - home;
  if (away.steps() == 0) return 0;
  const Offset to = rims_at(shape, home);
  const Offset on = rims_at(shape, place);
  const int far = weights.misplaced_far + weights.step_far * away.steps();
  return axis_cost(weights, std::abs(away.down), to.down, on.down, on.right) +
         axis_cost(weights, std::abs(away.right), to.right, on.right, on.down) +
         weights.both_axes * std::abs(away.down * away.right) + weights.misplaced +
         (to.down | to.right) * weights.misplaced_from_rim +
         (to.down & to.right) * weights.misplaced_from_corner +
         far * (home - blank_home).steps() / (shape.rows + shape.columns - 2);
}

int blank_cost(const Weights& weights, Shape shape, Offset place, Offset blank_home) {
  return rims_at(shape, place).steps() * weights.blank_on_rim +
         (place - blank_home).steps() * weights.blank_step;
}

int order_index(int cells) { return std::clamp(cells, -3, 3) + 3; }

/// For two tiles that stand `apart`, and whose homes lie `homes` apart.
int pair_cost(const Weights& weights, Offset apart, Offset homes, bool in_home_line) {
  if (apart.down < 0) homes.down = -homes.down;
  if (apart.right < 0) homes.right = -homes.right;
  if (apart.down != 0 && apart.right != 0) {
    const auto [less, more] = std::minmax(homes.down, homes.right);
    return weights.oblique[apart.steps() > 2 ? 1 : 0][order_index(more)][order_index(less)];
  }
  const int along = apart.down != 0 ? homes.down : homes.right;
  const int across = std::abs(apart.down != 0 ? homes.right : homes.down);
  const int gap = std::min(apart.steps(), kFarApart) - 1;
  return weights.in_line[gap][std::min(across, 2)][order_index(along)] +
         (in_home_line && across == 0 ? weights.in_home_line[along > 0 ? 1 : 0] : 0);
}

/// The least offset that counts as `apart` does when the tile takes `step`; none if the pair's cost
/// cannot change.
std::optional<Offset> partner_kind(Offset apart, Offset step) {
  const int along = apart.down * step.down + apart.right * step.right;
  const int across = apart.steps() - std::abs(along);
  const int beyond = along > 0 ? along - 1 : -along;  // Lines from the nearer end of the step.
  const bool matters = beyond == 0   ? across > 0
                       : across == 0 ? beyond < kFarApart
                                     : across + beyond == 2;
  if (!matters) return std::nullopt;
  return Offset{std::clamp(apart.down, -kFarApart, kFarApart),
                std::clamp(apart.right, -kFarApart, kFarApart)};
}

}  // namespace

Appraisal::Appraisal(Shape shape, int blank_home, const Weights& weights)
    : shape_(shape), stride_(2 * shape.columns - 1), names_(name_of(shape.cells() - 1) + 1) {
  tabulate_effects(blank_home, weights);
  tabulate_pairs(weights);
}

void Appraisal::tabulate_effects(int blank_home, const Weights& weights) {
  const int edges = shape_.cells() * kMoveCount;
  effects_.resize(static_cast<std::size_t>(edges) * names_);
  const Offset last = place_of_cell(shape_, blank_home);
  for (int edge = 0; edge < edges; ++edge) {
    const Offset step = kTileSteps[edge % kMoveCount];
    const Offset to = place_of_cell(shape_, edge / kMoveCount);
    const Offset from = to - step;
    const int blank_rise =
        blank_cost(weights, shape_, from, last) - blank_cost(weights, shape_, to, last);
    for (int cell = 0; cell < shape_.cells(); ++cell) {
      const Offset home = place_of_cell(shape_, cell);
      const auto in_home_line = [&](Offset place) {
        return step.down != 0 ? place.down == home.down : place.right == home.right;
      };
      effects_[edge * names_ + name_of(cell)] = {
          static_cast<std::int16_t>(tile_cost(weights, shape_, home, to, last) -
                                    tile_cost(weights, shape_, home, from, last) + blank_rise),
          static_cast<std::int8_t>((to - home).steps() - (from - home).steps()),
          in_home_line(from) ? kLeaves
          : in_home_line(to) ? kEnters
                             : kElsewhere};
    }
  }
}

// A tile that moves along its home line keeps its order there, so only the lines across the move
// count as home lines here.
void Appraisal::tabulate_pairs(const Weights& weights) {
  const std::size_t table_size = 2 * static_cast<std::size_t>(names_);
  std::map<std::pair<int, Offset>, std::uint32_t> tables;  // By move and offset. Table 0 is zero.
  std::vector<std::vector<Partner>> by_edge(static_cast<std::size_t>(shape_.cells()) * kMoveCount);
  for (int edge = 0; edge < std::ssize(by_edge); ++edge) {
    const auto move = static_cast<Move>(edge % kMoveCount);
    const int from = shape_.neighbor(edge / kMoveCount, move);
    for (int cell = 0; from >= 0 && cell < shape_.cells(); ++cell) {
      const Offset apart = place_of_cell(shape_, cell) - place_of_cell(shape_, from);
      const std::optional<Offset> kind = partner_kind(apart, kTileSteps[move]);
      if (!kind) continue;
      const auto table = tables.try_emplace({move, *kind}, (tables.size() + 1) * table_size).first;
      by_edge[edge].push_back({table->second, static_cast<std::uint32_t>(cell)});
    }
    most_partners_ = std::max(most_partners_, by_edge[edge].size());
  }
  for (std::vector<Partner>& partners : by_edge) {
    partners.resize(most_partners_);
    partners_.insert(partners_.end(), partners.begin(), partners.end());
  }

  standing_size_ = (tables.size() + 1) * table_size;
  pair_rises_.resize(kStandings * standing_size_);
  for (const auto& [key, table] : tables) {
    const auto [move, apart] = key;
    const Offset step = kTileSteps[move];
    const bool crosses = step.down != 0 ? apart.right != 0 : apart.down != 0;
    for (int down = 1 - shape_.rows; down < shape_.rows; ++down) {
      for (int right = 1 - shape_.columns; right < shape_.columns; ++right) {
        for (const Standing standing : {kElsewhere, kLeaves, kEnters}) {
          pair_rises_[standing * standing_size_ + table + names_ + down * stride_ + right] =
              static_cast<std::int16_t>(
                  pair_cost(weights, apart - step, {down, right}, crosses && standing == kEnters) -
                  pair_cost(weights, apart, {down, right}, crosses && standing == kLeaves));
        }
      }
    }
  }
}

}  // namespace quintet::puzzle::fast
