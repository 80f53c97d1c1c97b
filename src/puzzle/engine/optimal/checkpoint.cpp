#include "puzzle/engine/optimal/checkpoint.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <iterator>
#include <limits>
#include <sstream>
#include <system_error>
#include <utility>

#include "common/core/checksum.hpp"
#include "common/core/staged_file.hpp"
#include "puzzle/engine/play.hpp"
#include "puzzle/engine/position.hpp"

namespace quintet::puzzle {
namespace {

constexpr std::string_view kCheckpointTitle = "quintet slide checkpoint\nformat ";
constexpr int kCheckpointFormat = 1;
constexpr std::string_view kDamaged = "is damaged; remove it to start again";
/// Stands before a string of moves, so that an empty one is a word too.
constexpr char kMovesMark = ':';

std::string checksum_line(std::string_view text) {
  Checksum checksum;
  checksum.add(text.data(), text.size());
  return fmt::format("checksum {:016x}\n", checksum.value());
}

std::string moves_word(const Path& path, std::string_view letters) {
  std::string word(1, kMovesMark);
  for (const Move move : path) word += letters[move];
  return word;
}

std::optional<Path> path_in(std::string_view word, std::string_view letters) {
  if (!word.starts_with(kMovesMark)) return std::nullopt;
  Path path;
  for (const char letter : word.substr(1)) {
    if (letters.find(letter) == std::string_view::npos) return std::nullopt;
    path.push_back(static_cast<Move>(letters.find(letter)));
  }
  return path;
}

template <class Value>
void read_field(std::istream& lines, std::string_view name, Value& value) {
  std::string word;
  if (lines >> word >> value && word != name) lines.setstate(std::ios::failbit);
}

bool solves(const Instance& instance, const Path& path) {
  try {
    return play(instance.board, moves_word(path, kMoveLetters).substr(1)) == instance.goal;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

CheckpointFile::CheckpointFile(std::filesystem::path path, const Instance& instance)
    : path_(std::move(path)),
      instance_(instance),
      puzzle_lines_(fmt::format("size {} {}\nboard {}\ngoal {}\n", instance.board.rows(),
                                instance.board.columns(), fmt::join(instance.board.tiles(), " "),
                                fmt::join(instance.goal.tiles(), " "))) {
  const Position position(instance.board, instance.goal);
  for (const Move move : position.on_users_board({0, 1, 2, 3})) move_order_ += kMoveLetters[move];
}

void CheckpointFile::refuse(std::string_view reason) const {
  throw InputError(fmt::format("the checkpoint '{}' {}", path_.string(), reason));
}

/// The lines between the format and the checksum.
std::string CheckpointFile::checked_body() const {
  std::ifstream file(path_, std::ios::binary);
  if (!file) {
    throw IoError(fmt::format("cannot read '{}': {}", path_.string(),
                              std::generic_category().message(errno)));
  }
  std::string text(kCheckpointTitle.size(), '\0');
  file.read(text.data(), std::ssize(text));
  if (text != kCheckpointTitle) refuse("is damaged, or is some other file; name a new one");
  text.append(std::istreambuf_iterator<char>(file), {});
  const std::size_t end = text.rfind("checksum ");
  if (end == std::string::npos || text.substr(end) != checksum_line(text.substr(0, end))) {
    refuse(kDamaged);
  }
  const std::string head = fmt::format("{}{}\n", kCheckpointTitle, kCheckpointFormat);
  if (!text.starts_with(head)) refuse("has a newer format, and needs a later release of Quintet");
  return text.substr(head.size(), end - head.size());
}

std::optional<SearchState> CheckpointFile::read() const {
  std::error_code ignored;
  const std::filesystem::file_status status = std::filesystem::status(path_, ignored);
  if (status.type() == std::filesystem::file_type::not_found) return std::nullopt;
  if (exists(status) && !is_regular_file(status)) refuse("is not a regular file");
  const std::string body = checked_body();
  if (!body.starts_with(puzzle_lines_)) refuse("is for another board or goal; name a new one");

  SearchState state;
  std::string order;
  std::string front_word;
  std::string best_word;
  std::istringstream lines(body.substr(puzzle_lines_.size()));
  read_field(lines, "lower_bound", state.lower_bound);
  read_field(lines, "order", order);
  read_field(lines, "front", front_word);
  read_field(lines, "nodes", state.nodes);
  read_field(lines, "attempts", state.attempts.made);
  read_field(lines, "best", best_word);
  const std::optional<Path> front = path_in(front_word, move_order_);
  const std::optional<Path>& best = state.attempts.best = path_in(best_word, kMoveLetters);
  const std::int64_t slack =
      state.lower_bound - manhattan_distance(instance_.board, instance_.goal);
  const bool best_is_sound =
      best ? std::ssize(*best) >= state.lower_bound && solves(instance_, *best)
           : best_word == "none";
  if (!lines || order != move_order_ || !front || std::ssize(*front) > state.lower_bound ||
      slack < 0 || slack % 2 != 0 || state.lower_bound > std::numeric_limits<int>::max() ||
      state.attempts.made < 0 || !best_is_sound) {
    refuse(kDamaged);
  }
  state.front = *front;
  return state;
}

void CheckpointFile::write(const SearchState& state) const {
  const std::optional<Path>& best = state.attempts.best;
  const std::string text =
      fmt::format("{}{}\n{}lower_bound {}\norder {}\nfront {}\nnodes {}\nattempts {}\nbest {}\n",
                  kCheckpointTitle, kCheckpointFormat, puzzle_lines_, state.lower_bound,
                  move_order_, moves_word(state.front, move_order_), state.nodes,
                  state.attempts.made, best ? moves_word(*best, kMoveLetters) : "none");
  StagedFile file(path_, Overwrite::yes);
  file.append(text + checksum_line(text));
  file.commit();
}

}  // namespace quintet::puzzle
