// SPDX-License-Identifier: GPL-3.0-or-later
#include <opencv2/imgproc.hpp>

#include "core/image/filters.h"
#include "core/image/picture_file.h"
#include "core/revise/interview.h"
#include "core/revise/look.h"
#include "core/revise/morph.h"
#include "core/revise/start.h"
#include "tests/support/support.h"

namespace facesketch::revise {
namespace {

Sitter sitter_of(const cv::Mat3b& picture, const cv::Mat1b& alpha = {}) {
  return find_sitter(picture, alpha, choose_face(picture, {}), Kind::kAutomatic);
}

const Sitter& collins() {
  static const Sitter sitter =
      sitter_of(read_picture(astronaut_file())(cv::Rect(96, 0, 256, 300)).clone());
  return sitter;
}

const Sitter& average_man() {
  static const Sitter sitter = sitter_of(average_drawing(30, Sex::kMale, starter(), {400, 500}));
  return sitter;
}

Sitter revised(const Sitter& sitter, const std::string& text) {
  ReviseOptions options;
  parse_options(option_table(options), text);
  Sitter result = sitter;
  result.picture = Reviser(sitter).picture(options.revision);
  return result;
}

const cv::Rect2f kOnChin(-0.25F, 1.45F, 0.5F, 0.2F);
const cv::Rect2f kOnEye(0.35F, -0.1F, 0.3F, 0.25F);
const cv::Rect2f kOnForehead(-0.4F, -0.85F, 0.8F, 0.35F);
const cv::Rect2f kOnHair(-0.4F, -1.6F, 0.8F, 0.25F);

cv::Mat1f patch(const Sitter& sitter, const cv::Rect2f& area) {
  return lightness_of(sitter.picture(sitter.under(area)));
}
double level(const Sitter& sitter, const cv::Rect2f& area) {
  return cv::mean(patch(sitter, area))[0];
}
double texture(const Sitter& sitter, const cv::Rect2f& area) {
  const cv::Mat1f grey = patch(sitter, area);
  return cv::mean(cv::abs(grey - blurred(grey, 1.5)))[0];
}

TEST(Revise, TellsADrawingFromAPhotoInColourOrGrey) {
  EXPECT_TRUE(average_man().drawn);
  EXPECT_FALSE(collins().drawn);
  Sitter grey = collins();
  grey.picture.release();
  cv::cvtColor(grey_of(collins().picture), grey.picture, cv::COLOR_GRAY2RGB);
  EXPECT_FALSE(looks_drawn(grey));
}

TEST(Revise, APhotosHairAndSkinAreNotEachOtherNorItsClothes) {
  const Sitter& sitter = collins();
  const auto share = [](const cv::Mat1f& mask, cv::Point2f place) {
    return mask(cv::Point(kHeadSheet.pixel(place)));
  };
  const cv::Point2f crown(0, -1.4F);
  const cv::Point2f cheek(0.6F, 0.6F);
  const cv::Point2f collar(-0.3F, 2.6F);
  EXPECT_GT(share(sitter.hair, crown), 0.9);
  EXPECT_GT(share(sitter.skin, cheek), 0.9);
  for (const cv::Point2f place : {cheek, collar}) EXPECT_LT(share(sitter.hair, place), 0.1);
  for (const cv::Point2f place : {crown, collar}) EXPECT_LT(share(sitter.skin, place), 0.1);
  EXPECT_LT(cv::mean(cv::min(cv::Mat(sitter.hair), cv::Mat(sitter.skin)))[0], 0.004);
}

TEST(Revise, WhatChangesNothingGivesTheSamePixels) {
  for (const char* text :
       {"", "--sex male --age-from 40", "--age-from 40 --age-to 40", "--set smile=0"}) {
    EXPECT_EQ(mean_difference(revised(collins(), text).picture, collins().picture), 0) << text;
  }
}

TEST(Revise, AWiderNoseLeavesTheEyesChinAndHairAsTheyWere) {
  const Sitter wider = revised(average_man(), "--set nose-width=2");
  EXPECT_GT(mean_difference(patch(wider, {-0.4F, 0.5F, 0.8F, 0.3F}),
                            patch(average_man(), {-0.4F, 0.5F, 0.8F, 0.3F})),
            3);
  for (const cv::Rect2f& area : {kOnEye, kOnChin, kOnHair}) {
    EXPECT_LE(mean_difference(patch(wider, area), patch(average_man(), area)),
              area == kOnEye ? 0.2 : 0)
        << area;
  }
}

TEST(Revise, PencilKeepsItsGrainWhenItIsBent) {
  const cv::Rect2f cheek(0.5F, 0.6F, 0.3F, 0.4F);
  EXPECT_GT(texture(revised(average_man(), "--set face-width=2"), cheek),
            0.8 * texture(average_man(), cheek));
}

TEST(Revise, TheBackgroundIsNotBent) {
  Sitter striped = collins();
  striped.picture = collins().picture.clone();
  const cv::Mat1f matte =
      warp(striped.matte, striped.picture_from_sheet(kHeadSheet), striped.picture.size());
  for (int x = 0; x < matte.cols; x += 6) striped.picture.col(x).setTo(0, matte.col(x) < 0.02);
  cv::Mat1b clear;
  cv::erode(matte < 0.02, clear, disc_of(0.25 * eye_distance(striped.eyes)));
  for (const char* text : {"--set face-width=3 --set weight=3", "--set face-width=-3"}) {
    const cv::Mat3b result = revised(striped, text).picture;
    EXPECT_GT(mean_difference(result, striped.picture), 0.3) << text;
    EXPECT_LE(cv::norm(result, striped.picture, cv::NORM_INF, clear), 6) << text;
  }
}

TEST(Revise, ATurnedPictureGivesTheTurnedResult) {
  const char* text = "--set weight=2 --glasses round --move mouth=0.1,0";
  cv::Mat3b turned;
  cv::rotate(collins().picture, turned, cv::ROTATE_90_CLOCKWISE);
  cv::rotate(revised(sitter_of(turned), text).picture, turned, cv::ROTATE_90_COUNTERCLOCKWISE);
  const cv::Mat3b upright = revised(collins(), text).picture;
  EXPECT_LT(mean_difference(turned, upright), 0.15 * mean_difference(collins().picture, upright));
}

TEST(Revise, AgeAddsLinesAndGreysTheHair) {
  const Sitter old = revised(average_man(), "--age-from 30 --age-to 80");
  EXPECT_GT(texture(old, kOnForehead), 1.3 * texture(average_man(), kOnForehead));
  EXPECT_GT(level(old, kOnHair), level(average_man(), kOnHair) + 30);

  const auto warmth = [](const Sitter& sitter) {
    const cv::Scalar colour = cv::mean(sitter.picture(sitter.under(kOnHair)));
    return colour[0] - colour[2];
  };
  EXPECT_LT(warmth(revised(collins(), "--age-from 40 --age-to 80")), 0.6 * warmth(collins()));
}

TEST(Revise, AMoleStaysAtEveryAge) {
  Sitter marked = average_man();
  marked.picture = marked.picture.clone();
  cv::circle(marked.picture, on_face(marked.eyes, {0.6F, 0.55F}), 2, cv::Scalar::all(60),
             cv::FILLED);
  marked.drawn = false;
  for (const char* text : {"--age-from 30 --age-to 80", "--age-from 70 --age-to 25"}) {
    double darkest = 0;
    cv::minMaxLoc(patch(revised(marked, text), {0.45F, 0.4F, 0.3F, 0.35F}), &darkest);
    EXPECT_LT(darkest, 100) << text;
  }
}

TEST(Revise, BeardsAndGlassesGoWhereTheyBelongInTheDrawingsGrey) {
  const Sitter& bare = average_man();
  const Sitter bearded = revised(bare, "--beard full");
  EXPECT_LT(level(bearded, kOnChin), level(bare, kOnChin) - 40);
  EXPECT_EQ(level(bearded, kOnEye), level(bare, kOnEye));
  EXPECT_EQ(level(revised(bare, "--beard moustache"), kOnChin), level(bare, kOnChin));
  EXPECT_LT(level(revised(bare, "--glasses dark"), kOnEye), level(bare, kOnEye) - 40);
  EXPECT_TRUE(std::all_of(bearded.picture.begin(), bearded.picture.end(), is_neutral));
}

TEST(Revise, TransparencyIsKeptAndHoldsWhatIsAdded) {
  Sitter lines = average_man();
  lines.alpha = 255 - grey_of(lines.picture);
  const cv::Mat4b result = Reviser(lines).picture_with_alpha({.beard = Beard::kFull});
  EXPECT_EQ(result(0, 0)[3], 0);
  EXPECT_GT(cv::mean(result(lines.under(kOnChin)))[3],
            cv::mean(lines.alpha(lines.under(kOnChin)))[0] + 40);
}

TEST(Revise, TwoOppositeErrorsAverageOut) {
  const Sitter& truth = average_man();
  const Sitter wide = sitter_of(revised(truth, "--set weight=3 --set face-length=2").picture);
  Sitter mean = truth;
  mean.picture =
      morph({wide, sitter_of(revised(truth, "--set weight=-3 --set face-length=-2").picture)})
          .picture;
  const auto error = [&](const Sitter& one) {
    const cv::Rect face = truth.under({-1.3F, 0.5F, 2.6F, 1.6F});
    return mean_difference(blurred(one.picture(face), 1.5), blurred(truth.picture(face), 1.5));
  };
  EXPECT_LT(error(mean), 0.75 * error(wide));
}

TEST(Revise, ADraftShowsWhatTheResultWillBe) {
  Interview interview({collins().picture});
  ReviseOptions options;
  parse_options(option_table(options), "--set weight=3 --glasses dark");
  const cv::Rect head = collins().under(kWholeHead);
  const cv::Mat3b result = interview.picture(options)(head);
  const Draft draft = interview.draft(options, {head.size()});
  EXPECT_LT(mean_difference(draft.picture, result),
            0.1 * mean_difference(collins().picture(head), result));
  const Draft blurry = interview.draft(options, {.room = head.size(), .hair_blurred = true});
  const Sitter before{draft.picture, {}, draft.eyes};
  const Sitter after{blurry.picture, {}, draft.eyes};
  EXPECT_LT(texture(after, kOnHair), 0.3 * texture(before, kOnHair));
  EXPECT_NEAR(texture(after, kOnEye), texture(before, kOnEye), 0.1);
}

TEST(Revise, AFaceThatIsCutOffOrOnlyPointedAtCanStillBeRevised) {
  const cv::Mat3b blank(40, 30, cv::Vec3b::all(200));
  const Sitter sitter =
      find_sitter(blank, {}, choose_face(blank, {.eyes = Eyes{{1, 2}, {28, 9}}}), Kind::kPhoto);
  const Sitter result = revised(
      sitter, "--set weight=3 --age-from 3 --age-to 85 --beard full --glasses dark --caricature 2");
  EXPECT_GT(mean_difference(result.picture, blank), 0);
  EXPECT_TRUE(fails_with([&] { choose_face(blank, {}); }, Fault::kNoFace));
  EXPECT_TRUE(fails_with([&] { choose_face(collins().picture, {.face = 2}); }, Fault::kUnsuited,
                         {"no face 2"}));
}

}  // namespace
}  // namespace facesketch::revise
