// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/convert/convert.h"

#include <map>
#include <opencv2/imgproc.hpp>

#include "core/convert/stage_cache.h"
#include "core/image/block.h"
#include "core/image/filters.h"
#include "core/image/picture_file.h"
#include "core/model/model_file.h"
#include "tests/support/support.h"

namespace facesketch {
namespace {

cv::Mat drawn(const Input& input, const ConvertOptions& options = {}) {
  return flatten(convert(input, starter(), options).render());
}

cv::Mat3b hopper() { return resized(read_picture(hopper_file()), {320, 375}); }

cv::Mat3b couple() {
  cv::Mat3b both;
  cv::hconcat(hopper(), hopper(), both);
  return both;
}

double graphite(const cv::Mat& drawing) { return cv::mean(~drawing)[0]; }

TEST(Block, ReadsASheetAsPlainResizingDoes) {
  const cv::Mat1b sheet = blurred(grey_of(hopper()), 2);
  const Block block{{1000, 1170}, {401, 333, 128, 90}};
  cv::Mat whole;
  cv::resize(cv::Mat1f(sheet), whole, block.whole, 0, 0, cv::INTER_LANCZOS4);
  EXPECT_LT(mean_difference(block.smooth(sheet), whole(block.rect)), 0.2);
}

TEST(Conversion, AShareableVersion1ModelEstimatesTheSamePhoto) {
  const std::filesystem::path fixtures = source_file("tests/fixtures/version1");
  Model model = read_model(fixtures / "best.fsm");
  model.shareable = false;  // which gives the estimate as it is
  const ConvertOptions options{.faces = {.mask = fixtures / "sketch-mask.png", .aligned = true}};
  const cv::Mat photo = convert({read_picture(fixtures / "sketch.png")},
                                Synthesiser(model, Direction::kToPhoto), options)
                            .picture();
  EXPECT_LE(mean_difference(photo, grey_of(read_picture(fixtures / "best-photo.png"))), 0.5);
}

TEST(Conversion, EachOptionHasAnEffectAndTheSameAsFromAFreshStart) {
  StageCache kept;
  const auto input = std::make_shared<const Input>(Input{hopper()});
  const cv::Mat plain = drawn({hopper()});
  const std::map<std::string, std::string> changes = {{"detail", "2"},
                                                      {"strokes", "0.5"},
                                                      {"line-weight", "2"},
                                                      {"darkness", "1.5"},
                                                      {"background", "drawn"},
                                                      {"eyes", "135,122,196,114"},
                                                      {"neighbours", "3"},
                                                      {"overlap", "8"},
                                                      {"search", "cluster"},
                                                      {"lambda", "0.5"},
                                                      {"aligned", "true"},
                                                      {"medium", "ink"},
                                                      {"hatching", "0.5"},
                                                      {"hatch-angle", "-30"},
                                                      {"looseness", "2"},
                                                      {"skin-marks", "0"},
                                                      {"fade", "0.5"},
                                                      {"clothes", "2"},
                                                      {"irises", "135,120,189,117"},
                                                      {"paper", "#e0e0e0"},
                                                      {"pigment", "gray"},
                                                      {"like", astronaut_file()},
                                                      {"touch-up", "remove,20,160,300"}};
  ConvertOptions options;
  for (const Option& option : option_table(options, Direction::kToSketch)) {
    if (!changes.contains(option.name) && option.lifetime == Lifetime::kOnePicture) continue;
    // These have tests of their own.
    if (option.tier == Tier::kOutput || option.name == std::string("freedom")) continue;
    options = {};
    option.set_text(changes.at(option.name));
    const cv::Mat result = flatten(convert(input, starter(), options, {}, kept.stages()).render());
    EXPECT_GT(mean_difference(result.channels() == 1 ? result : cv::Mat(grey_of(result)), plain),
              0.02)
        << option.name;
    const cv::Mat fresh = drawn({hopper()}, options);
    EXPECT_EQ(mean_difference(result, fresh), 0) << option.name;
  }
}

TEST(Conversion, DarknessPressesHarderOrLighterAndLeavesThePaperWhite) {
  const Input input{hopper()};
  double lighter = 0;
  for (const double darkness : {0.5, 1.0, 2.0}) {
    ConvertOptions options;
    options.sketch.darkness = darkness;
    const cv::Mat drawing = drawn(input, options);
    EXPECT_GT(graphite(drawing), 1.2 * lighter) << darkness;
    EXPECT_EQ(graphite(drawing({0, 0, 75, 190})), 0);
    lighter = graphite(drawing);
  }
}

TEST(Conversion, ALayerAtZeroStrengthIsNeutral) {
  const Layers full = convert({hopper()}, starter()).render();
  EXPECT_GT(cv::countNonZero(full[1].pixels != kNeutral), 1000);
  const auto marked = [](const Layer& layer) { return cv::sum(layer.pixels)[1] / 255; };
  EXPECT_GT(marked(full[2]), 3000);
  EXPECT_GT(marked(full[3]), 300);
  ConvertOptions options;
  options.detail = options.sketch.strokes = 0;
  const Layers none = convert({hopper()}, starter(), options).render();
  EXPECT_EQ(cv::countNonZero(none[1].pixels != kNeutral), 0);
  EXPECT_EQ(marked(none[2]) + marked(none[3]), 0);
}

TEST(Conversion, TheBackgroundIsCleanPaperUnlessItIsAskedFor) {
  const cv::Rect flag(0, 0, 75, 190);
  const cv::Rect uniform(60, 250, 60, 30);
  const Input input{hopper()};
  const cv::Mat1b drawing = drawn(input);
  EXPECT_EQ(graphite(drawing(flag)), 0);
  EXPECT_GT(graphite(drawing(uniform)), 50);
  ConvertOptions options;
  options.sketch.background = Background::kDrawn;
  EXPECT_GT(graphite(drawn(input, options)(flag)), 20);
}

TEST(Conversion, DrawsEveryFaceOrTheOneThatIsPickedOrSelected) {
  const cv::Rect left(110, 60, 110, 150);
  const cv::Rect right = left + cv::Point(320, 0);
  cv::Mat1b selection = cv::Mat1b::zeros(375, 640);
  selection(left) = 255;
  const Input input{couple()};
  ConvertOptions options;
  const cv::Mat both = drawn(input, options);
  options.faces.face = 2;
  const cv::Mat second = drawn(input, options);
  const cv::Mat selected = drawn({couple(), {}, selection});
  for (const cv::Mat& face : {both(left), both(right), second(right), selected(left)}) {
    EXPECT_GT(graphite(face), 30);
  }
  EXPECT_EQ(graphite(second(left)), 0);
  EXPECT_EQ(graphite(selected(right)), 0);
  options.faces.face = 3;
  EXPECT_TRUE(fails_with([&] { drawn(input, options); }, Fault::kUnsuited, {"3", "1 to 2"}));
}

TEST(Conversion, APhotoFollowsItsDrawingAndIsGreyUnlessAskedForColour) {
  const cv::Rect face(120, 95, 90, 100);
  cv::Mat3b drawing;
  cv::cvtColor(drawn({hopper()}), drawing, cv::COLOR_GRAY2RGB);
  const Synthesiser& style = starter(Direction::kToPhoto);
  const Layers grey = convert({drawing}, style).render();
  ASSERT_EQ(grey[0].pixels.channels(), 1);
  EXPECT_EQ(grey.size(), 2);
  cv::Mat1f likeness;
  cv::matchTemplate(flatten(grey)(face), grey_of(hopper())(face), likeness, cv::TM_CCOEFF_NORMED);
  EXPECT_GT(likeness(0), 0.8);

  ConvertOptions options;
  options.photo.colour = true;
  const cv::Scalar skin = cv::mean(flatten(convert({drawing}, style, options).render())(face));
  EXPECT_GT(skin[0], skin[2] + 15);
}

cv::Mat3b described(const std::string& words, double darkness = 1) {
  ConvertOptions options;
  options.sketch.darkness = darkness;
  cv::Mat3b drawing;
  cv::cvtColor(drawn({hopper()}, options), drawing, cv::COLOR_GRAY2RGB);
  parse_options(option_table(options), words);
  return convert({drawing}, starter(Direction::kToPhoto), options).picture();
}

TEST(Description, TheCheeksHaveTheColourHoweverDarkTheDrawingAndThePaperNone) {
  cv::Mat1b cheeks = cv::Mat1b::zeros(hopper().size());
  const std::vector<cv::Point2f> at = largest_face(hopper()).landmarks;
  fill(cheeks, {at[117], at[118], at[101], at[205], at[50]}, 255);
  fill(cheeks, {at[346], at[347], at[330], at[425], at[280]}, 255);
  for (const auto& [word, colour] : {std::pair{"1", cv::Scalar(238, 208, 190)},
                                     {"10", {60, 40, 32}},
                                     {"peru", {205, 133, 63}}}) {
    for (const double darkness : {0.6, 1.8}) {
      const cv::Mat3b photo = described(std::string("--skin ") + word, darkness);
      for (int c = 0; c < 3; ++c)
        EXPECT_NEAR(percentile(channel_of(photo, c), 0.5, cheeks), colour[c], 12) << word;
      for (const cv::Rect& elsewhere : {cv::Rect(0, 0, 60, 150), cv::Rect(30, 340, 60, 30)}) {
        EXPECT_LE(cv::mean(photo(elsewhere))[0], cv::mean(photo(elsewhere))[2]);
      }
    }
  }
}

TEST(Description, TheCaptionIsOnlyAtTheFootAndAWrongValueIsNamed) {
  const cv::Mat3b plain = described("--colour");
  const cv::Mat3b captioned = described("--colour --caption");
  EXPECT_EQ(mean_difference(captioned.rowRange(0, 350), plain.rowRange(0, 350)), 0);
  EXPECT_GT(cv::countNonZero(grey_of(captioned).rowRange(356, 375) > 200), 200);
  EXPECT_TRUE(fails_with([] { described("--skin 11"); }, Fault::kUsage, {"skin", "11"}));
}

TEST(Conversion, APictureWithNobodyIsDrawnWholeWithANote) {
  const Conversion conversion = convert({hopper()({0, 0, 85, 200})}, starter());
  EXPECT_TRUE(mentions(conversion.note(), {"No person"}));
  EXPECT_GT(graphite(flatten(conversion.render())), 30);
  EXPECT_EQ(convert({hopper()}, starter()).note(), "");
}

TEST(Conversion, ATurnedPictureGivesTheUprightDrawingTurned) {
  const cv::Mat upright = drawn({hopper()});
  for (const int quarters : {1, 2, 3}) {
    const Turn turn{quarters, upright.size()};
    const Conversion conversion = convert({turn(hopper())}, starter());
    EXPECT_EQ(mean_difference(flatten(conversion.render()), turn(upright)), 0) << quarters;
    const cv::Rect tile(100, 120, 90, 50);
    EXPECT_EQ(mean_difference(flatten(conversion.render({tile, tile.size()})), turn(upright)(tile)),
              0);
  }
}

TEST(Conversion, SaysWhyItCannotDraw) {
  const auto drawing = [](const cv::Mat3b& picture, const ConvertOptions& options) {
    return [=] { drawn({picture}, options); };
  };
  EXPECT_TRUE(fails_with(
      [] {
        convert({hopper()({0, 0, 85, 200})}, starter(Direction::kToPhoto));
      },
      Fault::kNoFace, {"--eyes"}));
  ConvertOptions options;
  options.faces.aligned = true;
  EXPECT_TRUE(fails_with(drawing(couple(), options), Fault::kUnsuited, {"640×375", "200×250"}));
  options = {};
  options.tuning.overlap = 16;
  EXPECT_TRUE(fails_with(drawing(hopper(), options), Fault::kUsage, {"overlap", "16"}));
}

}  // namespace
}  // namespace facesketch
