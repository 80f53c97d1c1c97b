#include <fmt/format.h>

#include <cmath>

#include "check/terrain/witness.hpp"
#include "common/command/input_file.hpp"
#include "terrain/command/commands.hpp"
#include "terrain/command/pairs.hpp"
#include "terrain/command/saved_grid.hpp"

namespace quintet::cli {
namespace {

std::vector<check::Ends> saved_pairs(const SavedGrid& saved, const Claim& record) {
  std::vector<check::Ends> ends;
  if (const auto file = saved_file(record)) {
    const notation::Text text = InputFile(file->path).read_text();
    const auto index = [&](terrain::Cell cell) {
      return cell.row * saved.plain().columns + cell.column;
    };
    for (const auto& [from, to] : locate_pairs(saved.grid(), text, notation::read_pairs(text))) {
      ends.push_back({index(from), index(to)});
    }
    return ends;
  }
  for (const Claim& pair : claimed_list(record, "pairs")) {
    ends.push_back(
        {saved.cell(pair.at(0), "a pair's start"), saved.cell(pair.at(1), "a pair's end")});
  }
  return ends;
}

check::Verdict verify_pairs(const SavedGrid& saved, const Claim& result) {
  const Claim& input = result.at("input");
  const auto levels = check::pair_levels(saved.plain(), saved_pairs(saved, input.at("pairs")),
                                         claimed_neighbors(input));
  const Claim& answers = claimed_list(result.at("answer"), "the answer");
  if (answers.size() != levels.size()) {
    throw check::Fault(fmt::format("there are {} for {}",
                                   notation::counted(answers.size(), "level"),
                                   notation::counted(levels.size(), "pair")));
  }
  for (std::size_t i = 0; i < levels.size(); ++i) {
    if (const Claim level = saved.written(levels[i]); level != answers[i]) {
      throw check::Fault(fmt::format("the level of pair {} is {}", i, level.dump()));
    }
  }
  return {.checked = {fmt::format("a plain search gives the same level for {}",
                                  notation::counted(levels.size(), "pair"))}};
}

}  // namespace

check::Verdict verify_swim(const Claim& result, const Control& control) {
  const Claim& input = result.at("input");
  const SavedGrid saved(input, control);
  if (input.contains("pairs")) return verify_pairs(saved, result);

  check::SwimClaim claim{{saved.cell(input.at("from"), "from"), saved.cell(input.at("to"), "to")},
                         claimed_neighbors(input)};
  const Claim& answer = result.at("answer");
  if (answer.is_null()) {
    if (!result.value("route", Claim()).is_null() || !result.value("pass", Claim()).is_null()) {
      throw check::Fault("the answer is unreachable, yet there is a route or a pass");
    }
    return check::check_swim(saved.plain(), claim);
  }
  claim.pass = saved.cell(result.at("pass"), "the pass");
  if (const Claim height = saved.written(saved.plain().heights[*claim.pass]); height != answer) {
    throw check::Fault(
        fmt::format("the pass stands at {}, which is not the answer", height.dump()));
  }
  if (!result.at("route").is_null() || !result.value("route_omitted", false)) {
    claim.route.emplace();
    for (const Claim& step : claimed_list(result["route"], "the route")) {
      claim.route->push_back(saved.cell(step, "a step of the route"));
    }
  }
  return check::check_swim(saved.plain(), claim);
}

}  // namespace quintet::cli
