#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "check/terrain/stages.hpp"
#include "check/terrain/witness.hpp"
#include "common/command/input_file.hpp"
#include "terrain/command/commands.hpp"
#include "terrain/command/pairs.hpp"
#include "terrain/command/saved_sources.hpp"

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

/// The ends of a swim between sources that are not both single cells: those of its route, which
/// must be among them. The plain flood must give its level.
std::optional<check::Ends> ends_between(const SavedGrid& saved, const Claim& result,
                                        const Control& control) {
  const Claim& input = result.at("input");
  const int neighbors = claimed_neighbors(input);
  const auto cells_of = [&](const char* key) {
    return saved_source_cells(saved, Claim::array({input.at(key)}), neighbors, control);
  };
  const std::vector<std::size_t> starts = cells_of("from");
  const std::vector<std::size_t> goals = cells_of("to");
  const std::vector<long double> levels = check::flood_levels(saved.plain(), starts, neighbors);
  long double level = NAN;
  for (const std::size_t goal : goals) level = std::fmin(level, levels[goal]);
  if (saved.written(level) != result.at("answer")) {
    throw check::Fault(fmt::format("the level is {}", saved.written(level).dump()));
  }
  const Claim route = result.value("route", Claim());
  if (route.is_null()) return std::nullopt;
  if (claimed_list(route, "the route").empty()) throw check::Fault("the route is empty");
  const check::Ends ends{saved.cell(route.front(), "a step of the route"),
                         saved.cell(route.back(), "a step of the route")};
  if (std::ranges::count(starts, ends.from) == 0 || std::ranges::count(goals, ends.to) == 0) {
    throw check::Fault("the route does not run from one end to the other");
  }
  return ends;
}

check::Verdict verify_crossing(const SavedGrid& saved, const Claim& result, check::Ends ends) {
  check::SwimClaim claim{ends, claimed_neighbors(result.at("input"))};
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
  check::Verdict verdict = check::check_swim(saved.plain(), claim);
  if (!claim.route || result.value("spill", Claim()).is_null()) return verdict;
  if (saved.cell(result["spill"], "the spill") !=
      check::spill_on(saved.plain(), *claim.route, saved.plain().heights[*claim.pass],
                      claim.neighbors)) {
    throw check::Fault("the spill is not where the route last leaves the start's lake");
  }
  verdict.checked.emplace_back("the route last leaves the start's lake at the spill");
  return verdict;
}

}  // namespace

check::Verdict verify_swim(const Claim& result, const Control& control) {
  const Claim& input = result.at("input");
  const SavedGrid saved(input, control);
  if (input.contains("pairs")) return verify_pairs(saved, result);
  if (input.at("from").is_array() && input.at("to").is_array()) {
    return verify_crossing(saved, result,
                           {saved.cell(input["from"], "from"), saved.cell(input["to"], "to")});
  }
  check::Verdict verdict;
  if (const auto ends = ends_between(saved, result, control)) {
    verdict = verify_crossing(saved, result, *ends);
    verdict.unchecked.emplace_back("that no other two of their cells have a shorter route");
  } else if (result.value("route_omitted", false)) {
    verdict.unchecked.emplace_back("the pass, and the route, which the result leaves out");
  } else if (!result.at("answer").is_null() || !result.value("pass", Claim()).is_null()) {
    throw check::Fault("there is a level or a pass, but no route");
  }
  verdict.checked.insert(verdict.checked.begin(),
                         "a plain Priority-Flood from the one end gives this answer at the other");
  return verdict;
}

}  // namespace quintet::cli
