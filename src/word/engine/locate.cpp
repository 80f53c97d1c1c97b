#include "word/engine/locate.hpp"

#include <algorithm>

#include "word/engine/arithmetic.hpp"
#include "word/engine/big_length_table.hpp"
#include "word/engine/far_levels.hpp"
#include "word/engine/uniform.hpp"

namespace quintet::word {
namespace {

/// Builds a path from the root down.
class PathBuilder {
 public:
  PathBuilder(const Grammar& grammar, const Number& row)
      : grammar_(grammar), path_{.descent = {.row = row}, .leaf = grammar.root} {}

  [[nodiscard]] Id letter() const { return path_.leaf; }

  /// Whether the rank turned out to be past the row's end. Further steps do nothing then.
  [[nodiscard]] bool lost() const { return lost_; }

  template <class Rank, class LengthOf>
  void step(Rank& rank, LengthOf&& length_of) {
    take(find_child(grammar_[letter()].image, rank, length_of));
  }

  void take(std::uint64_t child) {
    const std::vector<Id>& image = grammar_[letter()].image;
    lost_ = lost_ || child >= image.size();
    if (lost_) return;
    std::vector<Leg>& legs = path_.descent.legs;
    if (legs.empty() || legs.back().times != 1) legs.emplace_back();
    legs.back().children.push_back(static_cast<std::uint32_t>(child));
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

BigLengthTable::Top machine_top(const LengthTable& table, const Row& row, std::uint64_t rank) {
  const std::uint64_t last =
      std::min(table.height(), row.number() ? saturated(*row.number()) : kSaturated);
  const Id root = table.grammar().root;
  std::uint64_t level = row.number() ? last : 1;
  while (level < last && table.lengths(level)[root] <= rank) ++level;
  return {level, table.lengths(level)[root] > rank};
}

BigLengthTable::Top uniform_top(const LengthTable& table, const Uniform& uniform, const Row& row,
                                const Number& rank) {
  const std::uint64_t first_row = uniform.row_past(rank);
  if (!row.number()) return {first_row, true};
  const std::uint64_t level =
      std::min(saturated(*row.number()), std::max(table.height(), uniform.level_past(rank)));
  return {level, level >= first_row};
}

/// Takes the descent from `level` to `floor`. It can enter each recursive component only
/// once, and stays long in one only along its spine.
void descend_far(const Grammar& grammar, FarLevels& far, Number level, std::uint64_t floor,
                 PathBuilder& builder, Number& rank, const Control& control) {
  std::optional<Id> followed;
  while (level > floor && !builder.lost()) {
    control.throw_if_cancelled();
    const Id letter = builder.letter();
    if (grammar[letter].lap > 0 && !(followed && grammar[letter].reach[*followed])) {
      followed = letter;
      const Number laps = far.follow_spine(letter, level, rank);
      builder.go_round(laps);
      level -= laps * grammar[letter].lap;
    } else {
      --level;
      builder.step(rank, [&](Id child) -> const Number& { return far.length(child, level); });
    }
  }
}

}  // namespace

bool is_endless(const LengthTable& table) {
  // The limit is the start word, then what row 2 adds to it, then that one level up, and so on.
  const Grammar& grammar = table.grammar();
  const IdSet lasting = table.nonempty().at_any_level();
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

std::optional<Path> locate(const LengthTable& table, const Row& row, Number rank,
                           const Control& control) {
  const Number cap = rank + 1;
  const bool is_big = saturated(rank) == kSaturated;
  const std::optional<Uniform> uniform = is_big ? Uniform::of(table) : std::nullopt;
  const BigLengthTable big(table, cap, control);
  const BigLengthTable::Top top = uniform  ? uniform_top(table, *uniform, row, rank)
                                  : is_big ? big.find_top(row)
                                           : machine_top(table, row, rank.get_ui());

  Number level = row.number() ? *row.number() : Number(top.level);
  const bool limit_is_far = !row.number() && !top.root_at_cap;
  if (limit_is_far && !is_endless(table)) return std::nullopt;
  std::optional<FarLevels> far;
  if (level > top.level || limit_is_far) far.emplace(table, top.level, cap);
  if (limit_is_far) level = far->first_row_past(rank);
  PathBuilder builder(table.grammar(), level);
  if (far) descend_far(table.grammar(), *far, level, top.level, builder, rank, control);
  if (builder.lost()) return std::nullopt;

  if (uniform) {
    for (const std::uint64_t child : uniform->children(top.level, rank)) builder.take(child);
  } else if (is_big) {
    big.walk_down(big.level_zero(), top.level, [&](const BigLengthTable::Lengths& lengths) {
      builder.step(rank, [&](Id child) -> const Number& { return lengths[child]; });
    });
  } else {
    std::uint64_t machine_rank = rank.get_ui();
    for (std::uint64_t below = top.level; below-- > 0;) {
      const std::uint64_t* lengths = table.lengths(below);
      builder.step(machine_rank, [lengths](Id child) { return lengths[child]; });
    }
    rank = machine_rank;
  }
  return builder.finish(rank.get_ui());
}

}  // namespace quintet::word
