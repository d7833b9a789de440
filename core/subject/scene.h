// SPDX-License-Identifier: GPL-3.0-or-later
// What is in a picture, freed of what the model should not see.
#pragma once

#include "core/subject/layout.h"
#include "core/subject/regions.h"

namespace facesketch {

// kPlain is for the papers' methods: the grey picture as it is, with a mask that covers all of it.
enum class SceneKind { kPlain, kPhoto, kDrawing };

struct Scene {
  SceneKind kind;
  Layout layout;  // with the faces and their landmarks

  // On the fine sheet. A plain scene has only the grey, the mask and the tone.
  cv::Mat3b colour{};              // the picture; a photo's soft edges are freed of the background
  cv::Mat1b grey{};                // a levelled photo, or a drawing in full black on white paper
  cv::Mat1b mask{};                // the matte: 255 on what is drawn
  cv::Mat1b tone{};                // the grey with a flat, light background
  cv::Mat1b regions{};             // a Region each
  std::vector<FaceParts> faces{};  // of those that have landmarks

  cv::Mat1b skin{};  // of a photo: see skin_levels
};

// The picture upright, on the fine sheet. The masks may be empty.
struct Sheets {
  cv::Mat3b picture;
  cv::Mat1b alpha{};  // a photo that is cut out needs no matte
  cv::Mat1b mask{};   // the user's, which has the last word

  // From pictures of any size.
  [[nodiscard]] Sheets on(const Layout& layout) const;
};

// 255 on what is to be drawn; empty for a photo that shows nobody.
cv::Mat1b matte_of(const Sheets& sheets, const Layout& layout, SceneKind kind);

Scene analyse(const Sheets& sheets, const cv::Mat1b& matte, const Layout& layout, SceneKind kind);

// All those steps, for a picture as it was read.
Scene analyse(const Sheets& source, const Layout& layout, SceneKind kind);

// The scene with its background in place, paler so that the people stand out, and all in the mask.
Scene with_background(const Scene& scene);

// The tone and mask at the scale of the frame: in the frame of one face, or on the coarse sheet.
struct MaskedTone {
  cv::Mat1b tone;
  cv::Mat1b mask;
};

MaskedTone in_frame(const Scene& scene, int face);

}  // namespace facesketch
