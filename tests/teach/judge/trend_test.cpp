// The fitting, on timings that `judge --growth` recorded on a busy machine.

#include "teach/judge/trend.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "teach/judge/growth_report.hpp"

namespace quintet::cli::judge {
namespace {

using Timings = std::vector<Timing>;

constexpr std::initializer_list<Timing> kRowsInPython{
    {2, 8e-06},    {4, 9.5e-06}, {6, 1.3e-05}, {8, 2e-05},  {10, 4.7e-05}, {12, 0.00013},
    {14, 0.00049}, {16, 0.0019}, {18, 0.0079}, {20, 0.033}, {22, 0.13},    {24, 0.51}};
constexpr std::initializer_list<Timing> kEveryRouteInJavaScript{
    {2, 4.4e-06}, {3, 5.4e-06}, {4, 5.9e-05}, {5, 0.0053}, {6, 0.93}};
constexpr std::initializer_list<Timing> kMovingTokensInPython{
    {4, 7.9e-06},  {8, 9.7e-06},  {12, 1.2e-05}, {16, 1.4e-05},  {20, 1.4e-05},
    {24, 1.7e-05}, {32, 2.2e-05}, {64, 6.1e-05}, {128, 0.00019}, {256, 0.00074},
    {512, 0.0047}, {1024, 0.02},  {2500, 0.12},  {5000, 0.47}};
constexpr std::initializer_list<Timing> kHeapInJava{
    {2, 6.2e-06},  {3, 5.5e-06},  {4, 7.4e-06},  {5, 8.5e-06},  {6, 7.2e-06},
    {7, 9e-06},    {8, 7.9e-06},  {10, 1.4e-05}, {12, 1.9e-05}, {16, 3.4e-05},
    {20, 5.5e-05}, {25, 8.3e-05}, {32, 0.00015}, {40, 0.00024}, {50, 0.00038}};
constexpr std::initializer_list<Timing> kOnePassInGo{
    {4, 1.4e-06},   {8, 1.6e-06},  {12, 1.3e-06},   {16, 1.1e-06},   {20, 1.2e-06},
    {24, 2e-06},    {32, 1.7e-06}, {64, 1.5e-06},   {128, 2.6e-06},  {256, 3.3e-06},
    {512, 4.5e-06}, {1024, 1e-05}, {2500, 1.7e-05}, {5000, 3.6e-05}, {10000, 4.8e-05}};
constexpr std::initializer_list<Timing> kBitCountInJava{
    {2, 2.5e-06},  {4, 3.3e-06},  {6, 2.7e-06},  {8, 2.8e-06},  {10, 1.3e-06},
    {12, 1.6e-06}, {14, 1.8e-06}, {16, 1.2e-06}, {18, 1.1e-06}, {20, 1.4e-06},
    {22, 1.2e-06}, {24, 9.7e-07}, {26, 1.2e-06}, {28, 9e-07},   {30, 1.2e-06}};

std::string meaning_of(const Timings& timings, const check::Problem& problem) {
  return growth_meaning({timings, fit_trend(timings)}, problem.scale);
}

TEST(Trend, RecordedTimingsGetTheirMeaning) {
  using namespace check;
  EXPECT_EQ(meaning_of(kRowsInPython, symbol_problem()),
            "doubles with each row: about 31 s at n = 30");
  EXPECT_EQ(meaning_of(kBitCountInJava, symbol_problem()),
            "hardly changes with n: about 1.2 µs at n = 30");
  EXPECT_EQ(meaning_of(kMovingTokensInPython, swap_problem()),
            "grows like n^2: about 2.0 s at n = 10,000");
  EXPECT_EQ(meaning_of(kOnePassInGo, swap_problem()), "grows like n: about 48 µs at n = 10,000");
  EXPECT_EQ(meaning_of(kHeapInJava, swim_problem()), "grows like n^2: about 380 µs at n = 50");
  EXPECT_TRUE(meaning_of(kEveryRouteInJavaScript, swim_problem())
                  .ends_with("with each row and column: more than a million years at n = 50"));
}

TEST(Trend, NoiseChangesNoModel) {
  using enum Trend::Model;
  check::Random random(1);
  for (const auto& [recorded, model] : {std::pair{kRowsInPython, exponential},
                                        {kEveryRouteInJavaScript, exponential},
                                        {kMovingTokensInPython, polynomial},
                                        {kHeapInJava, polynomial},
                                        {kOnePassInGo, polynomial},
                                        {kBitCountInJava, constant}}) {
    for (int trial = 0; trial < 5; ++trial) {
      Timings timings = recorded;
      for (Timing& timing : timings) timing.seconds *= 1 + random.unit() / 2;
      timings[random.below(timings.size() - 1)].seconds *= 20;
      EXPECT_EQ(fit_trend(timings)->model, model) << timings.back().n << " " << trial;
    }
  }
}

TEST(Trend, AHighPowerIsNoExponential) {
  Timings timings;
  for (const int n : check::swim_problem().scale.sizes) {
    timings.push_back({n, 1e-5 + 1e-7 * std::pow(n, 4)});
  }
  EXPECT_EQ(meaning_of(timings, check::swim_problem()), "grows like n^4: about 625 ms at n = 50");
}

TEST(Trend, AStoppedCaseIsALowerBound) {
  Timings timings(kEveryRouteInJavaScript.begin(), kEveryRouteInJavaScript.end() - 1);
  timings.push_back({6, 0.02, true});
  EXPECT_EQ(fit_trend(timings)->model, Trend::Model::exponential);
  EXPECT_GT(fit_trend(timings)->seconds_at(6), 0.1);
}

TEST(Trend, TwoTimingsTellNothing) {
  EXPECT_FALSE(fit_trend(std::span(kRowsInPython).first(2)));
  EXPECT_EQ(growth_text({.setback = "failed"}, check::symbol_problem().scale),
            "The time of one case, where n is the row. Each # is a doubling.\n"
            "  n = 2      it failed\n"
            "there are too few timings to tell how it grows\n");
}

TEST(Trend, ATableHasABarForEachTiming) {
  const Timings timings{{2, 0.001}, {4, 0.016}, {6, 0.256}, {8, 3, true}};
  const std::string text =
      growth_text({timings, fit_trend(timings)}, check::symbol_problem().scale);
  EXPECT_NE(text.find("  n = 2          1.0 ms  #\n"
                      "  n = 4           16 ms  #####\n"
                      "  n = 6          256 ms  #########\n"
                      "  n = 8      over 3.0 s  #############\n"
                      "exponential; the time grows 4 times with each row: more than "),
            std::string::npos)
      << text;
}

TEST(Trend, DurationsAreInTheUnitThatSuitsThem) {
  for (const auto& [seconds, text] : {std::pair{2e-7, "0.2 µs"},
                                      {0.0123, "12 ms"},
                                      {100.0, "100 s"},
                                      {540.0, "9 minutes"},
                                      {1e4, "3 hours"},
                                      {1e11, "3,169 years"}}) {
    EXPECT_EQ(duration_text(seconds), text);
  }
}

}  // namespace
}  // namespace quintet::cli::judge
