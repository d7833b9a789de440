// SPDX-License-Identifier: GPL-3.0-or-later
// The text of a recipe, and how its corrections follow the picture.
#include "core/base/opencv.h"
#include "core/convert/convert.h"
#include "core/convert/following.h"
#include "core/image/filters.h"
#include "core/image/picture_file.h"
#include "core/image/warp.h"
#include "tests/support/support.h"

namespace facesketch {
namespace {

cv::Mat3b two_sitters() {
  cv::Mat3b both;
  cv::hconcat(resized(read_picture(hopper_file()), {256, 300}),
              read_picture(astronaut_file())({96, 0, 256, 300}), both);
  return both;
}

Recipe recipe_for(const cv::Mat3b& picture, const std::string& words) {
  Recipe recipe;
  parse_options(option_table(recipe), words);
  return parse_recipe(recipe_text(as_made(recipe, starter().model(), picture,
                                          convert({picture}, starter(), recipe.options))),
                      Direction::kToPhoto);
}

TEST(Recipe, ReadsBackAsItWasWrittenWithPeopleByTheirPlaces) {
  Recipe recipe = recipe_for(
      two_sitters(),
      "--medium ink --leave-out 1 --touch-up erase,5,300,100@0.5,310.25,104 --shift 0.1,0");
  EXPECT_EQ(recipe.direction, Direction::kToSketch);
  EXPECT_TRUE(recipe.options.faces.left_out.empty());
  EXPECT_LT(cv::norm(recipe.options.faces.left_out_at.at(0) - cv::Point2f(133, 95)), 3);
  recipe.options.local = {{"--darkness 1.5", {{{1, 2}, {30, 4}, {5, 60}}}, 2.5F}};
  EXPECT_EQ(parse_recipe(recipe_text(recipe), Direction::kToSketch).options, recipe.options);
}

TEST(Recipe, WhatIsWrongInOneIsNamed) {
  for (const auto& [text, word] :
       std::map<std::string, std::string>{{"medum=ink", "medum"},
                                          {"darkness=9", "darkness"},
                                          {"darkness=1,5", "decimal point"},
                                          {"aligned=yes", "true or false"},
                                          {"output=/tmp/x.png", "output"},
                                          {"save-recipe=/tmp/x", "save-recipe"},
                                          {"[within 1]\noptions=--mask a.png", "mask"},
                                          {"[within 1]\noutline=1,2", "three"},
                                          {"[other]", "other"}}) {
    try {
      parse_recipe("[facesketch]\n" + text, Direction::kToSketch);
      ADD_FAILURE() << text;
    } catch (const Error& error) {
      EXPECT_TRUE(mentions(error.what(), {word}));
    }
  }
  std::string many = "[facesketch]\ntouch-up=";
  for (int i = 0; i < 1001; ++i) many += "keep,9,1,1;";
  EXPECT_TRUE(fails_with([&] { parse_recipe(many, {}); }, Fault::kLimit));
}

TEST(Recipe, FromAGroupItCannotNameAFileToRead) {
  const Recipe recipe =
      parse_recipe("[facesketch]\nlike=" + hopper_file().string() + "\nlike-key=../x", {});
  EXPECT_EQ(recipe.options.sketch.like, "");
  EXPECT_TRUE(mentions(lost_files(recipe, recipe), {"grace_hopper.jpg", "like"}));
}

TEST(Following, CorrectionsGoWithAnyFlipTurnScalingOrKnownCrop) {
  const cv::Mat3b original = two_sitters();
  const Recipe recipe = recipe_for(original, "--touch-up darker,10,200,150 --eyes 360,100,405,103");
  cv::RNG random(1);
  for (int round = 0; round < 60; ++round) {
    const int way = round % 8;
    const cv::Size turned = way % 2 == 0 ? original.size() : cv::Size(original.rows, original.cols);
    cv::Size size(cv::Size2d(turned.width * random.uniform(0.4, 1.8),
                             turned.height * random.uniform(0.4, 1.8)));
    cv::Matx23d move = ways_to_lay(original.size(), size)[way];
    const bool cropped = round % 3 == 0;
    if (cropped) {
      move = chained(shifting(-cv::Point(size) / 7), move);
      size = scaled(size, 0.75);
    }
    const cv::Mat3b picture = warp(original, move, size) * random.uniform(0.7, 1.1);
    const Followed followed = with_corrections(
        {}, recipe, picture, cropped ? std::vector{move} : std::vector<cv::Matx23d>());
    ASSERT_EQ(followed.note, "") << round;
    const FaceChoice& choice = followed.options.faces;
    EXPECT_LT(cv::norm(choice.touch_ups.at(0).points[0] - transformed(move, cv::Point2f(200, 150))),
              0.1)
        << round;
    EXPECT_NEAR(choice.touch_ups[0].radius, 10 * scale_of(move), 0.01);
    EXPECT_LT(cv::norm((mirrors(move) ? choice.eyes.at(0).right : choice.eyes.at(0).left) -
                       transformed(move, cv::Point2f(360, 100))),
              0.1);
  }
}

TEST(Following, WhereTheyCannotFollowTheyAreDroppedWithANote) {
  const Recipe recipe = recipe_for(two_sitters(), "--touch-up darker,10,200,150");
  for (const cv::Mat3b& picture :
       {read_picture(hopper_file()), cv::Mat3b(two_sitters()({40, 20, 440, 260}))}) {
    const Followed followed = with_corrections({}, recipe, picture);
    EXPECT_TRUE(mentions(followed.note, {"dropped"}));
    EXPECT_FALSE(followed.options.faces.has_places());
  }
  EXPECT_EQ(
      with_corrections({}, recipe_for(two_sitters(), "--medium ink"), read_picture(hopper_file()))
          .note,
      "");
}

TEST(Following, ARecipeOfRelease2LeavesOutTheSamePersonAfterAFlipOrAScaling) {
  const cv::Mat3b original = two_sitters();
  const Eyes second = find_faces(original).at(1).eyes;
  const Recipe old = parse_recipe(
      "[facesketch]\nversion=0.2.0\nleave-out=1\neyes-drawn=" + eyes_text(second) + ";", {});
  for (const auto& [way, scale] : {std::pair{0, 1.0}, {4, 1.0}, {0, 1.5}, {4, 0.8}}) {
    const cv::Size size = scaled(original.size(), scale);
    const cv::Matx23d move = ways_to_lay(original.size(), size)[way];
    const cv::Mat3b picture = warp(original, move, size);
    const std::vector<Eyes> drawn =
        convert({picture}, starter(), with_corrections({}, old, picture).options).eyes();
    ASSERT_EQ(drawn.size(), 1);
    EXPECT_LT(cv::norm(between(drawn[0]) - transformed(move, between(second))), 4)
        << way << " " << scale;
  }
}

}  // namespace
}  // namespace facesketch
