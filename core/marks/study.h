// SPDX-License-Identifier: GPL-3.0-or-later
// What is seen in a scene before any mark is made, whatever the medium.
#pragma once

#include <vector>

#include "core/marks/stroke.h"
#include "core/subject/scene.h"

namespace facesketch {

inline constexpr double kPointsBetweenEyes = 150;  // in a portrait of head and shoulders

// What hatching follows at one place. The first two values are the flow of hair and folds as a
// doubled angle, whose length is how far it is followed. The others are the slope of the skin.
using Lie = cv::Vec4f;

inline cv::Vec2f flow_of(const Lie& lie) { return {lie[0], lie[1]}; }

// The way of hatching as a doubled angle: the flow, and where there is none, `weight` times the
// hand's `lean`. On a slope that swings, as a line drawn on a ball does.
inline cv::Vec2f course_of(const Lie& lie, cv::Point2f lean, float weight = 1) {
  constexpr float kSwing = 0.6F;
  const cv::Vec2f flow = flow_of(lie);
  const cv::Point2f own = lean + turned_right(lean) * (kSwing * lean.dot({lie[2], lie[3]}));
  const cv::Vec2f doubled =
      cv::Vec2f(own.x * own.x - own.y * own.y, 2 * own.x * own.y) / own.dot(own);
  return flow + doubled * (weight * std::max(0.F, 1 - std::sqrt(flow.dot(flow))));
}

// All on one sheet, whose size depends on what the picture shows and not on its pixels.
struct Study {
  cv::Size size;
  float point = 1;    // pixels in a point (see medium.h)
  float feature = 1;  // pixels in a 150th of the eye distance, within limits
  cv::Mat1b tone{};
  cv::Mat1f mask{};
  cv::Mat1b regions{};
  cv::Mat1f crisp{};  // 1 on eyes, nostrils and mouths
  cv::Mat1f light{};  // the logarithm of the tone, a little smoothed
  std::vector<FaceParts> faces{};
  std::vector<Eyes> heads{};

  // These four are on a coarser grid.
  cv::Mat_<Lie> lies{};
  cv::Mat1f hair{};  // shares from 0 to 1; the rest is clothes and all else
  cv::Mat1f skin{};
  cv::Mat1f finesse{};  // marks are this much smaller on a small face

  // One of them, at a place on the sheet.
  template <typename Value>
  [[nodiscard]] Value at(const cv::Mat_<Value>& grid, cv::Point2f place) const {
    const float scale = static_cast<float>(grid.cols) / static_cast<float>(size.width);
    const cv::Point2f half(0.5F, 0.5F);
    return sample(grid, (place + half) * scale - half);
  }
};

Study study_of(const Scene& scene);

}  // namespace facesketch
