#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "puzzle/engine/fast/improve.hpp"
#include "puzzle/engine/shape.hpp"
#include "quintet/puzzle.hpp"

namespace quintet::puzzle {

/// All that a search has found out. None of it depends on the threads or tables that found it.
struct SearchState {
  std::int64_t lower_bound = 0;
  Path front{};  ///< No solution of `lower_bound` moves comes before it. On the Position.
  std::uint64_t nodes = 0;
  Attempts attempts{};
};

/// The file in which the search of one board is saved. docs/puzzle-engine.md defines its format,
/// which every later release must read.
class CheckpointFile {
 public:
  /// `instance` must outlive this.
  CheckpointFile(std::filesystem::path path, const Instance& instance);

  /// Nothing if there is no such file yet.
  /// Throws: InputError if it is no checkpoint, is damaged, or is for another board or goal.
  /// IoError.
  [[nodiscard]] std::optional<SearchState> read() const;

  /// Replaces the file, whole or not at all. Throws: IoError, InputError.
  void write(const SearchState& state) const;

 private:
  [[nodiscard]] std::string checked_body() const;
  [[noreturn]] void refuse(std::string_view reason) const;

  std::filesystem::path path_;
  const Instance& instance_;
  std::string puzzle_lines_;
  std::string move_order_;  ///< The letter, on the user's board, of each Move of the Position.
};

}  // namespace quintet::puzzle
