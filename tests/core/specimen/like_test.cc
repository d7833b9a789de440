// SPDX-License-Identifier: GPL-3.0-or-later
#include <opencv2/imgproc.hpp>

#include "core/base/parallel.h"
#include "core/convert/convert.h"
#include "core/image/picture_file.h"
#include "core/model/model_file.h"
#include "core/specimen/library.h"
#include "core/training/train_to_file.h"
#include "tests/support/support.h"

namespace facesketch {
namespace {

class Like : public testing::Test {
 protected:
  static cv::Mat drawn(const cv::Mat3b& photo, const std::string& words,
                       const Model& model = read_model({})) {
    ConvertOptions options;
    parse_options(option_table(options), words);
    return convert({photo}, Synthesiser(model, Direction::kToSketch), options).picture();
  }

  // Somebody else, in red chalk on buff paper, with a stamp in the corner.
  std::string example() {
    static const cv::Mat3b drawing = [] {
      cv::Mat3b picture = drawn(read_picture(astronaut_file()), "--medium chalk");
      cv::rectangle(picture, cv::Rect(20, 20, 60, 40), {0, 0, 255}, cv::FILLED);
      return picture;
    }();
    const std::filesystem::path file = folder_ / "drawings/chalk.png";
    if (!std::filesystem::exists(file)) write_picture(file, drawing);
    return file;
  }

  ScratchFolder folder_;
  cv::Mat3b photo_ = resized(read_picture(hopper_file()), {256, 300});
  cv::Rect face_{95, 75, 75, 85};
  cv::Rect beside_{0, 0, 60, 150};
};

TEST_F(Like, TakesPaperAndPigmentFromTheDrawingAndTheFaceFromThePhoto) {
  const cv::Mat3b result = drawn(photo_, "--fade 0 --clothes 2 --like " + example());
  EXPECT_LT(cv::norm(cv::Vec3d(result(0, 0)) - cv::Vec3d(read_picture(example())(0, 0))), 8);
  EXPECT_EQ(mean_difference(result(beside_), cv::Mat3b(beside_.size(), result(0, 0))), 0);
  std::vector<cv::Mat1b> planes;
  cv::split(result, planes);
  EXPECT_EQ(cv::countNonZero(planes[2] > planes[0] + 10), 0) << "the stamp";
  const cv::Scalar uniform = cv::mean(result({40, 250, 40, 40}));
  EXPECT_GT(uniform[0], uniform[1] + 35);
  const auto likeness = [&](const std::string& freedom) {
    cv::Mat1f score;
    cv::matchTemplate(
        grey_of(drawn(photo_, "--like " + example() + " --freedom " + freedom))(face_),
        grey_of(photo_)(face_), score, cv::TM_CCOEFF_NORMED);
    return score(0);
  };
  const float free = likeness("1");
  EXPECT_GT(free, 0.6);
  EXPECT_GT(likeness("0"), free);
}

TEST_F(Like, GivesTheSameOnOneThreadAsOnSeveral) {
  set_threads(1);
  const cv::Mat alone = drawn(photo_, "--like " + example());
  set_threads(3);
  const cv::Mat shared = drawn(photo_, "--like " + example());
  set_threads(0);
  EXPECT_EQ(mean_difference(alone, shared), 0);
}

TEST_F(Like, PaperPigmentAndTransparencyCanBeChosen) {
  const cv::Mat grey = drawn(photo_, "--like " + example() + " --paper white --pigment black");
  ASSERT_EQ(grey.channels(), 1);
  EXPECT_EQ(cv::mean(grey(beside_))[0], 255);
  EXPECT_LT(cv::mean(grey(face_))[0], 230);
  const cv::Mat clear = drawn(photo_, "--like " + example() + " --background transparent");
  EXPECT_EQ(cv::mean(clear(beside_))[3], 0);
  EXPECT_GT(cv::mean(clear(face_))[3], 30);
}

TEST_F(Like, ADrawingWithNoFaceLendsItsMarksAndABlankOneIsRefused) {
  cv::Mat3b sheet(300, 300, cv::Vec3b(250, 250, 250));
  write_picture(folder_ / "blank.png", sheet);
  for (int x = 0; x < 450; x += 2 + x / 50)
    cv::line(sheet, {x, 0}, {x - 150, 300}, {20, 20, 140}, 1, cv::LINE_AA);
  write_picture(folder_ / "lines.png", sheet);
  const cv::Scalar uniform =
      cv::mean(drawn(photo_, "--fade 0 --clothes 2 --like " +
                                 (folder_ / "lines.png").string())({40, 250, 40, 40}));
  EXPECT_GT(uniform[2], uniform[0] + 20);
  EXPECT_TRUE(fails_with([&] { drawn(photo_, "--like " + (folder_ / "blank.png").string()); },
                         Fault::kUnsuited, {"blank.png", "flat"}));
}

TEST_F(Like, ADrawingThatIsReplacedIsReadAgainThoughItsDateIsKept) {
  const std::filesystem::path file = example();
  const auto date = std::filesystem::last_write_time(file);
  EXPECT_FALSE(library_for({}, file)->palette.grey);
  write_picture(file, grey_of(read_picture(file)));
  std::filesystem::last_write_time(file, date);
  EXPECT_TRUE(library_for({}, file)->palette.grey);
}

TEST_F(Like, AnOptionAboutPlannedStrokesIsRefused) {
  EXPECT_TRUE(fails_with([&] { drawn(photo_, "--like a.png --hatching 0"); }, Fault::kUsage,
                         {"hatching", "like"}));
}

TEST_F(Like, AStyleFromDrawingsAloneHoldsThemUnlessItIsShareable) {
  const cv::Mat3b like = drawn(photo_, "--like " + example());
  const auto trained = [&](bool shareable) {
    TrainOptions options;
    options.shareable = shareable;
    train_to_file(find_pairs({folder_ / "drawings"}), options, folder_ / "style.fsm", true, {},
                  [](const auto& unusable) { EXPECT_TRUE(unusable.empty()); });
    return read_model(folder_ / "style.fsm");
  };
  const Model own = trained(false);
  EXPECT_TRUE(own.holds_pictures());
  EXPECT_LT(mean_difference(resized(drawn(photo_, "", own), {32, 37}), resized(like, {32, 37})), 3);
  const Model shared = trained(true);
  EXPECT_FALSE(shared.holds_pictures());
  EXPECT_EQ(shared.strokes.medium, "chalk");
  EXPECT_EQ(cv::Mat3b(drawn(photo_, "", shared))(0, 0), like(0, 0));
}

}  // namespace
}  // namespace facesketch
