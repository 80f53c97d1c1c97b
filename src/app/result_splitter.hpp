#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace quintet::cli {

/// Cuts a file into its results, whether they stand one a line, are indented over many lines, or
/// are the items of an array. It does not check them: whatever is damaged comes out as a piece of
/// its own, and spoils none of the results after it.
class ResultSplitter {
 public:
  struct Piece {
    std::string text;
    std::size_t line = 0;  ///< Where it begins.
  };

  /// The pieces that end on this line.
  std::vector<Piece> add_line(std::string_view line, std::size_t number);

  /// What the end of the file leaves open.
  std::vector<Piece> finish();

 private:
  /// Takes characters into the open piece until that or `rest` ends.
  void continue_piece(std::string_view& rest);
  void end_piece();

  std::vector<Piece> ended_;
  Piece open_;
  std::size_t depth_ = 0;
  std::size_t array_line_ = 0;  ///< Where the array that holds the results began, or 0.
};

}  // namespace quintet::cli
