// SPDX-License-Identifier: GPL-3.0-or-later
// What is taken out of a picture before the model sees it.
#include "core/subject/scene.h"

#include <opencv2/imgproc.hpp>

#include "core/image/filters.h"
#include "core/image/picture_file.h"
#include "core/subject/borders.h"
#include "core/subject/cast.h"
#include "core/subject/levels.h"
#include "core/subject/paper.h"
#include "core/subject/skin.h"
#include "tests/support/support.h"

namespace facesketch {
namespace {

TEST(Blur, AWideOneIsCloseToTheExactGaussian) {
  const cv::Mat1f grey = grey_of(read_picture(hopper_file()));
  const cv::Rect inner(60, 60, 390, 480);
  for (const double sigma : {2.0, 7.0, 16.0}) {
    cv::Mat exact;
    cv::GaussianBlur(grey, exact, {}, sigma);
    EXPECT_LT(mean_difference(blurred(grey, sigma)(inner), exact(inner)), 0.6) << sigma;
  }
}

TEST(ScanBorders, CoverASlantedBlackEdge) {
  cv::Mat1b scan(250, 200, 230);
  cv::fillConvexPoly(scan, std::vector<cv::Point>{{0, 0}, {14, 0}, {4, 249}, {0, 249}}, 5);
  const cv::Mat1b borders = scan_borders(scan);
  EXPECT_EQ(cv::countNonZero((scan < 100) & ~borders), 0);
  EXPECT_EQ(cv::countNonZero(borders.colRange(20, 200)), 0);
}

TEST(ScanBorders, LeaveDarkShouldersAlone) {
  cv::Mat1b portrait(250, 200, 230);
  cv::ellipse(portrait, {100, 260}, {110, 55}, 0, 0, 360, 5, cv::FILLED);
  EXPECT_EQ(cv::countNonZero(scan_borders(portrait)), 0);
}

TEST(Paper, GreyAndUnevenlyLitBecomesWhite) {
  cv::Mat1b drawing(500, 400, 255);
  cv::circle(drawing, {200, 250}, 120, 60, 3);
  cv::rectangle(drawing, {150, 140, 100, 50}, 110, cv::FILLED);
  cv::Mat1b lit(drawing.size());
  lit.forEach(
      [&](uint8_t& level, const int* at) { level = drawing(at) * (120 + at[1] / 5) / 255; });
  ASSERT_GT(mean_difference(lit, drawing), 80);
  EXPECT_LT(mean_difference(on_white_paper(lit, 1), drawing), 4);
}

// What include_outlines takes in of an elliptical line with a `gap` of degrees each side of 0.
cv::Mat1b enclosed_by(const Layout& layout, cv::Point centre, cv::Size half_axes, int gap) {
  cv::Mat1b drawing(layout.picture, 255);
  cv::ellipse(drawing, centre, half_axes, 0, gap, 360 - gap, 0, 2);
  cv::Mat1b mask = cv::Mat1b::zeros(layout.picture);
  include_outlines(drawing, layout, mask);
  return mask;
}

TEST(Paper, WhatOutlinesEncloseIsPartOfThePerson) {
  const cv::Mat1b mask = enclosed_by(aligned_layout({200, 250}, Frame()), {100, 135}, {65, 90}, 3);
  EXPECT_EQ(mask(80, 100), 255);
  EXPECT_EQ(mask(20, 15), 0);
}

TEST(Paper, AnOutlineThatTheTopOfTheSheetCutsOffIsClosedThere) {
  const Layout layout = layout_around({200, 250}, {{Face{{{75, 90}, {125, 90}}, {}}}}, Frame());
  const cv::Mat1b mask = enclosed_by(layout, {100, 100}, {65, 120}, 0);
  EXPECT_EQ(mask(20, 100), 255);
  EXPECT_EQ(mask(20, 15), 0);
}

TEST(Subject, ADimPhotoIsLevelledLikeAWellLitOne) {
  const cv::Mat3b photo = read_picture(hopper_file());
  const Layout layout =
      layout_around(photo.size(), {{Face{{{222, 191}, {308, 186}}, {}}}}, Frame());
  const auto face_of = [&](const cv::Mat3b& picture) {
    return in_frame(analyse({picture}, layout, SceneKind::kPhoto), 0).tone;
  };
  EXPECT_LT(mean_difference(face_of(photo * 0.4), face_of(photo)), 6);
}

TEST(Subject, TheMaskHoldsThePersonAndNotTheFlagBehind) {
  const cv::Mat3b photo = read_picture(hopper_file());
  const Layout layout =
      layout_around(photo.size(), {{Face{{{222, 191}, {308, 186}}, {}}}}, Frame());
  const cv::Mat1b mask = analyse({photo}, layout, SceneKind::kPhoto).mask;
  EXPECT_GT(cv::mean(mask({190, 100, 150, 500}))[0], 250);
  EXPECT_EQ(cv::countNonZero(mask({0, 0, 125, 320})), 0);
  EXPECT_EQ(cv::countNonZero(mask({410, 0, 100, 320})), 0);
}

TEST(Selection, PicksTheLargestFaceThatItTouches) {
  const Face small{{{20, 40}, {40, 40}}, {}};
  const Face large{{{120, 40}, {160, 40}}, {}};
  cv::Mat1b selection = cv::Mat1b::zeros(100, 200);
  EXPECT_EQ(largest_selected({small, large}, {}), large);
  EXPECT_EQ(largest_selected({small, large}, selection), std::nullopt);
  selection.colRange(0, 60) = 255;
  EXPECT_EQ(largest_selected({small, large}, selection), small);
}

TEST(Skin, IsShadedMoreTheDarkerItIsButHighlightsStayPaper) {
  const auto shading = [](int tone, int skin) {
    return skin_shading(cv::Mat1b(1, 1, tone), cv::Mat1b(1, 1, skin))(0);
  };
  EXPECT_EQ(shading(190, 200), 1);
  EXPECT_LT(shading(190, 130), 0.95);
  EXPECT_LT(shading(190, 60), shading(190, 130) - 0.1);
  EXPECT_GT(shading(190, 20), 0.6);
  EXPECT_EQ(shading(255, 60), 1);
}

}  // namespace
}  // namespace facesketch
