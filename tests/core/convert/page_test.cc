// SPDX-License-Identifier: GPL-3.0-or-later
#include <opencv2/imgproc.hpp>

#include "core/convert/convert.h"
#include "core/image/picture_file.h"
#include "core/model/model_file.h"
#include "tests/support/support.h"

namespace facesketch {
namespace {

Conversion printed(const cv::Mat3b& photo, const std::string& words,
                   Quality quality = Quality::kFinished) {
  ConvertOptions options;
  parse_options(option_table(options), words);
  return convert(std::make_shared<const Input>(Input{photo}), starter(), options, {},
                 plain_stages(), quality);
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
      printed(small_portrait(), "--print-size 2x4in --dpi 100 --background drawn --fade 0")
          .picture();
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

TEST(Page, TheSitterIsZoomedAndShiftedWithinTheMargins) {
  const std::string page = "--print-size 100x150mm --dpi 76 --framing bust ";
  const auto eyes_on = [&](const std::string& words) {
    return printed(small_portrait(), page + words).scene.layout.faces_on_page().at(0).eyes;
  };
  const Eyes plain = eyes_on("");
  EXPECT_NEAR(eye_distance(eyes_on("--zoom 1.5")) / eye_distance(plain), 1.5, 0.02);
  const cv::Point2f moved = between(eyes_on("--shift 0.1,-0.2")) - between(plain);
  EXPECT_LT(cv::norm(moved - cv::Point2f(29.9F, -89.8F)), 1.5);
  EXPECT_EQ(printed(small_portrait(), page + "--orientation landscape").page.size,
            cv::Size(449, 299));

  cv::Mat1b drawing = printed(small_portrait(), page + "--zoom 3 --margin 10 --fade 0").picture();
  const cv::Rect within(28, 28, 299 - 56, 449 - 56);
  EXPECT_LT(cv::mean(drawing(within))[0], 235);
  drawing(within) = 255;
  EXPECT_GT(cv::mean(drawing)[0], 254.8);
  EXPECT_TRUE(fails_with([&] { eyes_on("--margin 60"); }, Fault::kUsage, {"60 mm"}));
}

TEST(Page, ASyntheticPhotoIsFramedToo) {
  ConvertOptions options;
  parse_options(option_table(options), "--print-size A5 --dpi 60 --framing head");
  const cv::Mat1b photo = convert({in_colour(printed(small_portrait(), "").picture())},
                                  starter(Direction::kToPhoto), options)
                              .picture();
  ASSERT_EQ(photo.size(), cv::Size(350, 496));
  EXPECT_NEAR(eye_distance(largest_face(in_colour(photo)).eyes), 350 / 4.5, 8);
}

TEST(TouchUp, ABrushSnapsToTheEdgeNearIt) {
  cv::Mat3b sheet(100, 100, cv::Vec3b(40, 40, 40));
  sheet.colRange(50, 100) = cv::Vec3b(200, 180, 160);
  const cv::Mat1b all(sheet.size(), 255);
  for (const float x : {36.F, 42.F}) {
    const cv::Mat1b mask =
        touched_up(all, sheet, {{Brush::kRemove, 12, {{x, 0}, {x, 99}}}}, {1, 0, 0, 0, 1, 0});
    EXPECT_LT(cv::mean(mask.colRange(36, 47))[0], 3) << x;
    EXPECT_GT(cv::mean(mask.colRange(53, 100))[0], 252) << x;
  }
}

TEST(TouchUp, KeepAndRemoveChangeTheDrawingAndAFalseFaceIsDropped) {
  const cv::Mat1b drawing =
      printed(small_portrait(),
              "--touch-up keep,15,25,20,25,100 --fade 0 --touch-up remove,25,60,270")
          .picture();
  EXPECT_LT(cv::mean(drawing({20, 20, 10, 80}))[0], 230);
  EXPECT_GT(cv::mean(drawing({55, 265, 10, 10}))[0], 245);
  EXPECT_TRUE(printed(small_portrait(), "--not-a-face 112,96,154,94").eyes().empty());
  EXPECT_TRUE(fails_with([] { printed(small_portrait(), "--touch-up smudge,5,1,1"); },
                         Fault::kUsage, {"smudge", "remove"}));
}

TEST(Draft, LooksLikeTheFinishedDrawingWithFewerStrokes) {
  // A small picture has broad strokes already.
  const cv::Mat3b photo = resized(read_picture(hopper_file()), {768, 900});
  const Conversion draft = printed(photo, "", Quality::kDraft);
  const Conversion finished = printed(photo, "");
  EXPECT_LT(2 * draft.drawing->hatching.size(), finished.drawing->hatching.size());
  EXPECT_LT(
      mean_difference(resized(draft.picture(), {64, 75}), resized(finished.picture(), {64, 75})),
      7);
}

}  // namespace
}  // namespace facesketch
