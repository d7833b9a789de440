// SPDX-License-Identifier: GPL-3.0-or-later
// Who and what a scene finds in a snapshot.
#include <opencv2/imgproc.hpp>

#include "core/image/filters.h"
#include "core/image/picture_file.h"
#include "core/subject/cast.h"
#include "core/subject/scene.h"
#include "tests/support/support.h"

namespace facesketch {
namespace {

Scene scene_in(const Input& input, const FaceChoice& choice = {},
               SceneKind kind = SceneKind::kPhoto) {
  const Heads heads =
      corrected_heads(input.picture, find_heads(input.picture), choice.eyes, choice.false_faces);
  const People people = find_people(input, heads, {kind});
  const Cast cast = choose_cast(people, by_places(choice, people, {}));
  return scene_of(sheets_of(input, people, layout_around(input.picture.size(), cast, Frame())), {});
}

// Places are shares of the width and the height.
uint8_t at(const cv::Mat1b& sheet, double x, double y) {
  return sheet(cvRound(y * sheet.rows), cvRound(x * sheet.cols));
}

TEST(Scene, HasTheRegionsOfAPhotoAndOfADrawing) {
  const cv::Mat3b photo = read_picture(astronaut_file());
  cv::Mat3b drawing;
  cv::cvtColor(grey_of(photo) * 0.8 + 70, drawing, cv::COLOR_GRAY2RGB);
  for (const Scene& scene : {scene_in({photo}), scene_in({drawing}, {}, SceneKind::kDrawing)}) {
    for (const auto& [place, region] : {std::pair<cv::Point, Region>{{225, 38}, kHair},
                                        {{200, 125}, kSkin},
                                        {{203, 101}, kIris},
                                        {{250, 89}, kBrow},
                                        {{224, 146}, kTeeth},
                                        {{224, 154}, kLips},
                                        {{150, 320}, kOther},
                                        {{330, 60}, kBlank}}) {
      EXPECT_EQ(scene.regions(place), region) << place;
    }
  }
}

TEST(Scene, AllThatACutOutKeptIsInTheMatteAndAMaskHasTheLastWord) {
  const cv::Mat3b photo = read_picture(hopper_file());
  cv::Mat1b kept(photo.size(), 255);
  kept.colRange(400, photo.cols) = 0;
  EXPECT_EQ(mean_difference(scene_in({photo, kept}).mask, kept), 0);
  const cv::Mat1b mask = ~kept;
  EXPECT_EQ(mean_difference(scene_in({photo, kept, {}, mask}).mask, mask), 0);
}

TEST(Scene, PlacedEyesCorrectOneFaceOrAddOneAndKeepTheOthers) {
  cv::Mat3b both;
  cv::hconcat(read_picture(astronaut_file()), read_picture(hopper_file()).rowRange(0, 512), both);
  const Eyes corrected{{202, 100}, {248, 104}};
  const Eyes added{{380, 400}, {430, 400}};
  const std::vector<Face> faces = scene_in({both}, {.eyes = {added, corrected}}).layout.cast.faces;
  ASSERT_EQ(faces.size(), 2);
  EXPECT_EQ(faces[0].eyes, corrected);
  EXPECT_EQ(scene_in({both}, {.eyes = {added}}).layout.cast.profiles.at(0).eyes, added);
  EXPECT_EQ(scene_in({both}, {.left_out = {1}}).layout.cast.faces, std::vector{faces[1]});
  EXPECT_TRUE(fails_with(
      [&] {
        scene_in({both}, {.left_out = {1, 2}});
      },
      Fault::kUnsuited, {"nobody"}));
}

TEST(Scene, OnePersonOfAGroupIsCutAlongTheirOwnOutline) {
  SKIP_WITHOUT_SHARED_DATA();
  const cv::Mat3b group = read_picture(shared_data("portraits/candid/group-meeting.jpg"));
  const cv::Mat1b third = scene_in({group}, {.face = 3}).mask;
  EXPECT_GT(at(third, 0.58, 0.85), 200);  // her shoulder, below the man behind
  EXPECT_LT(at(third, 0.62, 0.4), 30);    // his chest
  EXPECT_LT(at(third, 0.85, 0.7), 30);    // the woman seen from behind
  const cv::Mat1b rest = scene_in({group}, {.left_out = {3}}).mask;
  EXPECT_LT(at(rest, 0.55, 0.85), 30);
  EXPECT_GT(at(rest, 0.85, 0.7), 200);
}

TEST(Scene, TakesInProfilesBacksOfHeadsAndPetsButNotTheBackground) {
  SKIP_WITHOUT_SHARED_DATA();
  struct Case {
    const char* name;
    cv::Point2d inside;
    cv::Point2d outside;
  };
  for (const auto& [name, inside, outside] :
       {Case{"woman-lost-profile", {0.5, 0.3}, {0.1, 0.1}},
        {"woman-hat-from-behind", {0.5, 0.7}, {0.5, 0.1}},
        {"man-at-desk-profile", {0.7, 0.6}, {0.5, 0.85}},
        {"woman-with-dog-full-length", {0.62, 0.35}, {0.1, 0.7}}}) {
    const Scene scene =
        scene_in({read_picture(shared_data("portraits/candid") / (name + std::string(".jpg")))});
    EXPECT_GT(at(scene.mask, inside.x, inside.y), 200) << name;
    EXPECT_EQ(at(scene.mask, outside.x, outside.y), 0) << name;
  }
}

}  // namespace
}  // namespace facesketch
