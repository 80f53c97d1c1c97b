#include "tree/picture/split.hpp"

#include <fmt/format.h>

#include "common/command/solver.hpp"
#include "common/core/stopwatch.hpp"
#include "quintet/tree.hpp"
#include "tree/command/commands.hpp"
#include "tree/text/explain.hpp"
#include "tree/text/level_order.hpp"

namespace quintet::cli {
namespace {

Json split_link_json(const tree::Relink& link) {
  return Json::raw(fmt::format(R"({{"parent":{},"side":"{}","old":{},"new":{}}})", link.parent,
                               notation::side_name(link.side), notation::key_text(link.old_child),
                               notation::key_text(link.new_child)));
}

class SplitSolver : public Solver {
 public:
  explicit SplitSolver(const Arguments&) {}

  [[nodiscard]] std::span<const notation::Field> fields() const override {
    return notation::kSplitFields;
  }

  Report solve(const Operands& operands, const Request& request) override {
    tree::Tree before;
    tree::Key target = 0;
    const auto read_tree = [&](const notation::Text& text) { before = notation::read_tree(text); };
    const auto read_target = [&](const notation::Text& text) {
      target = notation::read_split_target(text);
    };
    const std::vector<Origin> origins = read_operands(
        operands,
        {{notation::kSplitFields[0], read_tree}, {notation::kSplitFields[1], read_target}});

    Report report;
    const Stopwatch watch;
    const tree::Split split = tree::split(before, target);
    report.solve_seconds = watch.seconds();
    report.counters = {{"links", split.relinked.size()}};

    if (request.json) {
      const auto inline_tree = [&] { return Json::raw(notation::level_order_text(before)); };
      report.input = {{"tree", input_record(origins[0], inline_tree)}, {"target", target}};
      report.answer = Json::raw(notation::split_text(split));
      report.witness = {{"relinked", Json::array_of(split.relinked, split_link_json)}};
    } else {
      report.line = notation::split_text(split);
    }
    if (request.explain) report.explanation = notation::explain_split(before, target, split);
    if (request.picture != PictureFormat::none) {
      report.picture = picture::draw_split(before, target, split, request.picture_request());
    }
    return report;
  }
};

}  // namespace

Command split_command() {
  return {
      .name = "split",
      .summary = "Split a search tree into the keys up to V and the keys above it",
      .usage = {"TREE V"},
      .description =
          "Prints the tree of the keys up to and including V, then the tree of the rest. A child "
          "that lands on its parent's side keeps that parent.\n"
          "TREE lists its levels from the top, each from the left, with null for a missing child. "
          "Keys and V are 64-bit integers, and no key may repeat.",
      .options = {},
      .examples = {{"quintet split '[4,2,6,1,3,5,7]' 2", "[[2,1],[4,3,6,null,null,5,7]]"},
                   {"quintet split 'root = [0,-5,5], target = -1'", "[[-5],[0,null,5]]"},
                   {"quintet split '[4,2,6,1,3,5,7]' 2 --explain", ""}},
      .run = run_solver<SplitSolver>,
      .verify = verify_split,
  };
}

}  // namespace quintet::cli
