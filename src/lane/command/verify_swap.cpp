#include <fmt/format.h>

#include <string>

#include "check/lane/witness.hpp"
#include "common/command/claim.hpp"
#include "lane/command/commands.hpp"
#include "lane/command/swap_input.hpp"

namespace quintet::cli {
namespace {

/// START or END, in the capitals that the checkers take.
std::string claimed_swap_lane(const Claim& value, std::size_t index, const Control& control) {
  const std::span<const notation::Field> fields = notation::kLaneFields;
  std::string letters;
  if (const std::optional<Origin> file = saved_file(value)) {
    const notation::LanePieces next =
        file->combined
            ? open_swap_file(file->path, fields, SwapPasses::one, control)[index]
            : open_swap_file(file->path, fields.subspan(index, 1), SwapPasses::one, control)[0];
    for (std::string_view piece = next(); !piece.empty(); piece = next()) letters += piece;
  } else {
    letters = notation::read_lane(notation::Text(value.get<std::string>()));
  }
  for (char& letter : letters) {
    letter = letter == '_' || letter == '.' ? 'X' : static_cast<char>(letter & ~('a' - 'A'));
  }
  return letters;
}

std::uint64_t claimed_swap_count(const Claim& value, std::string_view what) {
  if (!value.is_number_unsigned()) {
    throw check::Fault(fmt::format("{} is not a whole number from 0 to 2^64 - 1", what));
  }
  return value.get<std::uint64_t>();
}

check::LanePlan claimed_swap_plan(const Claim& result) {
  check::LanePlan plan{.moves = claimed_swap_count(result.at("moves"), "moves"),
                       .rounds = claimed_swap_count(result.at("rounds"), "rounds")};
  for (const Claim& step : claimed_list(result.at("plan"), "plan")) {
    if (!step.is_array() || step.size() != 2) {
      throw check::Fault(fmt::format("step {} of the plan is not [from,to]", plan.journeys.size()));
    }
    plan.journeys.push_back({claimed_swap_count(step[0], "a position in the plan"),
                             claimed_swap_count(step[1], "a position in the plan")});
  }
  return plan;
}

check::LaneObstacle claimed_swap_obstacle(const Claim& obstacle) {
  const auto position = [&](const char* key) -> std::optional<std::uint64_t> {
    if (obstacle.at(key).is_null()) return std::nullopt;
    return claimed_swap_count(obstacle.at(key), "a position of the obstacle");
  };
  return {obstacle.at("kind").get<std::string>(), position("start"), position("end")};
}

}  // namespace

check::Verdict verify_swap(const Claim& result, const Control& control) {
  const Claim& input = result.at("input");
  const std::string start = claimed_swap_lane(input.at("start"), 0, control);
  const std::string end = claimed_swap_lane(input.at("end"), 1, control);
  if (result.at("answer").get<bool>()) {
    if (result.contains("obstacle")) throw check::Fault("the answer is true, but has an obstacle");
    return check::check_lane_plan(start, end, claimed_swap_plan(result));
  }
  if (result.contains("plan")) throw check::Fault("the answer is false, but has a plan");
  return check::check_lane_obstacle(start, end, claimed_swap_obstacle(result.at("obstacle")));
}

}  // namespace quintet::cli
