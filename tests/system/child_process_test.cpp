#include "app/system/child_process.hpp"

#include "app/system/whole_file.hpp"
#include "tests/system/scratch.hpp"

namespace isomarch {
namespace {

using ChildProcesses = ScratchTest;
using enum ChildProcess::Pipe;

TEST_F(ChildProcesses, ReadAFileWhoseNameTheyNeverSee) {
  const std::string text(100'000, 'x');  // More than a pipe holds.
  put("--help", text);
  ChildProcess cat("cat " + ChildProcess::file_argument(), Descriptor::for_reading("--help"), FromOutput);
  EXPECT_EQ(cat.pipe().read_all(), text);
  EXPECT_EQ(cat.wait(), std::nullopt);
}

TEST_F(ChildProcesses, WriteAFileFromThePipe) {
  WholeFile file("a");
  ChildProcess copy("dd status=none of=" + ChildProcess::file_argument(), file.descriptor(), ToInput);
  EXPECT_TRUE(copy.pipe().write("text"));
  EXPECT_EQ(copy.wait(), std::nullopt);
  file.commit();
  EXPECT_EQ(contents("a"), "text");
}

TEST_F(ChildProcesses, MeetNoShellAndReportFailures) {
  const Descriptor file = Descriptor::for_reading(".");
  EXPECT_EQ(ChildProcess("echo $HOME; *", file, FromOutput).pipe().read_all(), "$HOME; *\n");
  EXPECT_EQ(ChildProcess("false", file, FromOutput).wait(), "exit status 1");
  EXPECT_THROW(ChildProcess("./missing", file, FromOutput), std::system_error);
}

}  // namespace
}  // namespace isomarch
