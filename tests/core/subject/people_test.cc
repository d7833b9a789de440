// SPDX-License-Identifier: GPL-3.0-or-later
// Seeing each person for what they are.
#include "core/base/opencv.h"
#include "core/convert/convert.h"
#include "core/image/filters.h"
#include "core/image/picture_file.h"
#include "core/image/warp.h"
#include "tests/support/support.h"

namespace facesketch {
namespace {

Conversion drawn_with(const Input& input, const std::string& words = "") {
  ConvertOptions options;
  parse_options(option_table(options), words);
  return convert(input, starter(), options);
}

cv::Mat3b small_hopper() { return resized(read_picture(hopper_file()), {256, 300}); }

cv::Mat3b beside(const cv::Mat3b& left, const cv::Mat3b& right) {
  cv::Mat3b both;
  cv::hconcat(left, right, both);
  return both;
}

double mean_on(const cv::Mat& picture, const Eyes& head, cv::Point2f centre, float radius) {
  return cv::mean(picture(box_on_face(head, centre, radius) & cv::Rect({}, picture.size())))[0];
}

TEST(People, AFadedSepiaPrintIsDrawnAsStronglyAsAFreshPhotoBesideIt) {
  cv::Mat3b faded;
  cv::transform(grey_of(small_hopper()) * 0.45 + 120, faded, cv::Matx31f(1.05F, 0.95F, 0.78F));
  const cv::Mat1b drawing = drawn_with({beside(small_hopper(), faded)}).picture();
  const cv::Rect face(100, 80, 70, 80);
  const auto spread_in = [&](const cv::Rect& place) {
    return percentile(drawing(place), 0.9) - percentile(drawing(place), 0.05);
  };
  EXPECT_NEAR(spread_in(face + cv::Point(256, 0)), spread_in(face), 0.25 * spread_in(face));
}

TEST(People, ADimPersonInACollageHasHairAndShoulders) {
  const cv::Mat3b collins = read_picture(astronaut_file())({96, 0, 256, 300});
  const Conversion conversion =
      drawn_with({beside(beside(small_hopper(), collins * 0.2), small_hopper())});
  const Eyes dim = conversion.eyes().at(1);
  EXPECT_GT(mean_on(conversion.matte(), dim, {0, -1.4F}, 0.2F), 220);
  EXPECT_GT(mean_on(conversion.matte(), dim, {0, 3.2F}, 0.6F), 220);
}

TEST(People, EveryoneOnAYearbookPageHasHairAndShoulders) {
  SKIP_WITHOUT_SHARED_DATA();
  const Conversion conversion =
      drawn_with({read_picture(shared_data("faults/crowd49.jpg"))}, "--strokes 0");
  ASSERT_EQ(conversion.eyes().size(), 49);
  const cv::Mat1b matte = conversion.matte();
  for (const Eyes& head : conversion.eyes()) {
    EXPECT_GT(mean_on(matte, head, {0, -1.2F}, 0.15F), 127) << between(head);
    EXPECT_GT(mean_on(matte, head, {0, 2.35F}, 0.3F), 127) << between(head);
  }
}

TEST(People, SomeoneWhoIsLeftOutIsNotInTheDrawnBackgroundEither) {
  const cv::Mat3b collins = read_picture(astronaut_file())({96, 0, 256, 300});
  const cv::Mat1b drawing =
      drawn_with({beside(small_hopper(), collins)}, "--leave-out 1 --background drawn").picture();
  cv::Mat3b colour;
  cv::cvtColor(drawing, colour, cv::COLOR_GRAY2RGB);
  EXPECT_EQ(find_faces(colour).size(), 1);
  const cv::Mat1b face = blurred(drawing, 2.5)({100, 40, 70, 120});
  EXPECT_LT(percentile(face, 0.98) - percentile(face, 0.02), 45);
}

TEST(People, AnEyeBeyondTheEdgeIsNoError) {
  const cv::Mat3b photo = read_picture(hopper_file());
  for (const cv::Rect part :
       {cv::Rect(0, 0, 280, 600), {0, 0, 296, 600}, {235, 0, 277, 600}, {0, 195, 512, 405}}) {
    for (const char* words : {"", "--medium stencil", "--medium watercolour"})
      EXPECT_LT(cv::mean(drawn_with({photo(part).clone()}, words).picture())[0], 252) << part;
  }
}

TEST(People, SwappedEyesGiveTheSameDrawing) {
  EXPECT_EQ(mean_difference(drawn_with({small_hopper()}, "--eyes 154,93,111,95").picture(),
                            drawn_with({small_hopper()}, "--eyes 111,95,154,93").picture()),
            0);
}

TEST(People, AProfileCanBePickedAndFramedAndHasSkin) {
  SKIP_WITHOUT_SHARED_DATA();
  const auto photo = [](const char* name) {
    return cv::Mat3b(resized(read_picture(shared_data("generated-varied") / name), {400, 400}));
  };
  const cv::Mat3b two = beside(photo("sdxl-0036345.jpg"), photo("schnell-0014943.jpg"));
  const Conversion framed = drawn_with({two}, "--framing bust");
  const Layout& layout = framed.scene.layout;
  ASSERT_EQ(layout.heads_on(layout.picture).size(), 2);
  for (const Eyes& head : layout.heads_on(layout.picture)) {
    const cv::Rect box = box_on_face(head, {}, 2);
    EXPECT_EQ(box & cv::Rect({}, layout.picture), box);
    EXPECT_GT(mean_on(framed.parts(), head, {0, 0.6F}, 0.25F), 200);
  }
  const cv::Mat1b second = drawn_with({two}, "--face 2").matte();
  EXPECT_LT(cv::mean(second.colRange(0, 380))[0], 5);
  EXPECT_GT(cv::mean(second.colRange(420, 800))[0], 60);
}

TEST(People, ASmallFaceGetsAFinerPoint) {
  cv::Mat3b wide(1800, 2400, cv::Vec3b(200, 210, 220));
  const cv::Mat3b photo = small_hopper();
  photo.copyTo(wide({{1000, 1500}, photo.size()}));
  const cv::Rect face(100, 80, 70, 80);
  cv::Mat1f likeness;
  for (const char* medium : {"--medium pencil", "--medium ink"}) {
    const cv::Mat drawing = drawn_with({wide}, medium).picture()(face + cv::Point(1000, 1500));
    const auto shapes = [](const cv::Mat1f& grey) {
      return cv::Mat1f(blurred(grey, 1) - blurred(grey, 4));
    };
    cv::matchTemplate(shapes(channel_of(drawing, 0)), shapes(grey_of(photo(face))), likeness,
                      cv::TM_CCOEFF_NORMED);
    EXPECT_GT(likeness(0), 0.7) << medium;
  }
}

TEST(People, AnAnimalThatIsCutOutHasFurAndAHeadButNoHumanFeatures) {
  SKIP_WITHOUT_SHARED_DATA();
  const cv::Mat3b dog = read_picture(shared_data(
      "portraits/candid/woman-with-dog-full-length.jpg"))({310, 20, 200, 230})
                            .clone();
  cv::Mat1b alpha;
  cv::transform(dog, alpha, cv::Matx14f(40, -40, 0, -100));
  cv::morphologyEx(alpha, alpha, cv::MORPH_CLOSE, disc_of(8));
  const Conversion conversion = drawn_with({dog, alpha}, "--framing head");
  const cv::Mat1b& regions = conversion.scene.regions;
  EXPECT_GT(cv::countNonZero(regions == kFur), 0.95 * cv::countNonZero(regions));
  EXPECT_TRUE(conversion.scene.faces.empty());
}

TEST(People, EyesThatArePlacedOnNoFaceCutNoOval) {
  const cv::Mat3b flag = read_picture(hopper_file())({0, 0, 150, 330}).clone();
  const Conversion conversion = drawn_with({flag}, "--eyes 50,150,90,150");
  EXPECT_EQ(cv::countNonZero(conversion.matte() < 255), 0);
}

TEST(People, SeparatePhotosAreCutOutAndOverlapInTheirOrder) {
  const cv::Mat3b collins = read_picture(astronaut_file())({96, 0, 256, 300});
  Input input{cv::Mat3b(340, 420, cv::Vec3b::all(255))};
  input.photos = {{collins * 0.4 + cv::Scalar::all(130), {}, {150, 0}},
                  {small_hopper(), {}, {0, 40}}};
  for (const PlacedPhoto& photo : input.photos)
    photo.pixels.copyTo(input.picture({photo.corner, photo.pixels.size()}));
  const Conversion conversion = drawn_with(input);
  ASSERT_EQ(conversion.eyes().size(), 2);
  // The upper photo's background hid this eye.
  const Eyes hidden = conversion.eyes()[1];
  EXPECT_LT(cv::norm(hidden.left - cv::Point2f(257, 101)), 3);
  EXPECT_GT(mean_on(conversion.matte(), hidden, {-0.9F, -0.6F}, 0.1F), 240);
  EXPECT_LT(percentile(cv::Mat1b(conversion.picture())(box_on_face(hidden, {}, 0.8F)), 0.02), 120);
  EXPECT_EQ(conversion.matte()(100, 30), 0);
}

}  // namespace
}  // namespace facesketch
