#include "common/command/solver.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "common/command/batch.hpp"
#include "common/command/console.hpp"
#include "common/command/interrupt.hpp"
#include "common/command/printer.hpp"
#include "common/text/encoding.hpp"

namespace quintet::cli {
namespace {

/// The operands, and the values of the command's own options, any of which may name a file.
std::vector<std::string> possible_inputs(const Arguments& arguments) {
  std::vector<std::string> words = arguments.operands();
  for (const Option& option : arguments.command().options) {
    for (const std::string& value : arguments.values(option.name)) words.push_back(value);
  }
  return words;
}

/// Refuses a picture that could not be written, before any work is done for it.
PictureFormat checked_picture_format(const Arguments& arguments, const Solver& solver,
                                     Overwrite overwrite) {
  const auto path = arguments.value("--picture");
  if (!path && arguments.has("--title")) arguments.fail("--title needs --picture");
  if (!path) return PictureFormat::none;
  arguments.forbid_together("--picture", "--batch");
  PictureFormat format{};
  try {
    format = picture::format_of(*path, solver.draws_png());
  } catch (const InputError& error) {
    arguments.fail(fmt::format("--picture {}", error.what()));
  }
  for (const std::string& input : possible_inputs(arguments)) {
    std::error_code ignored;
    if (std::filesystem::equivalent(input == "-" ? "/dev/stdin" : input, *path, ignored)) {
      arguments.fail(fmt::format("--picture would replace {}, which the command also uses",
                                 notation::quote(input)));
    }
  }
  const StagedFile trial(*path, overwrite);
  return format;
}

void run_one(const Arguments& arguments, Solver& solver, const Request& request, Printer& printer) {
  if (arguments.operands().empty()) {
    arguments.fail(fmt::format("nothing to solve; usage: quintet {} {}", arguments.command().name,
                               arguments.command().usage.front()));
  }
  const Report report = solver.solve({.words = arguments.operands()}, request);
  if (request.picture != PictureFormat::none && !report.picture.empty()) {
    catch_interrupts();
    StagedFile file(*arguments.value("--picture"), request.overwrite);
    file.append(report.picture);
    file.commit();
  }
  printer.print(report);
}

}  // namespace

void Solver::solve_batch(std::span<const Operands> instances, const Request& request,
                         const std::function<void(Outcome)>& emit) {
  for (const Operands& instance : instances) {
    request.control.throw_if_cancelled();
    Outcome outcome;
    try {
      outcome = solve(instance, request);
    } catch (...) {
      outcome = std::current_exception();
    }
    emit(std::move(outcome));
  }
}

Exit run_solver(const Arguments& arguments, Solver& solver) {
  const bool explains = arguments.command().explains;
  Request request{.json = arguments.has("--json"),
                  .explain = explains && arguments.has("--explain"),
                  .overwrite = Overwrite{arguments.has("--overwrite")},
                  .control = make_control(arguments)};
  if (explains) {
    request.picture = checked_picture_format(arguments, solver, request.overwrite);
    request.title = arguments.value("--title").value_or("");
  }
  Printer printer(arguments);
  try {
    (arguments.has("--batch") ? run_batch : run_one)(arguments, solver, request, printer);
  } catch (const Cancelled&) {
    printer.flush();  // The lines answered so far are not lost.
    throw;
  }
  printer.flush();
  return printer.exit();
}

}  // namespace quintet::cli
