#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include <csignal>
#include <thread>

#include "engine_support.hpp"

namespace quintet::puzzle::engine_test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Cache : public testing::Test {
 protected:
  /// Solves enough boards to need the one table of 3x3, and returns the warnings.
  static std::vector<std::string> solve_with(const std::filesystem::path& folder) {
    std::vector<std::string> warnings;
    const Instance hardest{{3, 3, {8, 6, 7, 2, 5, 4, 3, 0, 1}}, make_goal(3, 3)};
    Solver solver({.cache_folder = folder});
    const Control control{
        .on_warning = [&](std::string_view text) { warnings.emplace_back(text); }};
    for (const Solution& solution : solve_all(solver, std::vector(200, hardest), control)) {
      EXPECT_TRUE(is_shortest(hardest, solution, 31));
    }
    return warnings;
  }

  std::vector<TableFile> build(const Board& goal, const Control& control = {}) {
    return build_tables(goal, {.cache_folder = cache_.path()}, control);
  }

  test::ScratchFolder cache_;
};

TEST_F(Cache, ListsBuildsAndClears) {
  EXPECT_THAT(list_tables(cache_ / "absent"), IsEmpty());
  EXPECT_THAT(build(make_goal(1, 9)), IsEmpty());
  EXPECT_THROW(build(make_goal(6, 6)), InputError);
  const std::vector<TableFile> built = build(make_goal(4, 2));
  ASSERT_EQ(built.size(), 1);
  EXPECT_THAT(built[0], testing::FieldsAre(built[0].path, 2, 4, 7, file_size(built[0].path), true));

  cache_.write("notes.txt", "the user's own");
  std::filesystem::create_directory(cache_ / ".quintet-partial-killed");
  cache_.write(".quintet-partial-killed/" + built[0].path.filename().string(), "cut");
  EXPECT_EQ(list_tables(cache_.path()).size(), 1);
  EXPECT_EQ(clear_tables(cache_.path()).size(), 1);
  EXPECT_EQ(cache_.entries(), 1);
  EXPECT_EQ(test::read_file(cache_ / "notes.txt"), "the user's own");
}

TEST_F(Cache, GoalsThatDifferByRelabellingOrSymmetryShareTables) {
  const std::size_t tables = build(make_goal(2, 5)).size();
  const Control expect_no_building{.on_progress = [](const Progress&) { ADD_FAILURE(); }};
  build(make_goal(5, 2, Goal::first), expect_no_building);
  build({2, 5, {3, 1, 4, 5, 0, 9, 2, 6, 8, 7}}, expect_no_building);
  EXPECT_EQ(cache_.entries(), tables);
}

TEST_F(Cache, RebuildsATableThatIsCutStaleOrDamaged) {
  const std::filesystem::path path = build(make_goal(3, 3)).at(0).path;
  const std::string sound = test::read_file(path);
  EXPECT_THAT(solve_with(cache_.path()), IsEmpty());

  const test::ScratchFolder elsewhere;
  const auto other = build_tables(make_goal(3, 3, Goal::snail), {.cache_folder = elsewhere.path()});
  std::vector<std::string> faults = {"", sound.substr(0, 20), sound.substr(0, sound.size() - 1),
                                     sound + "more", test::read_file(other.at(0).path)};
  // The magic, version, shape, tiles, region, length and checksum, then the table itself.
  for (const std::size_t byte : {0UL, 12UL, 16UL, 24UL, 28UL, 32UL, 40UL, 48UL, sound.size() - 2}) {
    faults.emplace_back(sound)[byte] ^= 1;
  }
  for (const std::string& fault : faults) {
    cache_.write(path.filename().string(), fault);
    EXPECT_THAT(solve_with(cache_.path()), ElementsAre(HasSubstr("rebuilding")));
    EXPECT_TRUE(test::read_file(path) == sound);
  }
  cache_.write(path.filename().string(), sound.substr(0, 1000));
  EXPECT_FALSE(list_tables(cache_.path()).at(0).usable);
}

TEST_F(Cache, WorksFromMemoryWhereItCannotWrite) {
  const std::string blocked = cache_.write("file", "") + "/cache";
  EXPECT_THAT(solve_with(blocked), ElementsAre(HasSubstr("working from memory")));
  EXPECT_THROW(build_tables(make_goal(3, 3), {.cache_folder = blocked}), IoError);
}

TEST_F(Cache, WorksFromMemoryWhenAWriteFailsHalfway) {
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit tight{10'000, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &tight);
  const std::vector<std::string> warnings = solve_with(cache_.path());
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("working from memory")));
  EXPECT_EQ(cache_.entries(), 0);
}

TEST_F(Cache, DoesNotWaitOnAPipeUnderATablesName) {
  const std::filesystem::path path = build(make_goal(3, 3)).at(0).path;
  std::filesystem::remove(path);
  ASSERT_EQ(mkfifo(path.c_str(), 0600), 0);
  EXPECT_THAT(solve_with(cache_.path()), testing::Contains(HasSubstr("working from memory")));
}

TEST_F(Cache, LetsTwoBuildersWorkAtOnce) {
  const Control expect_no_warning{
      .on_warning = [](std::string_view text) { ADD_FAILURE() << text; }};
  std::thread rival([&] { build(make_goal(3, 4), expect_no_warning); });
  const std::size_t tables = build(make_goal(3, 4), expect_no_warning).size();
  rival.join();
  EXPECT_EQ(cache_.entries(), tables);
  build(make_goal(3, 4), expect_no_warning);
}

TEST_F(Cache, BuildsSmallerTablesWhereMemoryIsShort) {
  std::string warning;
  const auto tables =
      build_tables(make_goal(4, 4), {.cache_folder = cache_.path(), .memory_limit = 50'000'000},
                   {.on_warning = [&](std::string_view text) { warning = text; }});
  EXPECT_THAT(warning, HasSubstr("leaving out larger tables"));
  ASSERT_FALSE(tables.empty());
  for (const TableFile& table : tables) EXPECT_LT(table.tiles, 8);
}

}  // namespace
}  // namespace quintet::puzzle::engine_test
