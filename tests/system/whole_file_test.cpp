#include "app/system/whole_file.hpp"

#include "tests/system/scratch.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <thread>

namespace isomarch {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;
using WholeFiles = ScratchTest;

TEST_F(WholeFiles, AnEarlierFileStaysUntilTheCommit) {
  put("a.png", "old");
  {
    WholeFile file("a.png");
    file.write("new");
    EXPECT_EQ(contents("a.png"), "old");
  }
  EXPECT_EQ(contents("a.png"), "old");
  write_whole_file("a.png", "new");
  EXPECT_EQ(contents("a.png"), "new");
  EXPECT_THAT(files(), ElementsAre("a.png"));
}

TEST_F(WholeFiles, PermissionsAreKeptOrFollowTheUmask) {
  const mode_t before = umask(027);
  write_whole_file("a.png", "1");
  EXPECT_EQ(fs::status("a.png").permissions(), fs::perms{0640});
  fs::permissions("a.png", fs::perms{0606});
  write_whole_file("a.png", "2");
  EXPECT_EQ(fs::status("a.png").permissions(), fs::perms{0606});
  umask(before);
}

TEST_F(WholeFiles, LinksAreFollowedEvenToAMissingFile) {
  fs::create_directory("folder");
  fs::create_symlink("real.png", "folder/inner.png");
  fs::create_symlink("folder/inner.png", "outer.png");
  for (const char* text : {"created", "replaced"}) {
    write_whole_file("outer.png", text);
    EXPECT_EQ(contents("folder/real.png"), text);
    EXPECT_TRUE(fs::is_symlink("outer.png") && fs::is_symlink("folder/inner.png"));
  }
}

TEST_F(WholeFiles, APipeIsWrittenAndNotReplaced) {
  ASSERT_EQ(mkfifo("pipe", 0600), 0);
  check_writable("pipe");
  std::jthread reader([] { EXPECT_EQ(contents("pipe"), "bytes"); });
  write_whole_file("pipe", "bytes");
  EXPECT_TRUE(fs::is_fifo("pipe"));
}

TEST_F(WholeFiles, AnOpenDescriptorIsAppendedTo) {
  put("log", "before ");
  Descriptor log;
  log.reset(open("log", O_WRONLY | O_APPEND));
  write_whole_file("/dev/fd/" + std::to_string(log.get()), "after");
  EXPECT_EQ(contents("log"), "before after");
}

TEST_F(WholeFiles, TheLongestNameWorks) {
  const std::string name(NAME_MAX, 'n');
  write_whole_file(name, "bytes");
  EXPECT_EQ(contents(name), "bytes");
}

TEST_F(WholeFiles, WhatCannotBeWrittenIsKnownBeforehand) {
  fs::create_directory("folder.png");
  fs::create_symlink("loop.png", "loop.png");
  for (const auto& [name, cause] : std::map<std::string, std::string>{{"folder.png", "Is a directory"},
                                                                      {"missing/a.png", "there is no folder missing"},
                                                                      {"loop.png", "symbolic links"},
                                                                      {std::string(NAME_MAX + 1, 'n'), "too long"}}) {
    EXPECT_THAT(std::bind(check_writable, name, WholeFile::Naming::Replace),
                ThrowsMessage<std::runtime_error>(HasSubstr(cause)));
  }
  check_writable("fine.png");
  EXPECT_THAT(files(), ElementsAre("folder.png", "loop.png"));
}

TEST_F(WholeFiles, AnotherUsersFileInAStickyFolderIsKnownBeforehand) {
  if (geteuid() != 0) GTEST_SKIP() << "only root can be two users";
  put("theirs.png", "old");
  fs::permissions("theirs.png", fs::perms{0666});
  fs::permissions(".", fs::perms{01777});
  constexpr uid_t nobody = 65534;
  ASSERT_EQ(seteuid(nobody), 0);
  EXPECT_THAT([] { check_writable("theirs.png"); }, ThrowsMessage<std::runtime_error>(HasSubstr("sticky folder")));
  put("mine.png", "old");
  EXPECT_NO_THROW(check_writable("mine.png"));
  ASSERT_EQ(seteuid(0), 0);
}

TEST_F(WholeFiles, AFileThatCannotTakeItsNameIsKeptUnderAnother) {
  {
    WholeFile file("a.png");
    file.write("new");
    fs::create_directory("a.png");
    EXPECT_THAT([&] { file.commit(); }, ThrowsMessage<std::runtime_error>(HasSubstr("kept as a-2.png")));
  }
  EXPECT_EQ(contents("a-2.png"), "new");
  EXPECT_THAT(files(), ElementsAre("a-2.png", "a.png"));
}

TEST_F(WholeFiles, RacingWritersEachGetANewName) {
  constexpr int writers = 8;
  fs::create_symlink("nowhere", "shot.png");
  std::vector<fs::path> names(writers);
  {
    std::vector<std::jthread> threads(writers);
    for (int i = 0; i < writers; ++i) {
      threads[i] = std::jthread([&names, i] { names[i] = write_new_file("shot.png", std::to_string(i)); });
    }
  }
  for (int i = 0; i < writers; ++i) EXPECT_EQ(contents(names[i]), std::to_string(i));
  EXPECT_THAT(files(), testing::AllOf(testing::SizeIs(writers + 1), testing::Contains("shot-9.png")));
}

}  // namespace
}  // namespace isomarch
