#include "word/locate.hpp"

#include <algorithm>

#include "word/arithmetic.hpp"
#include "word/big_table.hpp"
#include "word/far_levels.hpp"

namespace quintet::word {
namespace {

/// Builds a path from the root down.
class Climber {
 public:
  Climber(const Grammar& grammar, const Number& row)
      : grammar_(grammar), path_{.descent = {.row = row}, .leaf = grammar.root} {}

  [[nodiscard]] Id letter() const { return path_.leaf; }

  /// Whether the rank turned out to be past the row's end. Further steps do nothing then.
  [[nodiscard]] bool lost() const { return lost_; }

  template <class Rank, class LengthOf>
  void step(Rank& rank, LengthOf&& length_of) {
    if (lost_) return;
    const std::vector<Id>& image = grammar_[letter()].image;
    const std::uint32_t child = find_child(image, rank, length_of);
    lost_ = child == image.size();
    if (lost_) return;
    std::vector<Leg>& legs = path_.descent.legs;
    if (legs.empty() || legs.back().times != 1) legs.emplace_back();
    legs.back().children.push_back(child);
    path_.leaf = image[child];
  }

  void go_round(const Number& laps) {
    if (laps == 0) return;
    Leg& leg = path_.descent.legs.emplace_back();
    leg.times = laps;
    for (Id at = letter(); leg.children.size() < grammar_[at].lap; at = grammar_[at].spine_next()) {
      leg.children.push_back(grammar_[at].spine_child);
    }
  }

  std::optional<Path> finish(std::uint64_t offset) {
    if (lost_) return std::nullopt;
    path_.descent.offset = offset;
    return std::move(path_);
  }

 private:
  const Grammar& grammar_;
  Path path_;
  bool lost_ = false;
};

BigTable::Top machine_top(const Gauge& gauge, const Row& row, std::uint64_t rank) {
  const std::uint64_t last =
      std::min(gauge.height(), row.number() ? saturated(*row.number()) : kSaturated);
  const Id root = gauge.grammar().root;
  std::uint64_t level = row.number() ? last : 1;
  while (level < last && gauge.lengths(level)[root] <= rank) ++level;
  return {level, gauge.lengths(level)[root] > rank};
}

/// Takes the descent from `level` to `floor`. It can enter each group of returning letters only
/// once, and stays long in one only along its spine.
void descend_far(const Grammar& grammar, FarLevels& far, Number level, std::uint64_t floor,
                 Climber& climber, Number& rank, const Control& control) {
  std::optional<Id> followed;
  while (level > floor && !climber.lost()) {
    control.throw_if_cancelled();
    const Id letter = climber.letter();
    if (grammar[letter].lap > 0 && !(followed && grammar[letter].reach[*followed])) {
      followed = letter;
      const Number laps = far.follow_spine(letter, level, rank);
      climber.go_round(laps);
      level -= laps * grammar[letter].lap;
    } else {
      --level;
      climber.step(rank, [&](Id child) -> const Number& { return far.length(child, level); });
    }
  }
}

}  // namespace

bool is_endless(const Gauge& gauge) {
  // The limit is the start word, then what row 2 adds to it, then that one level up, and so on.
  const Grammar& grammar = gauge.grammar();
  const IdSet lasting = gauge.visible().at_any_level();
  std::size_t to_skip = grammar[grammar.root].image.size();
  for (const Id letter : grammar[grammar.root].image) {
    const std::vector<Id>& image = grammar[letter].image;
    const std::size_t skipped = std::min(to_skip, image.size());
    to_skip -= skipped;
    const auto lasts = [&](Id child) { return lasting[child]; };
    if (std::ranges::any_of(std::span(image).subspan(skipped), lasts)) return true;
  }
  return false;
}

std::optional<Path> locate(const Gauge& gauge, const Row& row, Number rank,
                           const Control& control) {
  const Number cap = rank + 1;
  std::optional<BigTable> big;
  if (saturated(rank) == kSaturated) big.emplace(gauge, cap, control);
  const BigTable::Top top = big ? big->find_top(row) : machine_top(gauge, row, rank.get_ui());

  Number level = row.number() ? *row.number() : Number(top.level);
  std::optional<FarLevels> far;
  if (level > top.level || !top.root_at_cap) far.emplace(gauge, top.level, cap);
  if (!row.number() && !top.root_at_cap) {
    if (!is_endless(gauge)) return std::nullopt;
    level = far->first_row_past(rank);
  }
  Climber climber(gauge.grammar(), level);
  if (far) descend_far(gauge.grammar(), *far, level, top.level, climber, rank, control);
  if (climber.lost()) return std::nullopt;

  if (big) {
    big->walk_down(top.level, [&](const BigTable::Lengths& lengths) {
      climber.step(rank, [&](Id child) -> const Number& { return lengths[child]; });
    });
    return climber.finish(rank.get_ui());
  }
  std::uint64_t machine_rank = rank.get_ui();
  for (std::uint64_t below = top.level; below-- > 0;) {
    const std::uint64_t* lengths = gauge.lengths(below);
    climber.step(machine_rank, [lengths](Id child) { return lengths[child]; });
  }
  return climber.finish(machine_rank);
}

}  // namespace quintet::word
