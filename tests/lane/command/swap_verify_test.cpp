#include <fmt/format.h>

#include <filesystem>

#include "check/lane/generators.hpp"
#include "support/harness.hpp"

namespace quintet::test {
namespace {

/// `result` changed in each way that makes it false or incomplete.
std::vector<nlohmann::json> altered_swap_results(const nlohmann::json& result) {
  std::vector<nlohmann::json> altered;
  const auto alter = [&](const char* pointer, const nlohmann::json& value) {
    altered.push_back(result);
    altered.back()[nlohmann::json::json_pointer(pointer)] = value;
  };
  const auto raise = [&](const char* pointer) {
    const nlohmann::json& value = result[nlohmann::json::json_pointer(pointer)];
    const int number = value.is_null() ? 0 : value.get<int>();
    alter(pointer, number + 1);
    alter(pointer, number + 0.5);
    alter(pointer, -1);
  };
  const bool reachable = result["answer"];
  alter("/answer", !reachable);
  alter("/answer", reachable ? 1 : 0);
  alter("/input/end", result["input"]["end"].get<std::string>() + "X");
  for (const char* key : {"answer", "moves", "rounds", "plan", "obstacle"}) {
    if (result.contains(key)) altered.emplace_back(result).erase(key);
  }
  if (!reachable) {
    alter("/obstacle/kind", result["obstacle"]["kind"] == "order" ? "count" : "order");
    raise("/obstacle/start");
    raise("/obstacle/end");
    return altered;
  }
  raise("/moves");
  raise("/rounds");
  alter("/plan", nullptr);
  alter("/plan/-", {0, 0});
  if (!result["plan"].empty()) {
    raise("/plan/0/0");
    raise("/plan/0/1");
    alter("/plan/0/-", 0);
    altered.emplace_back(result)["plan"].erase(0);
  }
  return altered;
}

TEST(SwapVerify, AcceptsEveryTrueResultAndRejectsEveryAlteredOne) {
  constexpr std::size_t kPairs = 200;
  check::Random random(2);
  std::string batch;
  for (std::size_t pair = 0; pair < kPairs; ++pair) {
    const auto make = pair % 2 == 0 ? check::reachable_lanes : check::nearly_reachable_lanes;
    const auto [start, end] = make(random, random.between(1, 30));
    batch += fmt::format("{} {}\n", start, end);
  }
  const std::string results = answer({"swap", "--json", "--batch", "-"}, batch);
  EXPECT_THAT(lines_of(answer({"verify", "-"}, results)),
              testing::AllOf(testing::SizeIs(kPairs), testing::Each(StartsWith("ok"))));

  std::string forgeries;
  for (const std::string& line : lines_of(results)) {
    for (const auto& forgery : altered_swap_results(nlohmann::json::parse(line))) {
      forgeries += forgery.dump() + '\n';
    }
  }
  const Finished finished = run({"verify", "-"}, forgeries);
  EXPECT_EQ(finished.exit, 1);
  EXPECT_THAT(lines_of(finished.out), testing::AllOf(testing::SizeIs(lines_of(forgeries).size()),
                                                     testing::Each(StartsWith("fault"))));
}

TEST(SwapVerify, ReadsAnySpelling) {
  EXPECT_EQ(verify(json_result({"swap", "r_.xl", ".Rl__"})).exit, 0);
}

TEST(SwapVerify, FollowsLargeFilesByPathAndChecksum) {
  const ScratchFolder folder;
  const std::string gap(200'000, '.');
  const std::string start = folder.write("start", "r" + gap);
  const std::string both = folder.write("both", fmt::format("end = '{0}R', start = 'R{0}'", gap));
  const auto apart = json_result({"swap", start, folder.write("end", gap + "\nr\n")});
  const auto together = json_result({"swap", both});
  EXPECT_EQ(apart["input"]["start"]["path"], start);
  EXPECT_EQ(verify(apart).exit, 0);
  EXPECT_EQ(verify(together).exit, 0);
  folder.write("start", gap + "r");
  std::filesystem::remove(both);
  EXPECT_EQ(verify(apart).exit, 2);
  EXPECT_EQ(verify(together).exit, 2);
}

}  // namespace
}  // namespace quintet::test
