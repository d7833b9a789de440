// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/base/labels.h"
#include "core/face/faces.h"
#include "core/image/picture_file.h"
#include "tests/cli/command_fixture.h"

namespace facesketch {
namespace {

using ReviseCommand = CommandTest;

TEST_F(ReviseCommand, WithNoOptionGivesThePixelsBackAndOtherwiseLabelsThem) {
  add_portrait("a.png");
  ASSERT_TRUE(ends(0, {"revise", "a.png", "-o", "same.png"}));
  EXPECT_EQ(mean_difference(read_picture(folder_ / "same.png"), read_picture(folder_ / "a.png")),
            0);
  EXPECT_FALSE(load_picture(folder_ / "same.png").is_labelled(kAlteredLabel));

  ASSERT_TRUE(ends(
      0,
      {"revise", "a.png", "-o", "out", "--format", "jpeg", "--set", "weight=2", "--age-to", "70"},
      {"taken to be 30"}));
  EXPECT_TRUE(load_picture(folder_ / "out/a.jpg").is_labelled(kAlteredLabel));
  // A second pass does not wash the label out.
  ASSERT_TRUE(ends(0, {"revise", "out/a.jpg", "-o", "again.png"}));
  EXPECT_TRUE(load_picture(folder_ / "again.png").is_labelled(kAlteredLabel));
  EXPECT_TRUE(ends(1, {"revise", "a.png", "-o", "a.bmp", "--glasses", "dark"}, {"labelled"}));
  EXPECT_FALSE(std::filesystem::exists(folder_ / "a.bmp"));
}

TEST_F(ReviseCommand, AWrongRequestIsExplainedAndWritesNothing) {
  add_portrait("a.png");
  const std::vector<std::pair<Words, std::string>> cases = {
      {{"--set", "nose=1"}, "nose-width"},    {{"--set", "nose-width"}, "NAME=VALUE"},
      {{"--set", "nose-width=4"}, "-3 to 3"}, {{"--set", "nose-width=1,5"}, "decimal point"},
      {{"--move", "mouth=1"}, "two numbers"}, {{"--age-to", "90"}, "3 to 85"},
      {{"--start"}, "takes no picture"},      {{"--morph"}, "from 2"},
      {{"--format", "gif"}, "--caricature"}};
  for (const auto& [words, cause] : cases)
    EXPECT_TRUE(ends(2, Words{"revise", "a.png", "-o", "out"} + words, {cause}));
  EXPECT_TRUE(ends(2, {"revise", "-o", "out"}, {"No input"}));
  EXPECT_TRUE(ends(1, {"revise", "a.png", "-o", "a.png", "--force"}));
  EXPECT_EQ(folder_.listing(), Words{"a.png"});
}

TEST_F(ReviseCommand, StartsFromNothingAndAveragesWitnesses) {
  ASSERT_TRUE(ends(0, {"revise", "--start", "--age-to", "60", "--sex", "female", "-o", "out"}));
  EXPECT_EQ(find_faces(read_picture(folder_ / "out/start.png")).size(), 1);
  EXPECT_TRUE(ends(1, {"revise", "--start", "-o", "out"}, {"start.png"}));

  add_portrait("a.png");
  ASSERT_TRUE(ends(0, {"revise", "a.png", "out/start.png", "--morph", "-o", "mean.png"}));
  const Picture mean = load_picture(folder_ / "mean.png");
  EXPECT_GT(mean_difference(mean.pixels, read_picture(folder_ / "a.png")), 3);
  EXPECT_TRUE(mean.is_labelled(kAlteredLabel));
  EXPECT_TRUE(ends(1, {"revise", "a.png", "mean.png", "--morph", "-o", "mean.png", "--force"}));
}

TEST_F(ReviseCommand, ACaricatureLoopsForEverAndIsLabelled) {
  add_portrait("a.png");
  ASSERT_TRUE(ends(0, {"revise", "a.png", "--caricature", "0.5", "-o", "loop.gif"}));
  EXPECT_TRUE(mentions(file_bytes(folder_ / "loop.gif"),
                       {"GIF89a", std::string("NETSCAPE2.0\3\1\0\0", 15), kAlteredLabel}));
  EXPECT_EQ(read_picture(folder_ / "loop.gif").size(), cv::Size(256, 300));
}

}  // namespace
}  // namespace facesketch
