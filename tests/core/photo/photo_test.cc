// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/photo/photo.h"

#include <opencv2/imgproc.hpp>

#include "core/convert/convert.h"
#include "core/image/filters.h"
#include "core/image/picture_file.h"
#include "core/photo/caption.h"
#include "core/photo/composite.h"
#include "tests/support/support.h"

namespace facesketch {
namespace {

const cv::Vec3b kTan(188, 138, 104);
const cv::Vec3b kPaper = cv::Vec3b::all(255);

// facesketch's drawing of Eileen Collins (NASA), which a test may add to. Places are in eye
// distances, as in on_face.
struct Sitting {
  cv::Mat3b sheet;
  Face face;

  Sitting() {
    static const std::pair<cv::Mat3b, Face> drawn = [] {
      const cv::Mat3b drawing = read_picture(source_file("tests/core/photo/astronaut-drawn.jpg"));
      return std::pair(drawing, largest_face(drawing));
    }();
    sheet = drawn.first.clone();
    face = drawn.second;
  }

  [[nodiscard]] cv::Mat1b patch(cv::Point2f centre, cv::Size2f half_axes) const {
    cv::Mat1b where = cv::Mat1b::zeros(sheet.size());
    fill_on_face(where, face.eyes, centre, half_axes);
    return where;
  }

  [[nodiscard]] cv::Vec3b colour(const cv::Mat3b& photo, cv::Point2f centre,
                                 float radius = 0.1F) const {
    const cv::Scalar mean = cv::mean(photo, patch(centre, {radius, radius}));
    return cv::Vec3d(mean[0], mean[1], mean[2]);
  }

  [[nodiscard]] Scene scene() const {
    Scene made{SceneKind::kDrawing, layout_around(sheet.size(), {{face}}, {})};
    made.colour = sheet;
    return made;
  }

  [[nodiscard]] cv::Mat3b photo(const PhotoOptions& options = {.skin = kTan}) const {
    return composite_of(scene(), 1, options).photo;
  }
};

bool is_skin(const cv::Vec3b& colour) { return colour[0] > colour[2] + 35 && colour[0] > 90; }
bool is_backdrop(const cv::Vec3b& colour) { return colour[0] > 175 && colour[2] > colour[0]; }

TEST(NetworkPhoto, TheCheeksHaveTheColourAskedForAndTheNeckItsHue) {
  const Sitting sitting;
  for (const cv::Vec3b& skin : {cv::Vec3b(238, 208, 190), kTan, cv::Vec3b(60, 40, 32)}) {
    const cv::Mat3b photo = sitting.photo({.skin = skin});
    const cv::Scalar cheeks = cv::mean(photo, sitting.patch({-0.55F, 0.55F}, {0.18F, 0.18F}) |
                                                  sitting.patch({0.55F, 0.55F}, {0.18F, 0.18F}));
    for (int i = 0; i < 3; ++i) EXPECT_NEAR(cheeks[i], skin[i], 12) << skin;
    const cv::Vec3f neck = sitting.colour(photo, {0, 1.95F});
    EXPECT_NEAR(neck[1] / neck[0], 1.0 * skin[1] / skin[0], 0.1) << skin;
  }
}

TEST(NetworkPhoto, HairEyesAndClothesEachTakeTheirOwnColour) {
  const Sitting sitting;
  const cv::Mat3b photo = sitting.photo({.skin = kTan,
                                         .hair = cv::Vec3b(40, 140, 40),
                                         .eyes = cv::Vec3b(60, 110, 200),
                                         .clothes = cv::Vec3b(140, 40, 160)});
  const cv::Vec3b hair = sitting.colour(photo, {0, -1.45F});
  EXPECT_GT(hair[1], 1.8 * hair[0]) << hair;
  const cv::Vec3b iris = sitting.colour(photo, {-0.5F, 0}, 0.06F);
  EXPECT_GT(iris[2], iris[0]) << iris;
  const cv::Vec3b clothes = sitting.colour(photo, {1.5F, 3});
  EXPECT_GT(clothes[2], 1.8 * clothes[1]) << clothes;
}

TEST(NetworkPhoto, AnAgeAndASexShowOnTheFace) {
  const Sitting sitting;
  const cv::Mat1b face = sitting.patch({0, 0.4F}, {0.8F, 1.1F});
  const auto apart = [&](const PhotoOptions& first, const PhotoOptions& second) {
    return cv::norm(sitting.photo(first), sitting.photo(second), cv::NORM_L1, face) /
           (3 * cv::countNonZero(face));
  };
  EXPECT_GT(apart({.age = 20}, {.age = 75}), 2);
  EXPECT_GT(apart({.sex = Sex::kFemale}, {.sex = Sex::kMale}), 1);
}

TEST(NetworkPhoto, AMoleABeardAndDarkLensesAreKept) {
  Sitting sitting;
  const PhotoOptions options{.skin = kTan, .beard = cv::Vec3b(20, 30, 70)};
  const cv::Mat3b without = sitting.photo(options);
  cv::Mat1b bristles(sitting.sheet.size());
  cv::RNG(1).fill(bristles, cv::RNG::UNIFORM, 0, 160);
  cv::blur(bristles, bristles, {1, 3});
  cv::Mat3b beard;
  cv::cvtColor(bristles, beard, cv::COLOR_GRAY2RGB);
  beard.copyTo(sitting.sheet, sitting.patch({0, 1.55F}, {0.45F, 0.22F}));
  sitting.sheet.setTo(cv::Scalar::all(50), sitting.patch({0.4F, -0.7F}, {0.035F, 0.035F}));
  for (const float side : {-0.52F, 0.52F})
    sitting.sheet.setTo(cv::Scalar::all(45), sitting.patch({side, 0.03F}, {0.4F, 0.27F}));
  const cv::Mat3b with = sitting.photo(options);
  const auto kept = [&](cv::Point2f place, float radius) {
    return lightness(sitting.colour(with, place, radius)) /
           lightness(sitting.colour(without, place, radius));
  };
  EXPECT_LT(kept({0.4F, -0.7F}, 0.02F), 0.75);
  EXPECT_LT(kept({0, 1.55F}, 0.12F), 0.55);
  EXPECT_FALSE(is_skin(sitting.colour(with, {0, 1.55F})));
  EXPECT_LT(lightness(sitting.colour(with, {0.52F, 0.03F}, 0.2F)), 60);
}

TEST(NetworkPhoto, ATattooKeepsItsStrokes) {
  Sitting sitting;
  cv::Mat1b ink = cv::Mat1b::zeros(sitting.sheet.size());
  const cv::Point start = on_face(sitting.face.eyes, {0.42F, 0.62F});
  cv::putText(ink, "13", start, cv::FONT_HERSHEY_SIMPLEX, 0.5, 255, 1);
  sitting.sheet.setTo(cv::Scalar::all(30), ink);
  cv::Mat1b around;
  cv::dilate(ink, around, disc_of(3));
  const cv::Mat1b grey = grey_of(sitting.photo());
  EXPECT_LT(cv::mean(grey, ink)[0], 0.8 * cv::mean(grey, around & ~ink)[0]);
}

TEST(NetworkPhoto, TeethAreIvoryOnAnySkin) {
  const Sitting sitting;
  const std::vector<cv::Point2f>& at = sitting.face.landmarks;
  const cv::Rect upper_teeth(cv::Point(0.62 * at[13] + 0.38 * at[14]) - cv::Point(6, 1),
                             cv::Size(13, 2));
  for (const cv::Vec3b& skin : {cv::Vec3b(230, 190, 170), cv::Vec3b(80, 52, 40)}) {
    const cv::Scalar teeth = cv::mean(sitting.photo({.skin = skin})(upper_teeth));
    EXPECT_GT(teeth[1], std::min(1.4 * skin[1], 165.0)) << teeth;
    EXPECT_GT(teeth[1], 0.82 * teeth[0]) << "pink: " << teeth;
  }
}

TEST(NetworkPhoto, HandwritingAndAScansEdgeStayOut) {
  Sitting sitting;
  cv::copyMakeBorder(sitting.sheet, sitting.sheet, 0, 0, 0, 120, cv::BORDER_CONSTANT,
                     cv::Scalar::all(255));
  cv::putText(sitting.sheet, "No. 4471", {300, 60}, cv::FONT_HERSHEY_SCRIPT_SIMPLEX, 0.7, {}, 2);
  cv::line(sitting.sheet, {408, 0}, {414, 374}, {}, 4);
  const cv::Mat1b grey = grey_of(sitting.photo());
  for (const cv::Rect wall : {cv::Rect(300, 0, 120, 200), {400, 200, 20, 100}})
    EXPECT_GT(percentile(grey(wall), 0.001), 185) << wall;
}

TEST(NetworkPhoto, ADarkBackgroundDoesNotBecomeHairEvenAfterABrushStroke) {
  Sitting sitting;
  cv::Mat1b background;
  cv::erode(composite_of(sitting.scene(), 1, {}).matte < 30, background, disc_of(2));
  sitting.sheet.setTo(cv::Scalar::all(70), background);
  Scene brushed = sitting.scene();
  brushed.brushed_parts = cv::Mat3b::zeros(sitting.sheet.size());
  brushed.brushed_parts.setTo(cv::Scalar(0, 255, 0), sitting.patch({0, 2.6F}, {0.3F, 0.2F}));
  for (const Scene& scene : {sitting.scene(), brushed}) {
    const cv::Mat1b matte = composite_of(scene, 1, {}).matte;
    EXPECT_LT(cv::mean(matte, background)[0], 25);
    EXPECT_GT(cv::mean(matte, sitting.patch({0, -0.3F}, {1, 1.4F}))[0], 250);
  }
}

TEST(NetworkPhoto, AHeadThatIsDrawnAloneGetsANeckAndClothes) {
  Sitting sitting;
  sitting.sheet.setTo(kPaper, ~sitting.patch({0, -0.15F}, {1.6F, 1.9F}));
  const cv::Mat3b photo = sitting.photo({.skin = kTan, .clothes = cv::Vec3b(40, 60, 140)});
  EXPECT_TRUE(is_skin(sitting.colour(photo, {0, 2})));
  for (const float side : {-1.3F, 1.3F}) {
    const cv::Vec3b shoulder = sitting.colour(photo, {side, 2.9F});
    EXPECT_GT(shoulder[2], shoulder[0] + 50) << shoulder;
  }
  EXPECT_TRUE(is_backdrop(sitting.colour(photo, {1.9F, 1.2F})));
}

TEST(NetworkPhoto, EachOfSeveralHeadsKeepsItsFace) {
  const Sitting one;
  for (const cv::Point second : {cv::Point(260, 60), cv::Point(0, 300)}) {
    Scene scene{SceneKind::kDrawing, {}};
    scene.colour = cv::Mat3b(one.sheet.size() + cv::Size(second), kPaper);
    for (const cv::Point corner : {cv::Point(), second})
      one.sheet.copyTo(scene.colour({corner, one.sheet.size()}));
    const Face other =
        transformed(cv::Matx23d(1, 0, second.x, 0, 1, second.y), std::vector{one.face})[0];
    scene.layout = layout_around(scene.colour.size(), {{one.face, other}}, {});
    const cv::Mat3b photo = composite_of(scene, 1, {.skin = kTan}).photo;
    for (const cv::Point corner : {cv::Point(), second}) {
      for (const cv::Point2f place : {cv::Point2f(0, 1.45F), {0, -0.25F}})
        EXPECT_TRUE(is_skin(one.colour(photo({corner, one.sheet.size()}), place)))
            << corner << place;
    }
  }
}

TEST(NetworkPhoto, ADrawingOnItsSideGivesThePhotoOnItsSide) {
  const Sitting sitting;
  const auto photo_of = [](const cv::Mat3b& drawing) {
    return convert({drawing}, starter(Direction::kToPhoto), {.photo = {.skin = kTan}}).picture();
  };
  const Turn turn{1, sitting.sheet.size()};
  EXPECT_LT(mean_difference(photo_of(turn(sitting.sheet)), turn(photo_of(sitting.sheet))), 2);
}

TEST(NetworkPhoto, TheDetailLayerHoldsAllButTheBroadFormAndColour) {
  const Sitting sitting;
  const cv::Size size = sitting.sheet.size();
  const auto layers_at = [&](double detail) {
    return network_photo(sitting.scene(), detail, {.skin = kTan})
        .renderer(size)({size, {{}, size}});
  };
  const Layers usual = layers_at(1);
  ASSERT_EQ(usual.size(), 2U);
  EXPECT_EQ(mean_difference(flatten(usual), sitting.photo()), 0);
  EXPECT_NEAR(cv::mean(usual[1].pixels)[0], kNeutral, 0.5);
  EXPECT_GT(mean_difference(flatten(usual), usual[0].pixels), 1);
  const Layers none = layers_at(0);
  EXPECT_EQ(mean_difference(flatten(none), none[0].pixels), 0);
}

TEST(NetworkPhoto, ABrushTurnsHairIntoCloth) {
  const Sitting sitting;
  Scene scene = sitting.scene();
  scene.brushed_parts = cv::Mat3b::zeros(sitting.sheet.size());
  scene.brushed_parts.setTo(cv::Scalar(0, 255, 0), sitting.patch({0, -1.4F}, {0.7F, 0.25F}));
  const cv::Mat3b photo = composite_of(scene, 1, {.clothes = cv::Vec3b(40, 60, 160)}).photo;
  const cv::Vec3b hat = sitting.colour(photo, {0, -1.4F});
  EXPECT_GT(hat[2], 2 * hat[0]) << hat;
}

TEST(NetworkPhoto, AStrokeOnTheChestLeavesTheCrownAsItWas) {
  Sitting sitting;
  // Half a cap, which the network is unsure of.
  sitting.sheet.setTo(cv::Scalar::all(150), sitting.patch({0.5F, -1.4F}, {0.8F, 0.45F}));
  Scene scene = sitting.scene();
  const cv::Mat3b before = composite_of(scene, 1, {}).parts;
  scene.brushed_parts = cv::Mat3b::zeros(sitting.sheet.size());
  scene.brushed_parts.setTo(cv::Scalar(0, 255, 0), sitting.patch({0, 2.9F}, {0.2F, 0.1F}));
  const cv::Mat3b after = composite_of(scene, 1, {}).parts;
  const cv::Mat1b crown = sitting.patch({0, -1.3F}, {1.1F, 0.45F});
  EXPECT_LT(cv::norm(before, after, cv::NORM_L1, crown) / cv::countNonZero(crown), 3);
}

TEST(NetworkPhoto, ItsMatteAndPartsAreThoseOfThePhoto) {
  const Sitting sitting;
  const Photo made = network_photo(sitting.scene(), 1, {});
  for (const auto& [place, part] :
       {std::pair{cv::Point2f(0, 0.4F), 0}, {{1.5F, 3}, 1}, {{0, -1.45F}, 2}}) {
    EXPECT_GT(sitting.colour(made.parts, place)[part], 160) << place;
    EXPECT_GT(made.matte(cv::Point(on_face(sitting.face.eyes, place))), 250) << place;
  }
  EXPECT_EQ(made.matte(2, 2), 0);
}

TEST(PhotoChoice, AStyleOfPairsGivesItsOwnPhotoUntilSomethingIsDescribed) {
  Model model = starter(Direction::kToPhoto).model();
  EXPECT_TRUE(uses_network(model, {}));
  model.shareable = false;
  EXPECT_FALSE(uses_network(model, {.caption = true, .case_name = "17"}));
  EXPECT_TRUE(uses_network(model, {.colour = true}));
  EXPECT_TRUE(uses_network(model, {.clothes = kTan}));
  EXPECT_TRUE(uses_network(model, {.age = 40}));
}

TEST(PhotoCaption, ACaseGetsALineOfItsOwnAndIsShownAsText) {
  const cv::Size size(400, 500);
  const cv::Mat2b plain = caption_band(size, "");
  for (const std::string name : {"17/204", "<b>&\n\xff %s"}) {
    const cv::Mat2b band = caption_band(size, name);
    ASSERT_EQ(band.rows, 2 * plain.rows);
    EXPECT_EQ(mean_difference(band.rowRange(0, plain.rows), plain), 0);
    EXPECT_GT(cv::mean(band.rowRange(plain.rows, band.rows))[0], 30);
  }
  EXPECT_EQ(caption_band({20, 9}, "17").size(), cv::Size(20, 9));
}

}  // namespace
}  // namespace facesketch
