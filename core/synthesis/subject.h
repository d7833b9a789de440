// SPDX-License-Identifier: GPL-3.0-or-later
// The input of a conversion, freed of what the model should not see.
#pragma once

#include <opencv2/core/mat.hpp>

#include "core/base/options.h"
#include "core/synthesis/layout.h"

namespace facesketch {

// For the papers' methods this is the plain grey picture, with a mask that covers all of it.
struct Subject {
  // On the fine sheet.
  cv::Mat1b scene;  // a levelled photo, or a drawing in full black on white paper
  cv::Mat1b mask;   // 255 on the people
  cv::Mat1b tone;   // the scene with a flat, light background

  cv::Mat1b skin;  // see skin_levels; empty unless this is a levelled photo
};

Subject subject_of(const cv::Mat3b& picture, const Layout& layout, Method method,
                   Direction direction);

// The subject with its background in place, paler so that the people stand out, and all in the
// mask.
Subject with_background(const Subject& subject);

// The tone and mask at the scale of the frame: in the frame of one face, or on the coarse sheet.
struct Glimpse {
  cv::Mat1b tone;
  cv::Mat1b mask;
};

Glimpse in_frame(const Subject& subject, const Layout& layout, int face);

// What patches are matched on: for the papers' methods the tone, and for `best` the tone and its
// locally normalised edges, which are alike in soft and in harsh light.
cv::Mat match_features(const Glimpse& glimpse, Method method);

}  // namespace facesketch
