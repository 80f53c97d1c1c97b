#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "common/command/failure.hpp"
#include "common/command/output.hpp"
#include "common/command/solver.hpp"

namespace quintet::cli {

/// Prints reports and errors in the form that the shared options ask for.
class Printer {
 public:
  explicit Printer(const Arguments& arguments);

  void print(const Report& report);
  /// A bad line of a batch.
  void print(Failure failure, std::size_t line);

  void flush() { output_.flush(); }
  [[nodiscard]] Exit exit() const { return exit_; }

 private:
  void note_exit(Exit exit);
  void print_beside(std::string_view message);
  void print_error_line(std::string message);
  /// Returns the whole solving time.
  template <class Answer>
  double write_answer(const Answer& answer, const Report& report);
  void print_plain(const Report& report);
  void print_member(std::string_view key, const Json& value);
  void print_json(const Report& report);

  std::string_view command_;
  bool json_;
  bool stats_;
  bool batch_;
  Output output_;
  Exit exit_ = Exit::answered;
};

}  // namespace quintet::cli
