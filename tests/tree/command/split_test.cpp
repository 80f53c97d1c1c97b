#include <fmt/format.h>

#include <string>

#include "support/harness.hpp"

namespace quintet::test {
namespace {

constexpr const char* kSplitExample = "[4,2,6,1,3,5,7]";
constexpr const char* kSplitAnswer = "[[2,1],[4,3,6,null,null,5,7]]";

/// One path that turns at every node, so that a split at 0 changes every link but the last.
std::string split_zigzag(int pairs) {
  std::string text = fmt::format("[{},null,{}", -pairs, pairs);
  for (int key = pairs - 1; key > 0; --key) text += fmt::format(",{},null,null,{}", -key, key);
  return text + "]";
}

TEST(SplitCommand, PrintsTheLowSideFirst) {
  EXPECT_EQ(answer({"split", kSplitExample, "2"}), kSplitAnswer);
  EXPECT_EQ(answer({"split", "[0,-5,5]", "-1"}), "[[-5],[0,null,5]]");
  EXPECT_EQ(answer({"split", "[]", "0"}), "[[],[]]");
  EXPECT_EQ(answer({"split", "[null]", "0"}), "[[],[]]");
  EXPECT_EQ(answer({"split", "[9223372036854775807,-9223372036854775808]", "-9223372036854775808"}),
            "[[-9223372036854775808],[9223372036854775807]]");
}

TEST(SplitCommand, ReadsInputAsItIsPasted) {
  for (const char* pasted : {
           "Input: root = [4,2,6,1,3,5,7], V = 2",
           "target = 2, root = [4, 2, 6, 1, 3, 5, 7, null, null]",
           "[4,2,6,\r\n 1,3,5,7,None,NULL,]\r\n2\r\n",
           "\xEF\xBB\xBF{4,\u00a02,6,1,3,5,7} 2",
           "root = “[4,2,6,1,3,5,7]”, V = “2”",
       }) {
    EXPECT_EQ(answer({"split", pasted}), kSplitAnswer) << pasted;
    EXPECT_EQ(answer({"split", "-"}, pasted), kSplitAnswer) << pasted;
  }
  EXPECT_EQ(answer({"split", "[−1]", "−1"}), "[[-1],[]]");
}

TEST(SplitCommand, NamesWhatIsWrongAndWhere) {
  const auto refused = [](const char* tree, const char* target = "4") {
    return refusal({"split", tree, target});
  };
  EXPECT_THAT(refused("[5,1,7,null,null,3,8]"), HasSubstr("key 3 at index 5 is out of search"));
  EXPECT_THAT(refused("[5,5]"), HasSubstr("index 1 is repeated"));
  EXPECT_THAT(refused("[5,null,null,3]"), HasSubstr("index 3 has no parent"));
  EXPECT_THAT(refused("[5,x]"), HasSubstr("column 4"));
  EXPECT_THAT(refused("[9223372036854775808]"), HasSubstr("64 bits"));
  EXPECT_THAT(refused("[[5],[1]]"), HasSubstr("one flat list"));
  EXPECT_THAT(refused("[5]", "2.5"), HasSubstr("V must be a whole number"));
}

TEST(SplitCommand, ListsTheChangedLinksInJson) {
  const nlohmann::json result = json_result({"split", kSplitExample, "2"});
  EXPECT_EQ(result["input"].dump(), R"({"target":2,"tree":[4,2,6,1,3,5,7]})");
  EXPECT_EQ(result["answer"].dump(), kSplitAnswer);
  EXPECT_EQ(result["relinked"].dump(), R"([{"new":3,"old":2,"parent":4,"side":"left"},)"
                                       R"({"new":null,"old":3,"parent":2,"side":"right"}])");
  EXPECT_EQ(verify(result).exit, 0);
}

TEST(SplitCommand, VerifyFindsEachKindOfDamageToAResult) {
  const nlohmann::json result = json_result({"split", kSplitExample, "2"});
  const std::pair<const char*, const char*> changes[] = {
      {"/input/target", "3"},      {"/input/tree/3", "0"},
      {"/input/tree", "[1,2]"},    {"/answer/0", "[1,null,2]"},
      {"/answer/0/0", "2.5"},      {"/answer/2", "[]"},
      {"/answer", "null"},         {"/relinked", "[]"},
      {"/relinked", "null"},       {"/relinked/0/side", R"("up")"},
      {"/relinked/0/new", "null"}, {"/relinked/1", R"({"parent":2,"side":"right","old":3})"}};
  for (const auto& [where, value] : changes) {
    nlohmann::json altered = result;
    altered[nlohmann::json::json_pointer(where)] = nlohmann::json::parse(value);
    EXPECT_EQ(verify(altered).exit, 1) << altered;
  }
}

TEST(SplitCommand, TakesALongChainThroughEveryOutput) {
  const int pairs = kSanitized ? 50'000 : 500'000;
  const ScratchFolder folder;
  const std::string tree = folder.write("chain.txt", split_zigzag(pairs));
  const std::string picture = folder / "chain.svg";
  const std::string result =
      answer({"split", tree, "0", "--json", "--explain", "--picture", picture});
  EXPECT_THAT(result.substr(0, 400), HasSubstr(fmt::format("[[{},null,{},", -pairs, 1 - pairs)));
  EXPECT_LT(result.size() - result.find("explanation"), 6000U);
  EXPECT_LT(std::filesystem::file_size(picture), 20'000U);
  EXPECT_THAT(answer({"verify", "-"}, result), HasSubstr("keeps that parent"));
}

}  // namespace
}  // namespace quintet::test
