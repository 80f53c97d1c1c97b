#include "word/engine/stream.hpp"

#include <map>
#include <numeric>
#include <tuple>

#include "word/engine/arithmetic.hpp"
#include "word/engine/wording.hpp"

namespace quintet::word {
namespace {

/// A spine that yields anything yields a symbol every 2^16 levels, so no stream gets to the end of
/// this many. Higher levels can therefore stand in for each other if they agree modulo the period.
constexpr std::uint64_t kFarLevel = std::uint64_t{1} << 60;

/// The siblings on one side of a spine: the left ones are met going down, the right ones going up.
enum class Side : std::uint8_t { kLeft, kRight };

/// Children still to be written: some of `letter`, then those on `side` for `steps` more levels.
struct Frame {
  const Id* next;
  const Id* end;
  std::uint64_t level;  ///< Of the children.
  std::uint64_t steps = 0;
  Id letter = 0;
  Side side = Side::kRight;
  bool fresh = true;
  std::uint32_t idle_steps = 0;
  std::uint64_t wanted_before = 0;
};

/// Describes the words that the siblings on one side of a spine grow into.
struct SpineSide {
  bool empty = true;
  std::uint64_t period = 0;  ///< They repeat after so many levels, or grow if this is 0.
};

/// One period of those words, repeated to a size that copies fast.
struct Repetition {
  std::string text;
  std::uint32_t symbols = 0;
  std::uint32_t repeats = 0;  ///< 0 if the period is too long to keep.
};

class Streamer {
 public:
  Streamer(const LengthTable& table, SliceBuffer& buffer)
      : table_(table),
        grammar_(table.grammar()),
        buffer_(buffer),
        blocks_(table, buffer.wanted()),
        spine_sides_(2 * grammar_.size()) {}

  /// Stacks up all that lies to the right of the descent.
  void start_after(const Descent& descent) {
    Number level = descent.row;
    Id letter = grammar_.root;
    for (const Leg& leg : descent.legs) {
      if (leg.times != 1) {
        const Number levels = leg.times * leg.children.size();
        level -= levels;
        push_ascent(letter, stand_in(level), std::min(saturated(levels), kFarLevel), false);
        continue;
      }
      for (const std::uint32_t child : leg.children) {
        const std::span<const Id> image = grammar_[letter].image;
        push(image.subspan(child + 1), stand_in(--level));
        letter = image[child];
      }
    }
  }

  void run() {
    while (buffer_.wanted() > 0) {
      Frame& frame = stack_.back();
      if (frame.next != frame.end) {
        write(*frame.next++, frame.level);
      } else if (!move_on(frame)) {
        stack_.pop_back();
      }
    }
  }

 private:
  [[nodiscard]] std::uint64_t stand_in(const Number& level) const {
    if (level < kFarLevel) return level.get_ui();
    return kFarLevel + residue(level - kFarLevel, grammar_.period);
  }

  [[nodiscard]] std::span<const Id> siblings(Id letter, Side side) const {
    const Node& node = grammar_[letter];
    return side == Side::kLeft ? node.left_of_spine() : node.right_of_spine();
  }

  const SpineSide& spine_side(Id letter, Side side) {
    std::optional<SpineSide>& known = spine_sides_[2 * letter + static_cast<std::size_t>(side)];
    if (known) return *known;
    const std::uint32_t lap = grammar_[letter].lap;
    known = SpineSide{.period = lap};
    for (std::uint32_t step = 0; step < lap; ++step, letter = grammar_[letter].spine_next()) {
      for (const Term& term : grammar_.terms_of(siblings(letter, side))) {
        const Node& sibling = grammar_[term.letter];
        known->empty = false;
        known->period = sibling.bounded ? std::lcm(known->period, sibling.period) : 0;
      }
    }
    return *known;
  }

  Frame& push(std::span<const Id> children, std::uint64_t level) {
    return stack_.emplace_back(Frame{children.data(), children.data() + children.size(), level});
  }

  /// Stacks the way up a spine, for `levels` levels from `letter` at `level`.
  void push_ascent(Id letter, std::uint64_t level, std::uint64_t levels, bool with_letter) {
    const Id parent = grammar_[letter].spine_parent;
    Frame& frame = push(siblings(parent, Side::kRight), level);
    if (with_letter) --frame.next;
    frame.letter = parent;
    frame.steps = spine_side(letter, Side::kRight).empty ? 0 : levels - 1;
  }

  void write(Id letter, std::uint64_t level) {
    if (const Piece* block = blocks_.find(letter, level)) return buffer_.put(*block);
    const std::uint64_t floor = table_.height();
    if (level <= floor ? table_.lengths(level)[letter] == 0
                       : !table_.nonempty().has(letter, level)) {
      return;
    }
    const Node& node = grammar_[letter];
    if (node.lap == 0 || level < floor + node.lap) {
      push(node.image, level - 1);
      return;
    }
    const std::uint64_t levels = (level - floor) / node.lap * node.lap;
    push_ascent(letter, level - levels, levels, true);
    if (spine_side(letter, Side::kLeft).empty) return;
    Frame& descent = push(node.left_of_spine(), level - 1);
    descent.letter = letter;
    descent.side = Side::kLeft;
    descent.steps = levels - 1;
  }

  void step_along(Frame& frame) const {
    const Node& node = grammar_[frame.letter];
    frame.letter = frame.side == Side::kLeft ? node.spine_next() : node.spine_parent;
    frame.level = frame.side == Side::kLeft ? frame.level - 1 : frame.level + 1;
    --frame.steps;
    const std::span<const Id> children = siblings(frame.letter, frame.side);
    frame.next = children.data();
    frame.end = children.data() + children.size();
  }

  /// Goes on to the frame's next level, unless it has nothing more to give.
  bool move_on(Frame& frame) {
    if (frame.steps > 0 && std::exchange(frame.fresh, false)) write_periods(frame);
    if (frame.steps == 0) return false;
    const bool idle = std::exchange(frame.wanted_before, buffer_.wanted()) == buffer_.wanted();
    frame.idle_steps = idle ? frame.idle_steps + 1 : 0;
    if (frame.idle_steps > grammar_[frame.letter].lap * grammar_.longest_lap) return false;
    step_along(frame);
    return true;
  }

  /// Where the siblings' words repeat, writes all their whole periods as copies of one.
  void write_periods(Frame& frame) {
    constexpr std::uint64_t kFewestPeriods = 4;
    const std::uint64_t period = spine_side(frame.letter, frame.side).period;
    if (period == 0 || std::min(frame.steps, buffer_.wanted() / 16) < kFewestPeriods * period) {
      return;
    }
    const Repetition& repetition = repetition_after(frame, period);
    if (repetition.repeats == 0) return;
    std::uint64_t periods = frame.steps / period;
    frame.steps -= periods * period;
    frame.level += frame.side == Side::kLeft ? -(periods * period) : periods * period;
    const auto bytes = static_cast<std::uint32_t>(repetition.text.size() / repetition.repeats);
    while (bytes > 0 && periods > 0 && buffer_.wanted() > 0) {
      const auto taken =
          static_cast<std::uint32_t>(std::min<std::uint64_t>(periods, repetition.repeats));
      buffer_.put({repetition.text.data(), taken * bytes, taken * repetition.symbols});
      periods -= taken;
    }
  }

  const Repetition& repetition_after(Frame frame, std::uint64_t period) {
    constexpr std::size_t kRepetitionBytes = 8192;
    constexpr std::size_t kMostBytes = 4 << 20;
    if (kept_bytes_ > kMostBytes) {
      repetitions_.clear();
      kept_bytes_ = 0;
    }
    const auto [place, is_new] =
        repetitions_.try_emplace({frame.letter, frame.side, frame.level % period});
    Repetition& repetition = place->second;
    if (!is_new) return repetition;
    kept_bytes_ += sizeof(*place);
    if (period > kMostBytes) return repetition;
    std::string text;
    for (std::uint64_t step = 0; step < period; ++step) {
      for (step_along(frame); frame.next != frame.end; ++frame.next) {
        const Piece* block = blocks_.find(*frame.next, frame.level);
        if (block == nullptr || text.size() + block->bytes > kMostBytes) return repetition;
        text += block->view();
        repetition.symbols += block->symbols;
      }
    }
    const std::size_t goal = text.empty() ? 0 : std::min(kRepetitionBytes, buffer_.wanted());
    for (repetition.repeats = 1; text.size() < goal; repetition.repeats *= 2) text += text;
    repetition.text = std::move(text);
    kept_bytes_ += repetition.text.size();
    return repetition;
  }

  const LengthTable& table_;
  const Grammar& grammar_;
  SliceBuffer& buffer_;
  Blocks blocks_;
  std::vector<Frame> stack_;
  std::vector<std::optional<SpineSide>> spine_sides_;
  std::map<std::tuple<Id, Side, std::uint64_t>, Repetition> repetitions_;
  std::size_t kept_bytes_ = 0;
};

}  // namespace

void stream(const LengthTable& table, const Path& path, std::uint64_t length, const Sink& sink,
            const Control& control) {
  SliceBuffer buffer(length, sink, control);
  const Word first = table.grammar()[path.leaf].coded.substr(path.descent.offset, length);
  const std::string text = to_utf8(first);
  buffer.put({text.data(), static_cast<std::uint32_t>(text.size()),
              static_cast<std::uint32_t>(first.size())});
  Streamer streamer(table, buffer);
  streamer.start_after(path.descent);
  streamer.run();
  buffer.flush();
}

}  // namespace quintet::word
