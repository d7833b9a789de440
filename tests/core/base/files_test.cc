// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/base/files.h"

#include <sys/stat.h>
#include <fstream>

#include "core/base/installation.h"
#include "core/base/output_guard.h"
#include "core/base/safe_write.h"
#include "core/base/text.h"
#include "tests/support/support.h"

namespace facesketch {
namespace {

namespace fs = std::filesystem;

TEST(WriteFile, APrivateFileIsItsOwnersAloneEvenWhereAPublicOneWas) {
  const ScratchFolder folder;
  folder.touch({"old"});
  fs::permissions(folder / "old", fs::perms::all);
  for (const char* name : {"new", "old"}) {
    write_file(folder / name, "faces", {.owner_only = true});
    EXPECT_EQ(file_bytes(folder / name), "faces");
    EXPECT_EQ(fs::status(folder / name).permissions(),
              fs::perms::owner_read | fs::perms::owner_write);
  }
  EXPECT_EQ(folder.listing().size(), 2U);
}

TEST(WriteFile, AReplacedFileStaysAsPrivateAsItWas) {
  const ScratchFolder folder;
  folder.touch({"a"});
  const fs::perms chosen = fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_read;
  fs::permissions(folder / "a", chosen);
  write_file(folder / "a", "new");
  EXPECT_EQ(file_bytes(folder / "a"), "new");
  EXPECT_EQ(fs::status(folder / "a").permissions(), chosen);
}

TEST(WriteFile, WhatTakesTheNameMeanwhileIsKeptUnlessItIsToBeReplaced) {
  const ScratchFolder folder;
  {
    PendingFile file(folder / "a", {.replace = false});
    file.write("ours");
    folder.touch({"a"});
    EXPECT_TRUE(fails_with([&] { file.commit(); }, Fault::kFile, {"exists"}));
  }
  EXPECT_EQ(file_bytes(folder / "a"), "a");
  EXPECT_EQ(folder.listing().size(), 1U);
}

TEST(WriteFile, ALinkThatLeadsNowhereCountsAsAFile) {
  const ScratchFolder folder;
  fs::create_symlink("away", folder / "link");
  EXPECT_TRUE(fails_with([&] { OutputGuard({}, false).claim(folder / "link"); }, Fault::kFile));
  EXPECT_TRUE(
      fails_with([&] { write_file(folder / "link", "x", {.replace = false}); }, Fault::kFile));
  write_file(folder / "link", "new");
  EXPECT_TRUE(fs::is_symlink(folder / "link"));
  EXPECT_EQ(file_bytes(folder / "away"), "new");
}

TEST(WriteFile, TheLongestNameCanBeWritten) {
  const ScratchFolder folder;
  write_file(folder / std::string(255, 'a'), "x");
  EXPECT_EQ(folder.listing(), std::vector{std::string(255, 'a')});
}

TEST(ReadFile, WhatWasReadOutlastsTheFileBeingOverwritten) {
  const ScratchFolder folder;
  const std::string before(40'000'000, 'a');  // NOLINT(bugprone-string-constructor): read in parts
  write_file(folder / "live", before);
  const FileBytes read = read_file(folder / "live", UINT64_MAX);
  const std::string stamp = file_stamp(folder / "live");
  std::ofstream(folder / "live") << "in place, as cp does";
  EXPECT_TRUE(read.bytes == before);
  EXPECT_TRUE(
      fails_with([&] { check_unchanged(folder / "live", stamp); }, Fault::kFile, {"changed"}));
}

TEST(WriteFile, ALinkIsWrittenThrough) {
  const ScratchFolder folder;
  folder.touch({"target"});
  fs::create_symlink("target", folder / "link");
  write_file(folder / "link", "new");
  EXPECT_EQ(file_bytes(folder / "target"), "new");
}

TEST(Files, APipeIsNeitherReplacedNorWaitedFor) {
  const ScratchFolder folder;
  ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
  EXPECT_TRUE(
      fails_with([&] { write_file(folder / "pipe", "x"); }, Fault::kFile, {"pipe", "plain file"}));
  EXPECT_TRUE(fails_with([&] { read_file(folder / "pipe", 100); }, Fault::kFile, {"pipe"}));
  EXPECT_TRUE(fs::is_fifo(folder / "pipe"));
}

TEST(WriteFile, AFailureNamesTheFileAndTheCause) {
  const ScratchFolder folder;
  EXPECT_TRUE(fails_with([&] { write_file(folder.path() / "gone/a.png", "x"); }, Fault::kFile,
                         {"gone/a.png”: No such file or directory."}));
}

TEST(DataFile, IsFoundInTheBuildTreeOrNamedAsMissing) {
  EXPECT_TRUE(fs::is_regular_file(data_file("face-mesh.onnx")));
  EXPECT_TRUE(fails_with([] { data_file("gone.onnx"); }, Fault::kFile, {"gone.onnx", "missing"}));
}

TEST(OutputGuard, AnExistingFileIsReplacedOnlyOnRequest) {
  const ScratchFolder folder;
  folder.touch({"a.png"});
  EXPECT_TRUE(fails_with([&] { OutputGuard({}, false).claim(folder / "a.png"); }, Fault::kFile,
                         {"a.png", "exists", "--force"}));
  EXPECT_NO_THROW(OutputGuard({}, true).claim(folder / "a.png"));
}

TEST(OutputGuard, AnInputIsNeverReplacedUnderAnyName) {
  const ScratchFolder folder;
  folder.touch({"in/a.png"});
  fs::create_directory_symlink("in", folder / "alias");
  fs::create_symlink("in/a.png", folder / "link.png");
  OutputGuard guard({folder / "in/a.png"}, true);
  for (const char* name :
       {"in/a.png", "in/../in/a.png", "alias/a.png", "link.png", "in/new/../a.png"}) {
    EXPECT_TRUE(
        fails_with([&] { guard.claim(folder.path() / name); }, Fault::kFile, {"is an input"}))
        << name;
  }
}

TEST(OutputGuard, AnExistingFileIsSeenThroughAFolderThatIsYetToBeMade) {
  const ScratchFolder folder;
  folder.touch({"a.png"});
  EXPECT_TRUE(fails_with([&] { OutputGuard({}, false).claim(folder.path() / "new/../a.png"); },
                         Fault::kFile, {"exists"}));
}

TEST(Text, ControlCharactersAndBrokenBytesAreSpeltOut) {
  EXPECT_EQ(printable("Zoë 李 \"a\""), "Zoë 李 \"a\"");
  EXPECT_EQ(printable("a\x1b[2J\n\xe9"), "a\\x1b[2J\\x0a\\xe9");
  EXPECT_EQ(printable(std::string("\0\xc2\x9b\xe2\x80\xae\xe2\x80\xac", 9)),
            "\\x00\\u009b\\u202e\\u202c");
}

TEST(Text, FoldingJoinsLetterCasesAndCompositions) {
  EXPECT_EQ(folded("ZOE\u0308"), folded("zoë"));
  EXPECT_NE(folded("zoe"), folded("zoë"));
  EXPECT_NE(folded("caf\xe9"), folded("caf\xe8"));
}

}  // namespace
}  // namespace facesketch
