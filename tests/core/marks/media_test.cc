// SPDX-License-Identifier: GPL-3.0-or-later
#include <opencv2/imgproc.hpp>

#include "core/base/parallel.h"
#include "core/convert/convert.h"
#include "core/image/picture_file.h"
#include "core/marks/painter.h"
#include "core/model/model_file.h"
#include "tests/support/support.h"

namespace facesketch {
namespace {

const Input& sitter() {
  static const Input input{read_picture(astronaut_file())({100, 0, 260, 320}).clone()};
  return input;
}

Conversion in_medium(const std::string& words) {
  static StageCache cache;
  ConvertOptions options;
  parse_options(option_table(options), words);
  return convert(sitter(), starter(), options, {}, cache);
}

cv::Mat1b levels(const cv::Mat& picture) {
  return picture.channels() == 1 ? cv::Mat1b(picture) : grey_of(picture);
}

class EachMedium : public testing::TestWithParam<const char*> {
 protected:
  static Conversion with(const std::string& words = "") {
    return in_medium(std::string("--medium ") + GetParam() + " " + words);
  }
};

INSTANTIATE_TEST_SUITE_P(, EachMedium,
                         testing::Values("pencil", "charcoal", "ink", "chalk", "colour-pencil"));

TEST_P(EachMedium, TilesJoinWithoutASeam) {
  const Conversion conversion = with();
  const Layers whole = conversion.render();
  const std::vector<cv::Rect> tiles = {{0, 0, 131, 117}, {101, 57, 100, 211}, {259, 319, 1, 1}};
  parallel_for(3, [&](int i) {
    const Layers part = conversion.render({tiles[i], tiles[i].size()});
    for (size_t n = 0; n < whole.size(); ++n) {
      EXPECT_EQ(mean_difference(part.at(n).pixels, whole[n].pixels(tiles[i])), 0);
    }
  });
}

TEST_P(EachMedium, GivesTheSameOnOneThreadAsOnSeveral) {
  ConvertOptions options;
  find_option(option_table(options), "medium").set_text(GetParam());
  set_threads(1);
  const cv::Mat alone = convert(sitter(), starter(), options).picture();
  set_threads(3);
  const cv::Mat shared = convert(sitter(), starter(), options).picture();
  set_threads(0);
  EXPECT_EQ(mean_difference(alone, shared), 0);
}

TEST_P(EachMedium, APrintIsTheSameDrawingAsASmallView) {
  const Conversion conversion = with();
  const cv::Size size = sitter().picture.size();
  const cv::Mat print = flatten(conversion.render({{{}, size}, size * 4}));
  EXPECT_LT(mean_difference(resized(print, size / 2), resized(conversion.picture(), size / 2)), 3);
}

TEST_P(EachMedium, OnTransparencyItIsTheSameOverItsPaper) {
  const cv::Mat on_paper = with().picture();
  const cv::Mat clear = with("--background transparent").picture();
  ASSERT_EQ(clear.channels(), on_paper.channels() + 1);
  EXPECT_EQ(cv::sum(clear({0, 0, 20, 20}))[on_paper.channels()], 0);
  const cv::Mat paper = cv::repeat(on_paper({0, 0, 1, 1}), clear.rows, clear.cols);
  EXPECT_LT(mean_difference(flatten({{kInitialLayer, paper}, {kContoursLayer, clear}}), on_paper),
            0.3);
}

TEST_P(EachMedium, TeethAreLighterThanTheSkinAndPupilsDark) {
  const Conversion conversion = with();
  const cv::Mat1b drawing = levels(conversion.picture());
  cv::Mat1b regions;
  cv::resize(conversion.scene.regions, regions, drawing.size(), 0, 0, cv::INTER_NEAREST_EXACT);
  const double paper = drawing(0, 0);
  EXPECT_GT(percentile(drawing, 0.6, regions == kTeeth), 0.88 * paper);
  EXPECT_LT(percentile(drawing, 0.1, regions == kIris), 0.5 * paper);
}

TEST_P(EachMedium, WithoutHatchingItIsLineArt) {
  const Conversion lines = with("--hatching 0");
  EXPECT_TRUE(lines.drawing->hatching.empty());
  EXPECT_GT(lines.drawing->contours.size(), 30);
  const Layers layers = lines.render();
  cv::Scalar mean;
  cv::Scalar spread;
  cv::meanStdDev(partial_sums(layers)[1], mean, spread);
  EXPECT_EQ(spread[0], 0);
}

TEST(Media, CharcoalAndInkReachBlack) {
  for (const char* medium : {"--medium charcoal", "--medium ink"}) {
    const cv::Mat1b drawing =
        levels(flatten(in_medium(medium).render({{0, 0, 260, 320}, {1040, 1280}})));
    EXPECT_GT(cv::countNonZero(drawing < 16), 2000) << medium;
  }
}

TEST(Media, HatchingLeansAsItIsAsked) {
  for (const int degrees : {30, 120}) {
    const Conversion conversion =
        in_medium("--looseness 0 --hatch-angle " + std::to_string(degrees));
    const cv::Point2d wanted(std::cos(degrees * CV_PI / 180), -std::sin(degrees * CV_PI / 180));
    double along = 0;
    double across = 0;
    for (const Stroke& stroke : conversion.drawing->hatching) {
      const cv::Point2d chord = stroke.points.back().at - stroke.points.front().at;
      along += std::abs(chord.dot(wanted));
      across += std::abs(chord.cross(wanted));
    }
    EXPECT_GT(along, 1.2 * across) << degrees;
  }
}

TEST(Media, AFadeLeavesTheFaceAndClearsTheBottomEdge) {
  const cv::Mat1b whole = in_medium("").picture();
  const cv::Mat1b faded = in_medium("--fade 0.8").picture();
  const cv::Rect face(95, 85, 60, 70);
  EXPECT_NEAR(cv::mean(faded(face))[0], cv::mean(whole(face))[0], 3);
  EXPECT_LT(cv::mean(whole.rowRange(310, 320))[0], 220);
  EXPECT_GT(cv::mean(faded.rowRange(310, 320))[0], 254);
}

TEST(Media, ALightPigmentOnDarkPaperIsNoNegative) {
  const cv::Rect face(95, 85, 60, 70);
  cv::Mat1f likeness;
  cv::matchTemplate(in_medium("--paper black --pigment white").picture()(face),
                    grey_of(sitter().picture)(face), likeness, cv::TM_CCOEFF_NORMED);
  EXPECT_GT(likeness(0), 0.5);
}

TEST(Painter, AStrokeLaysDownItsLengthTimesItsWidthAtAnyScale) {
  cv::RNG random(1);
  for (int round = 0; round < 40; ++round) {
    const float width = random.uniform(0.3F, 5.F);
    const float angle = random.uniform(0.F, 7.F);
    const cv::Point2f step(10 * std::cos(angle), 10 * std::sin(angle));
    Strokes strokes(1);
    for (int i = -4; i <= 4; ++i)
      strokes[0].points.push_back({cv::Point2f(50, 50) + step * i, width, 0.5F});
    const int side = random.uniform(60, 500);
    const Paint paint = Painter(strokes, {100, 100}, {side, side}).paint({0, 0, side, side}, false);
    EXPECT_NEAR(cv::mean(paint.alpha)[0] * 100 * 100 / (80 * width * 0.5), 1, 0.15) << round;
  }
}

}  // namespace
}  // namespace facesketch
