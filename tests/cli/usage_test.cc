// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/base/installation.h"
#include "core/base/safe_write.h"
#include "tests/cli/command_fixture.h"

namespace facesketch {
namespace {

namespace fs = std::filesystem;
using Usage = CommandTest;

TEST_F(Usage, HelpAndVersionGoToStandardOutput) {
  EXPECT_TRUE(mentions(facesketch({"--help"}).out, {"sketch", "photo", "train", "info"}));
  EXPECT_EQ(facesketch({"--version"}).out, "facesketch " FACESKETCH_VERSION "\n");
  const Finished help = facesketch({"photo", "--help"});
  EXPECT_EQ(help.status, 0);
  EXPECT_TRUE(mentions(help.out, {"-o, --output OUT", "--detail X", "--colour", "--threads N"}));
  EXPECT_FALSE(mentions(help.out, {"--darkness"}));
  EXPECT_FALSE(mentions(help.out, {"svg"}));
  EXPECT_TRUE(mentions(facesketch({"sketch", "--help"}).out, {"svg"}));
}

TEST_F(Usage, WrongUsageEndsWithTwoAndWritesNothing) {
  add_portrait("a.png");
  add_portrait("b.png");
  EXPECT_TRUE(ends(2, {}, {"Usage"}));
  EXPECT_TRUE(ends(2, {"draw"}, {"draw", "--help"}));
  EXPECT_TRUE(ends(2, {"sketch", "-o", "out"}, {"No input"}));
  EXPECT_TRUE(ends(2, {"sketch", "a.png"}, {"-o"}));
  EXPECT_TRUE(ends(2, {"sketch", "a.png", "-o", "out", "--fast"}, {"--fast"}));
  EXPECT_TRUE(
      ends(2, {"sketch", "a.png", "-o", "out", "--detail", "9"}, {"detail", "9", "0 to 3"}));
  EXPECT_TRUE(
      ends(2, {"sketch", "a.png", "b.png", "-o", "out", "--overlap", "31"}, {"overlap", "31"}));
  EXPECT_TRUE(ends(2, {"sketch", "a.png", "b.png", "-o", "out.png"}, {"out.png", "folder"}));
  EXPECT_TRUE(ends(2, {"train", ".", "-o", "m.fsm", "--method", "gan"}, {"gan", "liu2005"}));
  EXPECT_EQ(folder_.listing(), (Words{"a.png", "b.png"}));
}

TEST_F(Usage, AnOptionOfTheOtherDirectionIsNoted) {
  add_portrait("a.png");
  EXPECT_TRUE(ends(0, {"photo", "a.png", "-o", "out", "--strokes", "0"}, {"strokes", "no effect"}));
}

TEST_F(Usage, AFolderWithoutPicturesIsNamed) {
  folder_.touch({"in/notes.txt"});
  EXPECT_TRUE(ends(1, {"sketch", "in", "-o", "out"}, {"no picture", "“in”"}));
  EXPECT_TRUE(ends(1, {"train", "in", "-o", "m.fsm"}, {"No pairs", "sketches"}));
}

TEST_F(Usage, TrainingListsWhatItLeavesOutAndGivesAPrivateModelThatDraws) {
  add_pairs("pairs");
  add_portrait("pairs/photos/undrawn.jpg");
  ASSERT_TRUE(ends(0, {"train", "pairs", "-o", "styles/mine.fsm", "--method", "liu2005"},
                   {"undrawn.jpg", "Pairs used: 2"}));
  EXPECT_EQ(fs::status(folder_ / "styles/mine.fsm").permissions(),
            fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_TRUE(mentions(facesketch({"info", "styles/mine.fsm"}).out,
                       {"liu2005", "holds pictures", "200x250", " 0.05\n"}));
  EXPECT_TRUE(
      ends(0, {"sketch", "pairs/photos/undrawn.jpg", "-o", "out", "--model", "styles/mine.fsm"}));

  const std::string model = file_bytes(folder_ / "styles/mine.fsm");
  folder_.touch({"pairs/sketches/undrawn.jpg"});
  EXPECT_TRUE(ends(1,
                   {"train", "pairs", "-o", "again.fsm", "--method", "liu2005", "--threads", "1"},
                   {"undrawn.jpg” is damaged"}));
  EXPECT_TRUE(file_bytes(folder_ / "again.fsm") == model);
  EXPECT_TRUE(ends(1, {"train", "pairs", "-o", "again.fsm"}, {"again.fsm", "--force"}));
  EXPECT_TRUE(
      ends(1, {"train", "pairs", "-o", "pairs/photos/undrawn.jpg", "--force"}, {"is an input"}));
}

TEST_F(Usage, AModelThatCannotBeUsedIsNamedWithTheCause) {
  add_portrait("a.png");
  std::string model = file_bytes(data_file("starter.fsm"));
  write_file(folder_ / "cut.fsm", model.substr(0, 5000));
  model[model.size() / 2] ^= 1;
  write_file(folder_ / "changed.fsm", model);
  model[24] = 99;
  write_file(folder_ / "future.fsm", model);
  for (const auto& [name, cause] : {std::pair{"gone.fsm", "No such file"},
                                    {"cut.fsm", "cut short"},
                                    {"changed.fsm", "checksum"},
                                    {"future.fsm", "newer"},
                                    {"a.png", "not the kind"}}) {
    EXPECT_TRUE(ends(1, {"sketch", "a.png", "-o", "out", "--model", name}, {name, cause}));
    EXPECT_TRUE(ends(1, {"info", name}, {name, cause}));
  }
  EXPECT_FALSE(fs::exists(folder_ / "out"));
}

TEST_F(Usage, AMovedInstallationFindsItsOwnData) {
  add_portrait("a.png");
  const fs::path data = data_file("starter.fsm").parent_path();
  for (const auto& [program, place] :
       {std::pair{"prefix/bin/facesketch", "prefix/share/facesketch"},
        {"plug-in/facesketch", "plug-in/data"}}) {
    fs::copy_file(FACESKETCH_COMMAND, folder_ / program);
    const Words command = {folder_ / program, "sketch", "a.png", "-o", "out", "--force"};
    EXPECT_TRUE(mentions(run_program(command, folder_.path()).err, {"starter.fsm", "missing"}));
    fs::create_directory_symlink(data, folder_ / place);
    EXPECT_EQ(run_program(command, folder_.path()).status, 0);
  }
}

}  // namespace
}  // namespace facesketch
