#include "common/core/staged_file.hpp"

#include <fstream>

#include "quintet/error.hpp"
#include "support/files.hpp"

namespace quintet {
namespace {

TEST(StagedFile, AppearsOnlyOnCommit) {
  const test::ScratchFolder folder;
  {
    StagedFile file(folder / "out.txt", Overwrite::no);
    file.append("one ");
    file.append("two");
    EXPECT_FALSE(std::filesystem::exists(folder / "out.txt"));
    file.commit();
  }
  EXPECT_EQ(test::read_file(folder / "out.txt"), "one two");
  EXPECT_EQ(folder.entries(), 1);
}

TEST(StagedFile, LeavesTheOldFileWithoutACommit) {
  const test::ScratchFolder folder;
  const std::string path = folder.write("out.txt", "old");
  StagedFile(path, Overwrite::yes).append("new");
  EXPECT_EQ(test::read_file(path), "old");
  EXPECT_EQ(folder.entries(), 1);
}

TEST(StagedFile, ReplacesNothingUnasked) {
  const test::ScratchFolder folder;
  StagedFile file(folder / "out.txt", Overwrite::no);
  file.append("new");
  const std::string path = folder.write("out.txt", "old");
  EXPECT_THROW(file.commit(), InputError);
  EXPECT_THROW(StagedFile(path, Overwrite::no), InputError);
  EXPECT_THROW(StagedFile(folder.path(), Overwrite::yes), InputError);
  EXPECT_EQ(test::read_file(path), "old");
}

TEST(StagedFile, KeepsTheOldFilesPermissions) {
  const test::ScratchFolder folder;
  const std::string path = folder.write("out.txt", "old");
  std::filesystem::permissions(path, std::filesystem::perms::owner_all);
  StagedFile file(path, Overwrite::yes);
  file.append("new");
  file.commit();
  EXPECT_EQ(std::filesystem::status(path).permissions(), std::filesystem::perms::owner_all);
}

TEST(StagedFile, MovesCompanionsAlong) {
  const test::ScratchFolder folder;
  StagedFile file(folder / "dem.asc", Overwrite::no);
  std::ofstream(file.path()) << "cells";
  std::ofstream(file.path().replace_extension(".prj")) << "projection";
  file.commit();
  EXPECT_EQ(test::read_file(folder / "dem.prj"), "projection");
}

TEST(StagedFile, ACompanionReplacesNoDanglingLinkUnasked) {
  const test::ScratchFolder folder;
  std::filesystem::create_symlink("elsewhere.prj", folder / "dem.prj");
  StagedFile file(folder / "dem.asc", Overwrite::no);
  std::ofstream(file.path()) << "cells";
  std::ofstream(file.path().replace_extension(".prj")) << "projection";
  EXPECT_THROW(file.commit(), InputError);
  EXPECT_TRUE(std::filesystem::is_symlink(folder / "dem.prj"));
}

TEST(StagedFile, WritesThroughALink) {
  const test::ScratchFolder folder;
  const std::string real = folder.write("real.txt", "old");
  std::filesystem::create_symlink(real, folder / "link.txt");
  StagedFile file(folder / "link.txt", Overwrite::yes);
  file.append("new");
  file.commit();
  EXPECT_EQ(test::read_file(real), "new");
}

TEST(StagedFile, FollowsLinksToAFileThatIsNotThereYet) {
  const test::ScratchFolder folder;
  std::filesystem::create_directory(folder / "results");
  std::filesystem::create_symlink("results/latest.txt", folder / "link.txt");
  std::filesystem::create_symlink("real.txt", folder / "results/latest.txt");
  StagedFile file(folder / "link.txt", Overwrite::no);
  file.append("new");
  file.commit();
  EXPECT_EQ(test::read_file(folder / "results/real.txt"), "new");
  EXPECT_TRUE(std::filesystem::is_symlink(folder / "link.txt"));

  std::filesystem::create_symlink("loop", folder / "loop");
  EXPECT_THROW(StagedFile(folder / "loop", Overwrite::yes), IoError);
}

TEST(StagedFile, DoesNotAppearWhenOnlyPrepared) {
  const test::ScratchFolder folder;
  StagedFile file(folder / "out.txt", Overwrite::no);
  file.append("new");
  file.prepare();
  EXPECT_FALSE(std::filesystem::exists(folder / "out.txt"));
  file.commit();
  EXPECT_EQ(test::read_file(folder / "out.txt"), "new");
}

TEST(StagedFile, NamesAMissingFolder) {
  const test::ScratchFolder folder;
  EXPECT_THROW(StagedFile(folder / "absent/out.txt", Overwrite::no), IoError);
}

}  // namespace
}  // namespace quintet
