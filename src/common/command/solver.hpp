#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "common/command/arguments.hpp"
#include "common/command/json.hpp"
#include "common/command/operands.hpp"
#include "common/core/staged_file.hpp"
#include "common/picture/request.hpp"
#include "quintet/control.hpp"

namespace quintet::cli {

/// Saved results carry this, so that later releases know how to read them.
inline constexpr int kResultFormat = 1;

using PictureFormat = picture::Format;

/// What the user wants to see. A solver works out only that.
struct Request {
  bool json = false;
  bool explain = false;
  PictureFormat picture = PictureFormat::none;
  Overwrite overwrite = Overwrite::no;
  Control control{};
  std::string title{};

  [[nodiscard]] picture::Request picture_request() const { return {picture, title}; }
  [[nodiscard]] bool shows_witness() const {
    return json || explain || picture != PictureFormat::none;
  }
};

/// One answered instance, in each form that was requested.
struct Report {
  /// The plain answer, with no line end. Without one, nothing is printed.
  std::optional<Printable> line{};

  // Under --json.
  Json::Members input{};
  Json answer{};
  Json::Members witness{};

  std::string explanation{};  ///< Under --explain: whole lines, which follow the answer's.
  std::string picture{};      ///< Under --picture: the file's bytes.

  double solve_seconds = 0;
  /// A streamed answer is worked out as it is written, so that time counts as solving too.
  bool solves_while_writing = false;
  std::vector<std::pair<std::string_view, std::uint64_t>> counters{};

  /// Set when a limit ended the work early. It is then the error message and the exit code is 3;
  /// `line` is not printed, but the JSON is.
  std::optional<std::string> shortfall{};
  bool explains_shortfall = false;  ///< Whether `explanation` is printed even then.
};

/// A report, or the exception that took its place.
using Outcome = std::variant<Report, std::exception_ptr>;

/// The part of a command that knows its problem. It is made once from the options.
class Solver {
 public:
  Solver() = default;
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;
  virtual ~Solver() = default;

  /// The values that make up an instance.
  [[nodiscard]] virtual std::span<const notation::Field> fields() const = 0;

  virtual Report solve(const Operands& operands, const Request& request) = 0;

  /// Calls `emit` once for each instance, in order and one call at a time; it may throw. By
  /// default this solves them one after another.
  virtual void solve_batch(std::span<const Operands> instances, const Request& request,
                           const std::function<void(Outcome)>& emit);

  [[nodiscard]] virtual bool draws_png() const { return false; }
  /// Whether an answer may take so long that each line of a batch should go out at once.
  [[nodiscard]] virtual bool is_slow() const { return false; }
};

/// Runs a solver on the operands or the batch, and prints what the shared options ask for.
Exit run_solver(const Arguments& arguments, Solver& solver);

/// The `Command::run` of a solver that is made from the arguments.
template <class Kind>
Exit run_solver(const Arguments& arguments) {
  Kind solver(arguments);
  return run_solver(arguments, solver);
}

}  // namespace quintet::cli
