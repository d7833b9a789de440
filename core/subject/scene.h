// SPDX-License-Identifier: GPL-3.0-or-later
// What is in a picture, freed of what the model should not see.
#pragma once

#include "core/subject/regions.h"
#include "core/subject/sheets.h"

namespace facesketch {

struct MaskedTone {
  cv::Mat1b tone;
  cv::Mat1b mask;
};

struct Scene {
  SceneKind kind;
  Layout layout;  // with the faces and their landmarks

  // On the fine sheet. A plain scene has only the tone, the mask and `drawn`.
  cv::Mat3b colour{};              // the picture; a photo's soft edges are freed of the background
  cv::Mat1b grey{};                // a levelled photo, or a drawing in full black on white paper
  cv::Mat1b mask{};                // the matte: 255 on the people
  cv::Mat1b tone{};                // the grey with a flat, light background
  MaskedTone drawn{};              // the same two, with the surroundings if they are drawn
  cv::Mat3b parts{};               // see Part
  cv::Mat3b brushed_parts{};       // see touch_up.h
  cv::Mat1b regions{};             // a Region each
  std::vector<FaceParts> faces{};  // of those that have landmarks

  cv::Mat1b skin{};  // of a photo, on a small grid: the level of the nearest person's cheeks
  bool shows_nobody = false;
};

// Places are in the source's pixels.
struct SceneOptions {
  std::vector<TouchUp> touch_ups{};  // of the outline and the parts
  std::vector<Eyes> irises{};
  bool surroundings = false;  // they are drawn, paler so that the people stand out
  bool operator==(const SceneOptions&) const = default;
};

Scene scene_of(const Sheets& sheets, const SceneOptions& options);

// All the steps to a scene, for a picture whose cast is known.
Scene analyse(const Input& input, const Layout& layout, SceneKind kind);

// The tone and mask in the frame of one face.
MaskedTone in_frame(const Scene& scene, int face);

}  // namespace facesketch
