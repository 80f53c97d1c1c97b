#include "app/result_splitter.hpp"

#include <utility>

#include "common/text/batch_rows.hpp"
#include "common/text/text.hpp"

namespace quintet::cli {

std::vector<ResultSplitter::Piece> ResultSplitter::add_line(std::string_view line,
                                                            std::size_t number) {
  // Only a new result begins so, which means that the open one was cut short.
  if (depth_ > 0 && line.starts_with("{\"command\"")) end_piece();
  if (depth_ == 0 && notation::is_skipped_line(line)) line = {};
  while (!line.empty()) {
    if (depth_ > 0 || line[0] == '{') {
      if (depth_ == 0) open_.line = number;
      continue_piece(line);
      continue;
    }
    const bool in_array = array_line_ != 0;
    if (line[0] == (in_array ? ']' : '[')) {
      array_line_ = in_array ? 0 : number;
    } else if (!notation::is_space(line[0]) && !(in_array && line[0] == ',')) {
      ended_.push_back({std::string(line), number});
      if (array_line_ == number) array_line_ = 0;
      break;
    }
    line.remove_prefix(1);
  }
  if (depth_ > 0) open_.text += '\n';
  return std::exchange(ended_, {});
}

std::vector<ResultSplitter::Piece> ResultSplitter::finish() {
  if (depth_ > 0) {
    end_piece();
  } else if (array_line_ != 0) {
    ended_.push_back({"[", array_line_});
  }
  return std::exchange(ended_, {});
}

void ResultSplitter::continue_piece(std::string_view& rest) {
  bool in_string = false;
  std::size_t size = 0;
  std::size_t depth = depth_;
  do {
    const char c = rest[size++];
    if (c == '"') {
      in_string = !in_string;
    } else if (in_string) {
      if (c == '\\' && size < rest.size()) ++size;
    } else {
      depth += static_cast<std::size_t>(c == '{' || c == '[');
      depth -= static_cast<std::size_t>(c == '}' || c == ']');
    }
  } while (depth > 0 && size < rest.size());
  depth_ = depth;
  open_.text += rest.substr(0, size);
  rest.remove_prefix(size);
  // No JSON string goes on past the end of its line.
  if (depth_ == 0 || in_string) end_piece();
}

void ResultSplitter::end_piece() {
  ended_.push_back(std::exchange(open_, {}));
  depth_ = 0;
}

}  // namespace quintet::cli
