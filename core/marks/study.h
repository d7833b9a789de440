// SPDX-License-Identifier: GPL-3.0-or-later
// What is seen in a scene before any mark is made, whatever the medium.
#pragma once

#include <vector>

#include "core/marks/stroke.h"
#include "core/subject/scene.h"

namespace facesketch {

inline constexpr double kPointsBetweenEyes = 150;  // in a portrait of head and shoulders

// What hatching follows at one place.
struct Lie {
  cv::Vec2f flow;   // of hair and folds, as a doubled angle; its length is how far it is followed
  cv::Vec2f slope;  // of the skin's surface
  float hair = 0;   // shares from 0 to 1; the rest is clothes and all else
  float skin = 0;
  float finesse = 1;  // marks are this much smaller on a small face

  // The way of hatching as a doubled angle: the flow, and where there is none, `weight` times the
  // hand's `lean`. On a slope that swings, as a line drawn on a ball does.
  [[nodiscard]] cv::Vec2f course(cv::Point2f lean, float weight = 1) const {
    constexpr float kSwing = 0.6F;
    const cv::Point2f own = lean + turned_right(lean) * (kSwing * lean.dot(cv::Point2f(slope)));
    const cv::Vec2f doubled =
        cv::Vec2f(own.x * own.x - own.y * own.y, 2 * own.x * own.y) / own.dot(own);
    return flow + doubled * (weight * std::max(0.F, 1 - std::sqrt(flow.dot(flow))));
  }
};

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
  cv::Mat_<cv::Vec<float, 7>> lies{};  // on a grid, with the fields of a Lie in order
  static constexpr int kHairChannel = 4;
  static constexpr int kSkinChannel = 5;

  [[nodiscard]] cv::Mat1f share_of(int channel) const;
  [[nodiscard]] Lie lie_at(cv::Point2f at) const;
  [[nodiscard]] static Lie lie_of(const cv::Vec<float, 7>& values) {
    return {{values[0], values[1]}, {values[2], values[3]}, values[4], values[5], values[6]};
  }
};

Study study_of(const Scene& scene);

}  // namespace facesketch
