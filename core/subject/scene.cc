// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/subject/scene.h"

#include <array>
#include <opencv2/imgproc.hpp>

#include "core/image/filters.h"
#include "core/subject/borders.h"
#include "core/subject/paper.h"
#include "core/subject/person_mask.h"
#include "core/subject/skin.h"

namespace facesketch {
namespace {

constexpr int kBackground = 215;  // behind a levelled photo: a little lighter than its cheeks

// `front` where the mask is 255, and `behind` where it is 0.
cv::Mat1b over(const cv::Mat1b& front, const cv::Mat1b& mask, const cv::Mat1b& behind) {
  return front.mul(mask, 1.0 / 255) + behind.mul(~mask, 1.0 / 255);
}

void analyse_photo(const cv::Mat3b& photo, Scene& scene) {
  const Layout& layout = scene.layout;
  const cv::Mat1b grey = grey_of(photo);
  const cv::Mat1b stretched = exposed(grey, layout);
  scene.skin = skin_levels(stretched, layout);
  scene.grey = without_pores(levelled(stretched, scene.skin), layout);
  scene.mask = person_mask(photo, layout);
  scene.mask.setTo(0, scan_borders(grey));
  scene.tone = over(scene.grey, scene.mask, cv::Mat1b(grey.size(), kBackground));
}

// Stretches a drawing so that its darkest marks on the head are near black, whatever the pencil.
cv::Mat1b in_full_black(const cv::Mat1b& drawing, const Layout& layout) {
  const cv::Mat1b small = resized(drawing, layout.coarse);
  cv::Mat1b heads = cv::Mat1b::zeros(small.size());
  for (const Eyes& eyes : layout.faces_on(small.size()))
    fill_on_face(heads, eyes, {0, 0}, {1.3F, 1.8F});
  constexpr double kFullDepth = 205;
  constexpr int kLeastDepth = 40;  // fainter marks than this are not stretched all the way
  constexpr double kDarkestShare = 0.02;
  const double gain =
      kFullDepth / std::max(kLeastDepth, 255 - percentile(small, kDarkestShare, heads));
  cv::Mat1b result;
  drawing.convertTo(result, CV_8U, gain, 255 * (1 - gain));
  return result;
}

void analyse_drawing(const cv::Mat3b& drawing, Scene& scene) {
  const Layout& layout = scene.layout;
  const cv::Mat1b marks =
      in_full_black(on_white_paper(grey_of(drawing), layout.unit_on(drawing.size())), layout);
  cv::Mat3b clean;
  cv::cvtColor(marks, clean, cv::COLOR_GRAY2RGB);
  scene.mask = person_mask(clean, layout);
  include_outlines(marks, layout, scene.mask);
  scene.grey = without_pores(marks, layout);
  scene.tone = over(scene.grey, scene.mask, cv::Mat1b(drawing.size(), 255));
}

}  // namespace

Scene analyse(const cv::Mat3b& picture, const Layout& layout, SceneKind kind) {
  const cv::Mat3b sheet = resized(picture, layout.fine);
  Scene scene{kind, layout};
  switch (kind) {
    case SceneKind::kPhoto:
      analyse_photo(sheet, scene);
      break;
    case SceneKind::kDrawing:
      analyse_drawing(sheet, scene);
      break;
    case SceneKind::kPlain:
      scene.grey = scene.tone = grey_of(sheet);
      scene.mask = cv::Mat1b(sheet.size(), 255);
  }
  return scene;
}

Scene with_background(const Scene& scene) {
  constexpr double kContrastKept = 0.62;
  constexpr double kHaze = 235;
  const cv::Mat1b pale = scene.grey * kContrastKept + (1 - kContrastKept) * kHaze;
  const cv::Mat1b tone = over(scene.grey, scene.mask, pale);
  return {scene.kind, scene.layout, tone, cv::Mat1b(tone.size(), 255), tone, scene.skin};
}

MaskedTone in_frame(const Scene& scene, int face) {
  const Layout& layout = scene.layout;
  const cv::Size size = layout.frame.size;
  if (layout.aligned) return {resized(scene.tone, size), resized(scene.mask, size)};
  const cv::Matx23d frame_from_fine = layout.frame_from(layout.fine, face);
  return {warp(scene.tone, frame_from_fine, size), warp(scene.mask, frame_from_fine, size)};
}

}  // namespace facesketch
