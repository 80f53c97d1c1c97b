#include "puzzle/command/slide_report.hpp"

#include <string>

#include "puzzle/picture/slide.hpp"
#include "puzzle/text/explain.hpp"

namespace quintet::cli {

Report solution_report(const puzzle::Instance& instance, const puzzle::Solution& solution,
                       const Request& request) {
  const auto& [board, goal] = instance;
  Report report{.line = std::to_string(solution.length()),
                .solve_seconds = solution.seconds,
                .counters = {{"nodes", solution.nodes}}};
  if (request.json) {
    report.answer = solution.length();
    report.witness = {{"tiles", Json::array_of(solution.tiles)},
                      {"moves", solution.moves},
                      {"optimal", solution.optimal},
                      {"lower_bound", solution.solvable ? Json(solution.lower_bound) : Json()}};
  }
  if (request.explain) report.explanation = notation::explain_slide(board, goal, solution);
  if (request.picture != PictureFormat::none) {
    report.picture = picture::draw_slide(board, goal, solution, request.picture_request());
  }
  return report;
}

}  // namespace quintet::cli
