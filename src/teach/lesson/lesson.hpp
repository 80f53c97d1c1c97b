#pragma once

#include <string>
#include <string_view>

namespace quintet::cli {

/// A problem's page in docs/lessons, taken apart at its headings.
class Lesson {
 public:
  static constexpr int kHints = 3;

  /// Requires: `problem` is one of the five.
  explicit Lesson(std::string_view problem);

  [[nodiscard]] std::string_view title() const;
  /// All that stands before the first hint: the problem, and the obvious method.
  [[nodiscard]] std::string statement() const;
  /// Requires: `number` is from 1 to `kHints`.
  [[nodiscard]] std::string hint(int number) const;

  // Each is a whole source file. Requires: the judge has a language of that name.
  [[nodiscard]] std::string starter(std::string_view language) const;
  [[nodiscard]] std::string solution(std::string_view language) const;

 private:
  std::string_view page_;
};

}  // namespace quintet::cli
