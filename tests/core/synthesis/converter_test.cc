// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/synthesis/converter.h"

#include <map>
#include <opencv2/imgproc.hpp>

#include "core/base/option_table.h"
#include "core/base/parallel.h"
#include "core/image/picture_file.h"
#include "core/model/model_file.h"
#include "core/synthesis/block.h"
#include "core/synthesis/filters.h"
#include "tests/support/support.h"

namespace facesketch {
namespace {

std::shared_ptr<const Synthesiser> starter(Direction direction = Direction::kToSketch) {
  return std::make_shared<Synthesiser>(read_model({}), direction);
}

cv::Mat3b portrait() { return resized(read_picture(hopper_file()), {320, 375}); }

cv::Mat3b couple() {
  cv::Mat3b both;
  cv::hconcat(portrait(), portrait(), both);
  return both;
}

double graphite(const cv::Mat& drawing) { return cv::mean(~drawing)[0]; }

TEST(Block, ReadsASheetAsPlainResizingDoes) {
  const cv::Mat1b sheet = blurred(grey_of(portrait()), 2);
  const Block block{{1000, 1170}, {401, 333, 128, 90}};
  cv::Mat whole;
  cv::resize(cv::Mat1f(sheet), whole, block.whole, 0, 0, cv::INTER_LANCZOS4);
  EXPECT_LT(mean_difference(block.smooth(sheet), whole(block.rect)), 0.2);
  cv::resize(sheet, whole, block.whole, 0, 0, cv::INTER_NEAREST_EXACT);
  EXPECT_LT(mean_difference(block.nearest(sheet), whole(block.rect)), 0.1);
}

TEST(Converter, TilesJoinWithoutASeam) {
  Converter converter(starter(), resized(portrait(), {768, 900}));
  const Layers whole = converter.render({});
  for (const cv::Rect tile : {cv::Rect(0, 0, 301, 257), {301, 257, 200, 411}, {767, 899, 1, 1}}) {
    const Layers part = converter.render({}, {tile, tile.size()});
    EXPECT_EQ(mean_difference(part.initial, whole.initial(tile)), 0);
    EXPECT_EQ(mean_difference(part.detail, whole.detail(tile)), 0);
    EXPECT_EQ(mean_difference(part.strokes, whole.strokes(tile)), 0);
  }
}

TEST(Converter, EachOptionHasAnEffectAndTheSameAsFromAFreshStart) {
  Converter kept(starter(), portrait());
  const cv::Mat plain = flatten(kept.render({}));
  const std::map<std::string, std::string> changes = {
      {"detail", "2"},     {"strokes", "0.5"},      {"line-weight", "2"},
      {"darkness", "1.5"}, {"background", "drawn"}, {"eyes", "135,122,196,114"},
      {"neighbours", "3"}, {"overlap", "8"},        {"search", "cluster"},
      {"lambda", "0.5"},   {"aligned", "true"}};
  ConvertOptions options;
  for (const Option& option : option_table(options, Direction::kToSketch)) {
    if (option.name == std::string("face")) continue;  // it takes a group
    options = {};
    option.set_text(changes.at(option.name));
    const cv::Mat result = flatten(kept.render(options));
    EXPECT_GT(mean_difference(result, plain), 0.02) << option.name;
    const cv::Mat fresh = flatten(Converter(starter(), portrait()).render(options));
    EXPECT_EQ(mean_difference(result, fresh), 0) << option.name;
  }
}

TEST(Converter, DarknessPressesHarderOrLighterAndLeavesThePaperWhite) {
  Converter converter(starter(), portrait());
  double lighter = 0;
  for (const double darkness : {0.5, 1.0, 2.0}) {
    ConvertOptions options;
    options.darkness = darkness;
    const cv::Mat drawing = flatten(converter.render(options));
    EXPECT_GT(graphite(drawing), 1.2 * lighter) << darkness;
    EXPECT_EQ(graphite(drawing({0, 0, 75, 190})), 0);
    lighter = graphite(drawing);
  }
}

TEST(Converter, GivesTheSameOnOneThreadAsOnSeveral) {
  set_threads(1);
  const cv::Mat alone = flatten(Converter(starter(), portrait()).render({}));
  set_threads(3);
  const cv::Mat shared = flatten(Converter(starter(), portrait()).render({}));
  set_threads(0);
  EXPECT_EQ(mean_difference(alone, shared), 0);
}

TEST(Converter, ALayerAtZeroStrengthIsNeutral) {
  Converter converter(starter(), portrait());
  const Layers full = converter.render({});
  EXPECT_GT(cv::countNonZero(full.detail != kNeutral), 1000);
  EXPECT_GT(cv::countNonZero(full.strokes != kNeutral), 10000);
  ConvertOptions options;
  options.detail = options.strokes = 0;
  const Layers none = converter.render(options);
  EXPECT_EQ(cv::countNonZero(none.detail != kNeutral), 0);
  EXPECT_EQ(cv::countNonZero(none.strokes != kNeutral), 0);
}

TEST(Converter, TheBackgroundIsCleanPaperUnlessItIsAskedFor) {
  const cv::Rect flag(0, 0, 75, 190);
  const cv::Rect uniform(30, 340, 100, 35);  // beyond the face's frame
  Converter converter(starter(), portrait());
  const cv::Mat1b drawing = flatten(converter.render({}));
  EXPECT_EQ(graphite(drawing(flag)), 0);
  EXPECT_GT(graphite(drawing(uniform)), 100);
  ConvertOptions options;
  options.background = Background::kDrawn;
  EXPECT_GT(graphite(flatten(converter.render(options))(flag)), 30);

  cv::Mat1b alpha;
  cv::extractChannel(graphite_on_alpha(drawing), alpha, 1);
  EXPECT_EQ(mean_difference(255 - alpha, drawing), 0);
}

TEST(Converter, DrawsEveryFaceOrTheOneThatIsPickedOrSelected) {
  const cv::Rect left(110, 60, 110, 150);
  const cv::Rect right = left + cv::Point(320, 0);
  cv::Mat1b selection = cv::Mat1b::zeros(375, 640);
  selection(left) = 255;
  Converter converter(starter(), couple());
  ConvertOptions options;
  const cv::Mat both = flatten(converter.render(options));
  options.face = 2;
  const cv::Mat second = flatten(converter.render(options));
  const cv::Mat selected = flatten(Converter(starter(), couple(), selection).render({}));
  for (const cv::Mat& face : {both(left), both(right), second(right), selected(left)}) {
    EXPECT_GT(graphite(face), 30);
  }
  EXPECT_EQ(graphite(second(left)), 0);
  EXPECT_EQ(graphite(selected(right)), 0);
  options.face = 3;
  EXPECT_TRUE(fails_with([&] { converter.render(options); }, Fault::kUnsuited, {"3", "1 to 2"}));
}

TEST(Converter, APhotoFollowsItsDrawingAndIsGreyUnlessAskedForColour) {
  const cv::Rect face(120, 95, 90, 100);
  cv::Mat3b drawing;
  cv::cvtColor(flatten(Converter(starter(), portrait()).render({})), drawing, cv::COLOR_GRAY2RGB);
  Converter converter(starter(Direction::kToPhoto), drawing);
  const Layers grey = converter.render({});
  ASSERT_EQ(grey.initial.channels(), 1);
  EXPECT_TRUE(grey.strokes.empty());
  cv::Mat1f likeness;
  cv::matchTemplate(flatten(grey)(face), grey_of(portrait())(face), likeness, cv::TM_CCOEFF_NORMED);
  EXPECT_GT(likeness(0), 0.8);

  ConvertOptions options;
  options.colour = true;
  const cv::Scalar skin = cv::mean(flatten(converter.render(options))(face));
  EXPECT_GT(skin[0], skin[2] + 15);
}

TEST(Converter, SaysWhyItCannotDraw) {
  const auto convert = [](const cv::Mat3b& picture, const ConvertOptions& options) {
    return [=] { Converter(starter(), picture).render(options); };
  };
  EXPECT_TRUE(fails_with(convert(portrait()({0, 0, 85, 200}), {}), Fault::kNoFace, {"--eyes"}));
  ConvertOptions options;
  options.aligned = true;
  EXPECT_TRUE(fails_with(convert(couple(), options), Fault::kUnsuited, {"640×375", "200×250"}));
  options = {};
  options.tuning.overlap = 16;
  EXPECT_TRUE(fails_with(convert(portrait(), options), Fault::kUsage, {"overlap", "16"}));
}

}  // namespace
}  // namespace facesketch
