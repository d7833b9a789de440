// SPDX-License-Identifier: GPL-3.0-or-later
#include <opencv2/imgproc.hpp>

#include "core/convert/convert.h"
#include "core/image/picture_file.h"
#include "core/model/model_file.h"
#include "tests/support/support.h"

namespace facesketch {
namespace {

Conversion printed(const cv::Mat3b& photo, const std::string& words,
                   Finish finish = Finish::kFinished) {
  ConvertOptions options;
  parse_options(option_table(options), words);
  StageCache cache;
  return convert({photo}, starter(), options, {}, cache, finish);
}

cv::Mat3b small_portrait() { return resized(read_picture(hopper_file()), {256, 300}); }

cv::Mat3b in_colour(const cv::Mat1b& grey) {
  cv::Mat3b colour;
  cv::cvtColor(grey, colour, cv::COLOR_GRAY2RGB);
  return colour;
}

TEST(Page, HeadsOfAnySizeComeOutAtOneSizeAndPlace) {
  const std::string words = "--print-size A4 --dpi 50 --framing head";
  const Conversion first = printed(small_portrait(), words);
  const Conversion second = printed(read_picture(astronaut_file()), words);
  EXPECT_EQ(first.picture().size(), cv::Size(413, 585));
  const Eyes one = largest_face(in_colour(first.picture())).eyes;
  const Eyes other = largest_face(in_colour(second.picture())).eyes;
  EXPECT_NEAR(eye_distance(one), eye_distance(other), 6);
  EXPECT_LT(cv::norm(between(one) - between(other)), 6);
  EXPECT_LT(cv::norm(first.eyes().at(0).left - printed(small_portrait(), "").eyes().at(0).left),
            0.1);
}

TEST(Page, BeyondThePhotoIsPaperAndANamedSizeTurnsForAWidePicture) {
  const cv::Mat1b tall =
      printed(small_portrait(), "--print-size 2x4in --dpi 100 --background drawn").picture();
  ASSERT_EQ(tall.size(), cv::Size(200, 400));
  EXPECT_GT(cv::mean(tall.rowRange(0, 150))[0], 254);
  EXPECT_LT(cv::mean(tall.rowRange(380, 400))[0], 200);
  EXPECT_EQ(printed(small_portrait().rowRange(0, 200), "--print-size letter --dpi 30").page.size,
            cv::Size(330, 255));
}

TEST(Page, ASizeThatIsNoneOrTooLargeIsRefused) {
  for (const char* size : {"A9", "10x", "10x20", "0x5in", "nanxnanmm", "1e9x1in"}) {
    EXPECT_TRUE(fails_with([&] { check_print_size({size}); }, Fault::kUsage, {size})) << size;
  }
  EXPECT_TRUE(fails_with([] { check_print_size({"100x100in"}); }, Fault::kLimit, {"900"}));
}

TEST(TouchUp, ABrushSnapsToTheEdgeNearIt) {
  cv::Mat3b sheet(100, 100, cv::Vec3b(40, 40, 40));
  sheet.colRange(50, 100) = cv::Vec3b(200, 180, 160);
  const cv::Mat1b all(sheet.size(), 255);
  for (const float x : {36.F, 42.F}) {
    const cv::Mat1b mask =
        touched_up(all, sheet, {{false, 12, {{x, 0}, {x, 99}}}}, {1, 0, 0, 0, 1, 0});
    EXPECT_LT(cv::mean(mask.colRange(36, 47))[0], 3) << x;
    EXPECT_GT(cv::mean(mask.colRange(53, 100))[0], 252) << x;
  }
}

TEST(TouchUp, KeepAndRemoveChangeTheDrawingAndAFalseFaceIsDropped) {
  const cv::Mat1b drawing =
      printed(small_portrait(), "--touch-up keep,15,25,20,25,100 --touch-up remove,25,60,270")
          .picture();
  EXPECT_LT(cv::mean(drawing({20, 20, 10, 80}))[0], 230);
  EXPECT_GT(cv::mean(drawing({55, 265, 10, 10}))[0], 245);
  EXPECT_TRUE(printed(small_portrait(), "--not-a-face 112,96,154,94").eyes().empty());
  EXPECT_TRUE(fails_with([] { printed(small_portrait(), "--touch-up erase,5,1,1"); }, Fault::kUsage,
                         {"erase", "remove"}));
}

TEST(Draft, LooksLikeTheFinishedDrawingWithFewerStrokes) {
  const cv::Mat3b photo = read_picture(hopper_file());
  const Conversion draft = printed(photo, "", Finish::kDraft);
  const Conversion finished = printed(photo, "");
  EXPECT_LT(2 * draft.drawing->hatching.size(), finished.drawing->hatching.size());
  EXPECT_LT(
      mean_difference(resized(draft.picture(), {64, 75}), resized(finished.picture(), {64, 75})),
      7);
}

}  // namespace
}  // namespace facesketch
