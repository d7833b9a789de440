// SPDX-License-Identifier: GPL-3.0-or-later
#include <opencv2/imgproc.hpp>

#include "core/base/parallel.h"
#include "core/convert/convert.h"
#include "core/convert/stage_cache.h"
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
  static const auto input = std::make_shared<const Input>(sitter());
  ConvertOptions options;
  parse_options(option_table(options), words);
  return convert(input, starter(), options, {}, cache.stages());
}

cv::Mat1b levels(const cv::Mat& picture) {
  return picture.channels() == 1 ? cv::Mat1b(picture) : grey_of(picture);
}

// Without this, blank paper would pass for the same as itself.
testing::AssertionResult shows_the_sitter(const cv::Mat& picture) {
  const cv::Size small(65, 80);
  const cv::Rect head(15, 4, 35, 42);
  const auto shapes = [&](const cv::Mat& whole) {
    const cv::Mat1f grey = cv::Mat1b(resized(levels(whole), small));
    return cv::Mat1f(grey - blurred(grey, 2.5))(head);
  };
  cv::Mat1f likeness;
  cv::matchTemplate(shapes(picture), shapes(sitter().picture), likeness, cv::TM_CCOEFF_NORMED);
  if (likeness(0) > 0.25 && cv::norm(shapes(picture), cv::NORM_INF) > 25)
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << "the likeness is " << likeness(0);
}

class EachMedium : public testing::TestWithParam<const char*> {
 protected:
  static Conversion with(const std::string& words = "") {
    return in_medium(std::string("--medium ") + GetParam() + " " + words);
  }
};

INSTANTIATE_TEST_SUITE_P(, EachMedium,
                         testing::Values("pencil", "charcoal", "ink", "chalk", "colour-pencil",
                                         "watercolour", "stipple", "stencil"));

// Tone and texture are compared over small areas, as strokes differ between versions of OpenCV.
// tests/fixtures/make-looks records them anew.
TEST_P(EachMedium, LooksAsItWasRecorded) {
  cv::Mat drawing = with().picture();
  if (drawing.channels() == 1) cv::cvtColor(drawing, drawing, cv::COLOR_GRAY2RGB);
  const cv::Mat3b recorded =
      read_picture(source_file(format("tests/fixtures/looks/%s.png", GetParam())));
  const cv::Size areas(13, 16);
  const auto texture = [&](const cv::Mat3b& picture) {
    const cv::Mat1f grey = grey_of(picture);
    return resized(cv::abs(grey - blurred(grey, 1.5)), areas);
  };
  EXPECT_LT(mean_difference(resized(drawing, areas), resized(recorded, areas)), 1.5);
  EXPECT_LT(cv::norm(texture(drawing), texture(recorded), cv::NORM_L1 | cv::NORM_RELATIVE), 0.12);
}

TEST_P(EachMedium, TilesJoinWithoutASeam) {
  const Conversion conversion = with();
  const Layers whole = conversion.render();
  EXPECT_TRUE(shows_the_sitter(flatten(whole)));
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
  EXPECT_TRUE(shows_the_sitter(alone));
}

TEST_P(EachMedium, APrintIsTheSameDrawingAsASmallView) {
  const cv::Mat print = with("--print-size 13x16in --dpi 70").picture();
  ASSERT_EQ(print.size(), cv::Size(910, 1120));
  EXPECT_TRUE(shows_the_sitter(print));
  EXPECT_LT(mean_difference(resized(print, {26, 32}), resized(with().picture(), {26, 32})), 6);
}

TEST_P(EachMedium, OnTransparencyItIsTheSameOverItsPaper) {
  const cv::Mat on_paper = with().picture();
  const cv::Mat clear = with("--background transparent").picture();
  EXPECT_TRUE(shows_the_sitter(on_paper));
  ASSERT_EQ(clear.channels(), on_paper.channels() + 1);
  EXPECT_EQ(cv::sum(clear({0, 0, 20, 20}))[on_paper.channels()], 0);
  const cv::Mat paper = cv::repeat(on_paper({0, 0, 1, 1}), clear.rows, clear.cols);
  EXPECT_LT(mean_difference(flatten({{kInitialLayer, paper}, {kContoursLayer, clear}}), on_paper),
            0.3);
}

TEST_P(EachMedium, TeethAreLightAndPupilsDark) {
  const Conversion conversion = with();
  const cv::Mat1b drawing = levels(conversion.picture());
  cv::Mat1b regions;
  cv::resize(conversion.scene.regions, regions, drawing.size(), 0, 0, cv::INTER_NEAREST_EXACT);
  const double paper = drawing(0, 0);
  EXPECT_GT(percentile(drawing, 0.6, regions == kTeeth), 0.7 * paper);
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
        levels(flatten(in_medium(medium).render({{0, 0, 260, 320}, {2080, 2560}})));
    EXPECT_GT(cv::countNonZero(drawing < 16), 500) << medium;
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
  const cv::Mat1b whole = in_medium("--fade 0 --clothes 2").picture();
  const cv::Mat1b faded = in_medium("--fade 0.8").picture();
  const cv::Rect face(95, 85, 60, 70);
  EXPECT_NEAR(cv::mean(faded(face))[0], cv::mean(whole(face))[0], 3);
  EXPECT_LT(cv::mean(whole.rowRange(310, 320))[0], 220);
  EXPECT_GT(cv::mean(faded.rowRange(310, 320))[0], 254);
}

TEST(Media, ByDefaultTheFigureTrailsOffInARaggedLine) {
  const cv::Mat1b drawing = in_medium("--clothes 2").picture();
  EXPECT_GT(cv::mean(drawing.rowRange(317, 320))[0], 254);
  std::vector<int> ends;
  for (int x = 40; x < 200; ++x) ends.push_back(cv::boundingRect(drawing.col(x) < 200).br().y);
  cv::Scalar mean;
  cv::Scalar spread;
  cv::meanStdDev(ends, mean, spread);
  EXPECT_GT(mean[0], 250);
  EXPECT_GT(spread[0], 3);
}

TEST(Media, ClothesAreAsFinishedAsAskedAndTheFaceStays) {
  const cv::Rect face(95, 85, 60, 70);
  const cv::Rect suit(30, 250, 190, 60);
  const cv::Mat1b usual = in_medium("--fade 0").picture();
  double lighter = 0;
  for (const char* clothes : {"0", "1", "2"}) {
    const cv::Mat1b drawing = in_medium(std::string("--fade 0 --clothes ") + clothes).picture();
    EXPECT_GT(cv::mean(~drawing(suit))[0], 1.4 * lighter + 1) << clothes;
    EXPECT_LT(mean_difference(drawing(face), usual(face)), 0.5);
    lighter = cv::mean(~drawing(suit))[0];
  }
}

TEST(Media, MarksShowOnAnyPaperOrTheColoursAreRefused) {
  for (const char* words :
       {"--paper black", "--paper navy --medium watercolour", "--pigment white"})
    EXPECT_TRUE(shows_the_sitter(in_medium(words).picture())) << words;
  EXPECT_TRUE(
      fails_with([] { in_medium("--paper black --pigment=#050505"); }, Fault::kUsage, {"alike"}));
}

TEST(Media, AHedcutAndAStencilPrintInPureBlackAndWhite) {
  for (const std::string medium : {"stipple", "stencil"}) {
    const cv::Mat1b print = in_medium("--print-size A5 --medium " + medium).picture();
    EXPECT_EQ(cv::countNonZero((print > 0) & (print < 255)), 0) << medium;
    EXPECT_TRUE(cv::countNonZero(print == 0) > 50'000) << medium;
  }
}

TEST(Media, AStencilsShadowsAreClosedAndNoLineIsTooFineToTransfer) {
  const Conversion stencil = in_medium("--medium stencil");
  int closed = 0;
  for (const Stroke& stroke : stencil.drawing->hatching) {
    closed += stroke.points.front().at == stroke.points.back().at ? 1 : 0;
    for (const StrokePoint& point : stroke.points) {
      ASSERT_EQ(point.opacity, 1);
      ASSERT_GT(point.width, 0.5F * stencil.drawing->point);
    }
  }
  EXPECT_GT(closed, 0);
}

TEST(Media, LineArtHasTheUpperLipAndTheHairline) {
  const Conversion lines = in_medium("--medium ink --hatching 0 --print-size 13x16in --dpi 60");
  const cv::Mat1b near = distance_to(levels(lines.picture()) < 170) < 5;
  const Layout& layout = lines.scene.layout;
  const FaceParts face =
      transformed(resizing(layout.fine, layout.picture), lines.scene.faces.at(0));
  const int half = static_cast<int>(face.lips.size()) / 2;
  EXPECT_GT(std::count_if(face.lips.begin(), face.lips.begin() + half,
                          [&](cv::Point at) { return near(at) != 0; }),
            0.9 * half);
  for (const float x : {-0.4F, 0.F, 0.4F}) {
    const cv::Rect above(cv::Point(on_face(face.eyes, {x, -1.5F})),
                         cv::Point(on_face(face.eyes, {x + 0.05F, -0.7F})));
    EXPECT_GT(cv::countNonZero(near(above)), 0) << x;
  }
}

TEST(Media, ALightPigmentOnDarkPaperIsNoNegative) {
  const cv::Rect face(95, 85, 60, 70);
  cv::Mat1f likeness;
  cv::matchTemplate(in_medium("--paper black --pigment white").picture()(face),
                    grey_of(sitter().picture)(face), likeness, cv::TM_CCOEFF_NORMED);
  EXPECT_GT(likeness(0), 0.5);
}

TEST(Contours, TheFarJawOfATurnedHeadIsNotDrawnThroughTheFace) {
  SKIP_WITHOUT_SHARED_DATA();
  ConvertOptions options;
  parse_options(option_table(options), "--medium stencil");
  const Input turned{
      read_picture(shared_data("portraits/candid/woman-sunglasses-looking-away.jpg"))};
  const cv::Mat1b lines = levels(convert(turned, starter(), options).picture()) < 128;
  const cv::Rect below_the_lips(630, 665, 60, 45);
  const cv::Rect near_jaw(400, 680, 100, 90);
  EXPECT_EQ(cv::countNonZero(lines(below_the_lips)), 0);
  EXPECT_GT(cv::countNonZero(lines(near_jaw)), near_jaw.width);
}

TEST(Painter, ADotLaysDownItsAreaAtAnyScale) {
  cv::RNG random(2);
  for (int round = 0; round < 40; ++round) {
    const float width = random.uniform(1.F, 9.F);
    const int side = random.uniform(40, 200);
    const cv::Point2f at{random.uniform(15.F, 25.F), random.uniform(15.F, 25.F)};
    const Strokes dot = {Stroke({{at, width, 1}}, {})};
    EXPECT_NEAR(
        cv::mean(cover_of(dot, {40, 40}, {side, side}))[0] * 40 * 40 / (CV_PI * width * width / 4),
        1, 0.2)
        << round;
  }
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
