#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <mutex>

#include "quintet/word.hpp"
#include "word/engine/arithmetic.hpp"
#include "word/engine/jump_table.hpp"
#include "word/engine/letter_counts.hpp"
#include "word/engine/locate.hpp"
#include "word/engine/room.hpp"
#include "word/engine/stream.hpp"
#include "word/engine/wording.hpp"

namespace quintet::word {
namespace {

System with_start(System system) {
  if (system.start) return system;
  if (system.rules.empty()) throw InputError("there are no rules; write them like 0=01,1=10");
  system.start = Word(1, system.rules[0].letter);
  return system;
}

/// Why the rows have no limit; empty if they have one.
std::string why_no_limit(const System& system, const Grammar& grammar) {
  const Word& first = *system.start;
  constexpr std::size_t kQuotedLetters = 64;
  Word second;
  for (const Id letter : grammar[grammar.root].image) {
    if (second.size() > first.size() + kQuotedLetters) break;
    for (const Id child : grammar[letter].image) second += grammar[child].name;
  }
  if (second.starts_with(first)) return {};
  return fmt::format(
      "the rows have no limit, because row 2, {}, does not begin with row 1, {}; ask for a row by "
      "its number, or start with a word that begins its own image",
      quoted(second), quoted(first));
}

void check_range(const Number& number, long least, std::string_view name) {
  if (mpz_size(number.get_mpz_t()) > 1 && longer_than(number, kMaxDigits)) {
    throw LimitError(
        fmt::format("{} has more than {} digits, which is the limit", name, kMaxDigits));
  }
  if (number < least) {
    throw InputError(fmt::format("{} must be at least {}, not {}", name, least, brief(number)));
  }
}

std::string row_name(const Row& row) {
  return row.number() ? "row " + brief(*row.number()) : "the limit of the rows";
}

std::string counted(const Number& count, std::string_view noun) {
  return fmt::format("{} {}{}", brief(count), noun, count == 1 ? "" : "s");
}

/// Requires: the row has only finitely many of the symbols that `table` counts.
Number finite_length(const LengthTable& table, const Row& row, const Control& control) {
  return row_length(table, row.number().value_or(table.height()), control);
}

}  // namespace

class Sequence::Prepared {
 public:
  explicit Prepared(System given)
      : system(with_start(std::move(given))),
        grammar(system),
        lengths(grammar, std::nullopt),
        no_limit_(why_no_limit(system, grammar)),
        single_steps_(lengths, 0) {}

  void check(const Row& row) const {
    if (row.number()) return check_range(*row.number(), 1, "N");
    if (!no_limit_.empty()) throw InputError(no_limit_);
  }

  void check(const Row& row, const Number& k) const {
    check(row);
    check_range(k, 1, "K");
  }

  /// `subject` names the position in a message, where that is not K itself.
  [[nodiscard]] Path path_to(const Row& row, const Number& position, const Control& control,
                             std::string_view subject = "K is") const {
    if (std::optional<Path> path = locate(lengths, row, position - 1, control)) {
      return std::move(*path);
    }
    throw InputError(fmt::format("{} {}, past the end of {}, which has {}", subject,
                                 brief(position), row_name(row),
                                 counted(finite_length(lengths, row, control), "symbol")));
  }

  [[nodiscard]] Descent descent_to(const Row& row, Letter letter, const Number& k,
                                   const Control& control) const {
    check(row, k);
    if (grammar.alphabet.find(letter) == Word::npos) {
      throw InputError(fmt::format("the letter {} never occurs: the letters are {}", quoted(letter),
                                   quoted(grammar.alphabet)));
    }
    const std::shared_ptr<const LengthTable> table = table_of(letter);
    std::optional<Path> path = locate(*table, row, k - 1, control);
    if (!path) {
      throw InputError(
          fmt::format("K is {}, but the letter {} occurs {} in {}", brief(k), quoted(letter),
                      counted(finite_length(*table, row, control), "time"), row_name(row)));
    }
    const Word& coded = grammar[path->leaf].coded;
    std::size_t offset = coded.find(letter);
    for (std::size_t passed = 0; passed < path->descent.offset; ++passed) {
      offset = coded.find(letter, offset + 1);
    }
    path->descent.offset = offset;
    return std::move(path->descent);
  }

  /// Stages are built only once enough queries have come to pay for them.
  [[nodiscard]] const JumpTable& jump_table() const {
    constexpr unsigned kQueriesBeforeStages = 64;
    constexpr std::size_t kMostEntries = 1 << 20;
    if (const JumpTable* built = built_stages_.load(std::memory_order_acquire)) return *built;
    if (queries_.fetch_add(1, std::memory_order_relaxed) != kQueriesBeforeStages) {
      return single_steps_;
    }
    built_stages_.store(&stages_.emplace(lengths, kMostEntries), std::memory_order_release);
    return *stages_;
  }

  const System system;
  const Grammar grammar;
  const LengthTable lengths;

 private:
  std::shared_ptr<const LengthTable> table_of(Letter letter) const {
    constexpr std::size_t kMostBytes = 32 << 20;
    const std::scoped_lock lock(tables_mutex_);
    if (const auto found = tables_.find(letter); found != tables_.end()) return found->second;
    std::size_t bytes = 0;
    for (const auto& [other, kept] : tables_) bytes += kept->table_bytes();
    if (bytes > kMostBytes) tables_.clear();
    auto table = std::make_shared<const LengthTable>(grammar, letter);
    tables_.emplace(letter, table);
    return table;
  }

  const std::string no_limit_;
  const JumpTable single_steps_;
  mutable std::optional<JumpTable> stages_;
  mutable std::atomic<const JumpTable*> built_stages_ = nullptr;
  mutable std::atomic<std::uint64_t> queries_ = 0;
  mutable std::mutex tables_mutex_;
  mutable std::map<Letter, std::shared_ptr<const LengthTable>> tables_;
};

Sequence::Sequence(System system) : prepared_(std::make_shared<Prepared>(std::move(system))) {}

const System& Sequence::system() const { return prepared_->system; }

Letter Sequence::symbol(const Row& row, const Number& k, const Control& control) const {
  prepared_->check(row, k);
  if (k.fits_ulong_p()) {
    const std::uint64_t number = row.number() ? saturated(*row.number()) : 0;
    if (const auto letter = prepared_->jump_table().symbol(number, k.get_ui() - 1)) return *letter;
  }
  const Path path = prepared_->path_to(row, k, control);
  return prepared_->grammar[path.leaf].coded[path.descent.offset];
}

void Sequence::slice(const Row& row, const Number& k, const Number& length,
                     const std::function<void(std::string_view)>& sink,
                     const Control& control) const {
  prepared_->check(row, k);
  check_range(length, 0, "the length");
  const Number end = k + length;
  const Path last = length > 1 ? prepared_->path_to(row, end - 1, control, "the slice ends at")
                               : prepared_->path_to(row, k, control);
  // Of the limit, take a row that holds the whole slice.
  const Row holder = last.descent.row;
  for (Number position = k; position < end; position += kLongestStream) {
    stream(prepared_->lengths, prepared_->path_to(holder, position, control),
           std::min(kLongestStream, saturated(end - position)), sink, control);
  }
}

std::map<Letter, Number> Sequence::count(const Row& row, const Number& k,
                                         const Control& control) const {
  prepared_->check(row, k);
  const Grammar& grammar = prepared_->grammar;
  const Path path = prepared_->path_to(row, k, control);
  const std::vector<Number> before = letters_before(prepared_->lengths, path.descent, control);
  if (!k.fits_ulong_p()) require_room(grammar.alphabet.size(), bit_count(k));
  std::map<Letter, Number> counts;
  for (const Letter letter : grammar.alphabet) counts[letter] = 0;
  for (std::size_t id = 0; id < grammar.size(); ++id) {
    for (const Letter letter : grammar[id].coded) counts[letter] += before[id];
  }
  for (const Letter letter : grammar[path.leaf].coded.substr(0, path.descent.offset + 1)) {
    ++counts[letter];
  }
  return counts;
}

Number Sequence::select(const Row& row, Letter letter, const Number& k,
                        const Control& control) const {
  const Descent found = prepared_->descent_to(row, letter, k, control);
  const LengthTable& lengths = prepared_->lengths;
  return total_weight(lengths, letters_before(lengths, found, control), found.offset + 1);
}

std::optional<Number> Sequence::size(const Row& row, const Control& control) const {
  prepared_->check(row);
  if (!row.number() && is_endless(prepared_->lengths)) return std::nullopt;
  return finite_length(prepared_->lengths, row, control);
}

Descent Sequence::descent(const Row& row, const Number& k, const Control& control) const {
  prepared_->check(row, k);
  return prepared_->path_to(row, k, control).descent;
}

Descent Sequence::descent_to(const Row& row, Letter letter, const Number& k,
                             const Control& control) const {
  return prepared_->descent_to(row, letter, k, control);
}

}  // namespace quintet::word
