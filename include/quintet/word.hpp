#pragma once

#include <gmpxx.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "quintet/control.hpp"

/// Substitution sequences, read at any position without building them.
namespace quintet::word {

using Number = mpz_class;
using Letter = char32_t;  ///< Any Unicode character.
using Word = std::u32string;

inline constexpr std::size_t kMaxLetters = 256;            ///< Before a coding, and after it.
inline constexpr std::size_t kMaxRulesLength = 1'000'000;  ///< All images and the start word.
inline constexpr std::size_t kMaxDigits = 10'000;          ///< Of a row, a position or a length.
inline constexpr std::size_t kMaxAnswerDigits = 100'000;   ///< Of what `size` and `select` give.

struct Rule {
  Letter letter = 0;
  Word image{};

  bool operator==(const Rule&) const = default;
};

/// Row 1 is `start`, and each later row replaces every letter by its image under `rules`. A row is
/// read through `coding`. In both, a letter with no rule stands for itself.
struct System {
  std::vector<Rule> rules{};
  std::optional<Word> start{};  ///< By default, the first rule's letter.
  std::vector<Rule> coding{};

  bool operator==(const System&) const = default;
};

/// A well-known sequence, which is the limit of its system's rows.
struct Preset {
  std::string name;
  std::string oeis;  ///< Its number in the On-Line Encyclopedia of Integer Sequences.
  System system;
};

/// Every preset, beginning with `thue-morse`.
/// Cost: O(1).
std::vector<Preset> presets();

/// The system of the preset that has this `name` or OEIS number, such as "A010060".
/// Throws: InputError, listing the presets, if there is none.
/// Cost: O(1).
System preset(std::string_view name);

/// A row by its number, from 1, or the limit of the rows.
class Row {
 public:
  Row(Number number) : number_(std::move(number)) {}
  Row(long number) : number_(number) {}

  /// The word that every row begins. It exists when row 1 begins row 2, before any coding.
  static Row limit() { return {}; }

  /// Nothing for the limit.
  [[nodiscard]] const std::optional<Number>& number() const { return number_; }

 private:
  Row() = default;

  std::optional<Number> number_;
};

/// A stretch of a descent: `children`, taken `times` times over.
struct Leg {
  std::vector<std::uint32_t> children{};  ///< Each an index, from 0, into the last letter's image.
  Number times = 1;
};

/// The ancestors of one symbol, one in each row. The first child is an index into the start word.
struct Descent {
  Number row{};  ///< Where it ends. For the limit, the first row that holds the symbol.
  std::vector<Leg> legs{};
  std::size_t offset = 0;  ///< The symbol's index, from 0, in the coding of the last letter.
};

/// A system, prepared for queries. Positions count coded symbols from 1. Copies share their
/// tables, and any number of threads may query at once.
///
/// Every query throws InputError for a row or `k` below 1 and for a limit that does not exist, and
/// LimitError for a number past `kMaxDigits` or tables too large to work through. It throws
/// Cancelled when its `Control` asks it to stop. Costs are for fixed rules, and D is the count of
/// digits in the arguments.
class Sequence {
 public:
  /// Throws: InputError for two rules for one letter, a letter that is no Unicode character, or
  /// neither rules nor a start word; LimitError past `kMaxLetters` or `kMaxRulesLength`.
  /// Cost: one pass over the rules for each level at which their lengths fit 64 bits.
  explicit Sequence(System system);

  /// The system, with its start word filled in.
  [[nodiscard]] const System& system() const;

  /// The symbol at position `k`.
  /// Throws: InputError, giving the row's length, if `k` is past its end.
  /// Cost: O(D) machine operations below 2^64, and O(D²) beyond.
  [[nodiscard]] Letter symbol(const Row& row, const Number& k, const Control& control = {}) const;

  /// Passes `length` symbols from position `k` on to `sink`, as UTF-8, in pieces of whole symbols.
  /// Throws: InputError, before any call of `sink`, if they are not all in the row.
  /// Cost: O(D² + length) time, and memory that does not grow with `length`.
  void slice(const Row& row, const Number& k, const Number& length,
             const std::function<void(std::string_view)>& sink, const Control& control = {}) const;

  /// How often each coded letter occurs among the first `k` symbols, zeros too.
  /// Throws: InputError if `k` is past the row's end.
  /// Cost: O(D²).
  [[nodiscard]] std::map<Letter, Number> count(const Row& row, const Number& k,
                                               const Control& control = {}) const;

  /// The position of the `k`-th occurrence of `letter`.
  /// Throws: InputError if it occurs fewer times; LimitError past `kMaxAnswerDigits`.
  /// Cost: quadratic in D and in the digits of the answer.
  [[nodiscard]] Number select(const Row& row, Letter letter, const Number& k,
                              const Control& control = {}) const;

  /// The row's length, or nothing for a limit that never ends.
  /// Throws: LimitError past `kMaxAnswerDigits`.
  /// Cost: quadratic in D and in the digits of the answer.
  [[nodiscard]] std::optional<Number> size(const Row& row, const Control& control = {}) const;

  /// Why the symbol at position `k` is what it is.
  /// Throws: as `symbol`.
  /// Cost: as `symbol`. The result has O(D) children in all.
  [[nodiscard]] Descent descent(const Row& row, const Number& k, const Control& control = {}) const;

  /// The descent to the `k`-th occurrence of `letter`.
  /// Throws: as `select`.
  /// Cost: as `select`.
  [[nodiscard]] Descent descent_to(const Row& row, Letter letter, const Number& k,
                                   const Control& control = {}) const;

 private:
  class Prepared;

  std::shared_ptr<const Prepared> prepared_;
};

}  // namespace quintet::word
