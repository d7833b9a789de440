// SPDX-License-Identifier: GPL-3.0-or-later
// Changing one place of a drawing.
#include "core/base/opencv.h"
#include "core/convert/convert.h"
#include "core/convert/local_change.h"
#include "core/convert/stage_cache.h"
#include "core/image/filters.h"
#include "core/image/picture_file.h"
#include "core/marks/orientation.h"
#include "tests/support/support.h"

namespace facesketch {
namespace {

// The sample portrait, whole: its eyes are at 222,191 and 308,186.
Conversion brushed(const std::string& words, const std::vector<LocalChange>& local = {}) {
  static StageCache cache;
  static const auto input = std::make_shared<const Input>(Input{read_picture(hopper_file())});
  ConvertOptions options{.local = local};
  parse_options(option_table(options), words);
  return convert(input, starter(), options, {}, cache.stages());
}

double graphite_in(const cv::Mat& drawing, const cv::Rect& place) {
  return 255 - cv::mean(drawing(place))[0];
}

// The greatest difference beyond a place.
double change_beyond(const cv::Mat& first, const cv::Mat& second, const cv::Rect& place) {
  cv::Mat1b elsewhere(first.size(), 255);
  elsewhere(place & cv::Rect({}, first.size())) = 0;
  return cv::norm(first, second, cv::NORM_INF, elsewhere);
}

TEST(Brush, EachChangesItsOwnPlaceAsItSaysAndNoOther) {
  const cv::Rect place(125, 415, 30, 30);
  const cv::Mat plain = brushed("").picture();
  for (const auto& [kind, least, most] : {std::tuple{"lighter", 0.3, 0.8},
                                          {"darker", 1.15, 2.0},
                                          {"more", 1.2, 4.0},
                                          {"less", 0.0, 0.7}}) {
    const cv::Mat drawing = brushed(format("--touch-up %s,30,140,430", kind)).picture();
    const double ratio = graphite_in(drawing, place) / graphite_in(plain, place);
    EXPECT_GT(ratio, least) << kind;
    EXPECT_LT(ratio, most) << kind;
    EXPECT_LE(change_beyond(drawing, plain, {60, 350, 160, 160}), 3) << kind;
  }
}

TEST(Brush, ALightTouchDoesLess) {
  const cv::Rect place(125, 415, 30, 30);
  const auto left_by = [&](const char* pressure) {
    return graphite_in(brushed(std::string("--touch-up lighter,30,140,430") + pressure).picture(),
                       place);
  };
  EXPECT_GT(left_by("@0.3"), left_by("") + 5);
  EXPECT_LT(left_by("@0.3"), left_by("@0") - 2);
}

TEST(Brush, EraseTakesALineAndItsToneAndLeavesTheSkin) {
  const cv::Rect fold(216, 270, 12, 30);  // below the corner of her mouth
  for (const std::string medium : {"pencil", "watercolour"}) {
    const auto grey = [&](const std::string& words) {
      const cv::Mat drawing = brushed("--medium " + medium + words).picture();
      return drawing.channels() == 1 ? cv::Mat1b(drawing) : grey_of(drawing);
    };
    const cv::Mat1b plain = grey("");
    const cv::Mat1b erased = grey(" --touch-up erase,11,222,268,222,302");
    EXPECT_GT(percentile(erased(fold), 0.05), percentile(plain(fold), 0.05) + 20) << medium;
    EXPECT_GT(graphite_in(erased, fold), 0.3 * graphite_in(plain, fold)) << medium;
  }
}

TEST(Brush, StrokesFollowItsDirection) {
  for (const cv::Point way : {cv::Point(60, 0), {0, 60}, {-45, -45}}) {
    const cv::Point middle(140, 460);
    const Conversion conversion =
        brushed(format("--fade 0 --touch-up direction,45,%d,%d,%d,%d", middle.x - way.x,
                       middle.y - way.y, middle.x + way.x, middle.y + way.y));
    cv::Vec2f sum;
    for (const Stroke& stroke : conversion.drawing->hatching) {
      for (size_t i = 1; i < stroke.points.size(); ++i) {
        if (cv::norm(cv::Point(stroke.points[i].at) - middle) < 25)
          sum += doubled(stroke.points[i].at - stroke.points[i - 1].at);
      }
    }
    EXPECT_GT(sum.dot(doubled(way)), 0.9 * cv::norm(sum) + 10) << way;
  }
}

TEST(Brush, ThePartsCanBeCorrected) {
  for (const auto& [kind, part] : {std::pair{"skin", kSkinPart}, {"hair", kHairPart}}) {
    const Conversion conversion = brushed(format("--touch-up %s,25,140,440", kind));
    EXPECT_GT(conversion.parts()(440, 140)[part], 250) << kind;
    EXPECT_GT(conversion.parts()(440, 380)[kClothPart], 200) << kind;
    EXPECT_GT(mean_difference(conversion.picture()({125, 425, 30, 30}),
                              brushed("").picture()({125, 425, 30, 30})),
              10);
  }
  EXPECT_GT(brushed("--touch-up cloth,15,240,235").parts()(235, 240)[kClothPart], 250);
}

TEST(Strokes, StayWhereTheyAreWhenThePhotoIsSavedAgain) {
  const ScratchFolder folder;
  write_picture(folder / "again.jpg", read_picture(hopper_file()));
  const auto hatching = [](const Conversion& conversion) {
    const cv::Mat1f alpha = channel_of(conversion.render()[2].pixels, 1);
    return cv::Mat1f(alpha - blurred(alpha, 2));
  };
  cv::Mat1f likeness;
  cv::matchTemplate(hatching(convert({read_picture(folder / "again.jpg")}, starter())),
                    hatching(brushed("")), likeness, cv::TM_CCOEFF_NORMED);
  EXPECT_GT(likeness(0), 0.85);
}

TEST(Irises, AreDrawnWhereTheyArePlaced) {
  const auto [left, right] = brushed("").scene.faces.at(0).sides;
  for (const std::string medium : {"pencil", "ink"}) {
    const auto balance = [&, left = left, right = right](float by) {
      const Eyes irises{left.iris + cv::Point2f(by, 0), right.iris};
      const cv::Mat drawing =
          brushed("--medium " + medium + " --irises " + eyes_text(irises)).picture();
      const cv::Point at = left.iris;
      return graphite_in(drawing, {at.x + 3, at.y - 2, 8, 6}) -
             graphite_in(drawing, {at.x - 10, at.y - 2, 8, 6});
    };
    EXPECT_GT(balance(7), 30) << medium;
    EXPECT_LT(balance(-7), -30) << medium;
  }
}

TEST(LocalChange, AppliesWithinItsOutlineAloneInAnyMedium) {
  cv::Mat1b selection = cv::Mat1b::zeros(600, 512);
  const cv::Rect place(60, 400, 150, 100);
  selection(place) = 255;
  ConvertOptions darker;
  darker.sketch.darkness = 2;
  darker.sketch.background = Background::kDrawn;
  const ConvertOptions options =
      confined(darker, {}, around_selection(selection), Direction::kToSketch);
  EXPECT_EQ(options.sketch, SketchOptions{.background = Background::kDrawn});
  for (const std::string medium : {"--medium pencil", "--medium ink"}) {
    const cv::Mat drawing = brushed(medium, options.local).picture();
    EXPECT_EQ(change_beyond(drawing, brushed(medium).picture(),
                            place + cv::Size(12, 12) - cv::Point(6, 6)),
              0);
    const cv::Rect inner = place - cv::Size(12, 12) + cv::Point(6, 6);
    EXPECT_LT(mean_difference(drawing(inner), brushed(medium + " --darkness 2").picture()(inner)),
              0.1);
  }
  std::vector<LocalChange> local = options.local;
  local[0].options = "--medium chalk";
  const cv::Mat3b mixture = brushed("", local).picture();
  EXPECT_GT(cv::mean(mixture(place))[0], cv::mean(mixture(place))[2] + 10);
  EXPECT_EQ(mixture(10, 10), cv::Vec3b::all(255));
}

}  // namespace
}  // namespace facesketch
