// SPDX-License-Identifier: GPL-3.0-or-later
// Full disks, kills, permissions and limits.
#include <csignal>

#include "core/base/safe_write.h"
#include "tests/cli/command_fixture.h"
#include "tests/support/picture_bytes.h"

namespace facesketch {
namespace {

namespace fs = std::filesystem;

class Mishap : public CommandTest {
 protected:
  Mishap() {
    add_pairs("pairs");
    folder_.touch({kModel, kPicture});
  }

  void TearDown() override {
    EXPECT_EQ(file_bytes(folder_ / kModel), kModel);
    EXPECT_EQ(file_bytes(folder_ / kPicture), kPicture);
  }

  // Earlier files, which the commands below would replace.
  static constexpr const char* kModel = "out/style.fsm";
  static constexpr const char* kPicture = "out/astronaut.png";
  const Words train_ = {"train", "pairs", "-o", kModel, "--force", "--method", "liu2005"};
  const Words batch_ = {"sketch", "pairs/photos", "-o", "out", "--force"};
};

TEST_F(Mishap, AFullDiskLeavesTheEarlierFilesAndNothingElse) {
  EXPECT_TRUE(ends(1, train_, {"Cannot write", kModel, "too large"}, with_full_disk()));
  EXPECT_TRUE(ends(1, batch_, {"Cannot write", kPicture, "0 done, 2 failed"}, with_full_disk()));
  EXPECT_EQ(folder_.listing("out").size(), 2U);
}

TEST_F(Mishap, AKillWhileTrainingWritesLeavesNothingThatOthersCanRead) {
  EXPECT_TRUE(ends(-SIGXFSZ, train_, {}, killed_while_writing()));
  const std::string partial = folder_.listing("out").front();
  ASSERT_TRUE(partial.starts_with(".facesketch-"));
  EXPECT_EQ(fs::status(folder_ / "out" / partial).permissions() & fs::perms::others_all,
            fs::perms::none);
}

TEST_F(Mishap, AKillWhileABatchWritesLeavesNoPartialPicture) {
  EXPECT_TRUE(ends(-SIGXFSZ, batch_, {}, killed_while_writing()));
  EXPECT_FALSE(fs::exists(folder_ / "out/grace_hopper.png"));
}

TEST_F(Mishap, AReadOnlyFolderIsNamed) {
  fs::permissions(folder_ / "out", fs::perms::owner_read | fs::perms::owner_exec);
  EXPECT_TRUE(ends(1, train_, {"“out”: Permission denied"}, without_privilege()));
  EXPECT_TRUE(ends(1, batch_, {"“out”: Permission denied"}, without_privilege()));
  fs::permissions(folder_ / "out", fs::perms::owner_all);
}

TEST_F(Mishap, AnUnreadableFileOrFolderIsNamed) {
  fs::permissions(folder_ / "pairs/sketches", fs::perms::none);
  fs::permissions(folder_ / "pairs/photos/astronaut.png", fs::perms::none);
  EXPECT_TRUE(ends(1, {"sketch", "pairs", "-o", "new"},
                   {"sketches”: Permission denied", "astronaut.png”: Permission denied", "1 done"},
                   without_privilege()));
  fs::permissions(folder_ / "pairs/sketches", fs::perms::owner_all);
}

TEST_F(Mishap, WhatIsPastALimitIsRefusedWithLittleMemoryAndTime) {
  const Words capped = with_little_memory_and_time();
  write_file(folder_ / "huge/a.png", png_claiming(100000));
  write_file(folder_ / "huge/b.jpg", jpeg_claiming(65000));
  folder_.touch({"huge/c.tif", "huge.fsm"});
  fs::resize_file(folder_ / "huge/c.tif", std::uintmax_t{3} << 30);
  EXPECT_TRUE(ends(1, {"sketch", "huge", "-o", "new"},
                   {"a.png” is too large", "b.jpg” is too large", "c.tif” is too large"}, capped));

  fs::resize_file(folder_ / "huge.fsm", std::uintmax_t{5} << 30);
  EXPECT_TRUE(ends(1, {"info", "huge.fsm"}, {"huge.fsm” is too large", "limit"}, capped));

  for (int i = 0; i < 2001; ++i) {
    folder_.touch(
        {"many/" + std::to_string(i) + ".jpg", "many/" + std::to_string(i) + "-sketch.jpg"});
  }
  EXPECT_TRUE(ends(1, {"train", "many", "-o", "new.fsm"}, {"too many pairs", "2000"}, capped));
}

TEST_F(Mishap, APictureTooLargeForTheMemoryIsNamed) {
  write_file(folder_ / "a.png", png_claiming(15000));
  write_file(folder_ / "b.jpg", jpeg_claiming(15000));
  EXPECT_TRUE(ends(1, {"sketch", "a.png", "b.jpg", "-o", "new"},
                   {"memory to read “a.png”", "memory to read “b.jpg”"},
                   with_little_memory_and_time()));
}

TEST_F(Mishap, IndexingAndTrainingOutliveAPictureTooLargeForTheMemory) {
  write_file(folder_ / "pairs/photos/huge.png", png_claiming(15000));
  add_portrait("pairs/sketches/huge.png");
  const Words capped = {"env", "OPENBLAS_NUM_THREADS=1", "prlimit", "--data=500000000"};
  EXPECT_TRUE(ends(1, {"index", "pairs/photos", "-o", "a.fsi"}, {"memory", "huge.png", "Faces: 2"},
                   capped));
  EXPECT_TRUE(ends(1, {"train", "pairs", "-o", "a.fsm", "--method", "liu2005"},
                   {"memory", "huge.png", "Pairs used: 2"}, capped));
}

}  // namespace
}  // namespace facesketch
