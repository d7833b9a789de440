// SPDX-License-Identifier: GPL-3.0-or-later
// What is in a picture, freed of what the model should not see.
#pragma once

#include "core/subject/layout.h"

namespace facesketch {

// kPlain is for the papers' methods: the grey picture as it is, with a mask that covers all of it.
enum class SceneKind { kPlain, kPhoto, kDrawing };

struct Scene {
  SceneKind kind;
  Layout layout;  // with the faces and their landmarks

  // On the fine sheet.
  cv::Mat1b grey{};  // a levelled photo, or a drawing in full black on white paper
  cv::Mat1b mask{};  // 255 on the people
  cv::Mat1b tone{};  // the grey with a flat, light background

  cv::Mat1b skin{};  // of a photo: see skin_levels
};

Scene analyse(const cv::Mat3b& picture, const Layout& layout, SceneKind kind);

// The scene with its background in place, paler so that the people stand out, and all in the mask.
Scene with_background(const Scene& scene);

// The tone and mask at the scale of the frame: in the frame of one face, or on the coarse sheet.
struct MaskedTone {
  cv::Mat1b tone;
  cv::Mat1b mask;
};

MaskedTone in_frame(const Scene& scene, int face);

}  // namespace facesketch
