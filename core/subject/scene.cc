// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/subject/scene.h"

#include <array>
#include <opencv2/imgproc.hpp>

#include "core/image/filters.h"
#include "core/image/guided.h"
#include "core/subject/borders.h"
#include "core/subject/matte.h"
#include "core/subject/paper.h"
#include "core/subject/people.h"
#include "core/subject/skin.h"

namespace facesketch {
namespace {

constexpr int kBackground = 215;  // behind a levelled photo: a little lighter than its cheeks

// `front` where the mask is 255, and `behind` where it is 0.
cv::Mat1b over(const cv::Mat1b& front, const cv::Mat1b& mask, const cv::Mat1b& behind) {
  return front.mul(mask, 1.0 / 255) + behind.mul(~mask, 1.0 / 255);
}

bool is_cut_out(const cv::Mat1b& alpha) {
  constexpr double kLeastClearShare = 0.01;
  return !alpha.empty() &&
         cv::countNonZero(alpha < 128) > kLeastClearShare * static_cast<double>(alpha.total());
}

void find_parts(Scene& scene) {
  const Layout& layout = scene.layout;
  const cv::Mat1b grey = grey_of(scene.colour);
  for (const Face& face : transformed(resizing(layout.picture, layout.fine), layout.cast.faces)) {
    if (!face.landmarks.empty()) scene.faces.push_back(parts_of(face, grey));
  }
  scene.regions = find_regions(scene.colour, scene.mask, layout, scene.faces);
}

cv::Mat1b matte_of_photo(const Sheets& sheets, const Layout& layout) {
  if (is_cut_out(sheets.alpha)) return cast_only(sheets.alpha, sheets.picture, layout);
  cv::Mat1b matte = find_matte(sheets.picture, layout);
  if (matte.empty()) return matte;
  // Only the frames of research data are known to be scans. Elsewhere such an edge is a black coat.
  if (layout.aligned) matte.setTo(0, scan_borders(grey_of(sheets.picture)));
  return cast_only(matte, sheets.picture, layout);
}

void analyse_photo(const Sheets& sheets, Scene& scene) {
  constexpr double kEdgeSigma = 4;  // units
  const Layout& layout = scene.layout;
  scene.colour = sheets.mask.empty() ? foreground_of(sheets.picture, scene.mask,
                                                     kEdgeSigma * layout.unit_on(layout.fine))
                                     : sheets.picture;
  find_parts(scene);
  const cv::Mat1b stretched = exposed(grey_of(scene.colour), layout);
  scene.skin = skin_levels(stretched, layout);
  scene.grey = without_pores(levelled(stretched, scene.skin), layout);
  scene.tone = over(scene.grey, scene.mask, cv::Mat1b(layout.fine, kBackground));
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

cv::Mat1b marks_of(const cv::Mat3b& drawing, const Layout& layout) {
  return in_full_black(on_white_paper(grey_of(drawing), layout.unit_on(layout.fine)), layout);
}

cv::Mat1b matte_of_drawing(const cv::Mat3b& drawing, const Layout& layout) {
  const cv::Mat1b marks = marks_of(drawing, layout);
  cv::Mat3b colour;
  cv::cvtColor(marks, colour, cv::COLOR_GRAY2RGB);
  cv::Mat1b matte = find_matte(colour, layout);
  include_outlines(marks, layout, matte);
  close_heads(layout, matte);
  return cast_only(matte, colour, layout);
}

void analyse_drawing(const Sheets& sheets, Scene& scene) {
  const Layout& layout = scene.layout;
  const cv::Mat1b marks = marks_of(sheets.picture, layout);
  cv::cvtColor(marks, scene.colour, cv::COLOR_GRAY2RGB);
  find_parts(scene);
  scene.grey = without_pores(marks, layout);
  scene.tone = over(scene.grey, scene.mask, cv::Mat1b(layout.fine, 255));
}

}  // namespace

Sheets Sheets::on(const Layout& layout) const {
  const auto sheet = [&](const cv::Mat& source) {
    return source.empty() ? source : resized(layout.turn(source), layout.fine);
  };
  return {sheet(picture), sheet(alpha), sheet(mask)};
}

cv::Mat1b matte_of(const Sheets& sheets, const Layout& layout, SceneKind kind) {
  if (!sheets.mask.empty()) return sheets.mask;
  if (kind == SceneKind::kPlain) return {layout.fine, 255};
  return kind == SceneKind::kPhoto ? matte_of_photo(sheets, layout)
                                   : matte_of_drawing(sheets.picture, layout);
}

Scene analyse(const Sheets& source, const Layout& layout, SceneKind kind) {
  const Sheets sheets = source.on(layout);
  return analyse(sheets, matte_of(sheets, layout, kind), layout, kind);
}

Scene analyse(const Sheets& sheets, const cv::Mat1b& matte, const Layout& layout, SceneKind kind) {
  Scene scene{kind, layout};
  scene.mask = matte.empty() ? cv::Mat1b(layout.fine, 255) : matte;
  switch (kind) {
    case SceneKind::kPhoto:
      analyse_photo(sheets, scene);
      break;
    case SceneKind::kDrawing:
      analyse_drawing(sheets, scene);
      break;
    case SceneKind::kPlain:
      scene.grey = scene.tone = grey_of(sheets.picture);
  }
  return scene;
}

Scene with_background(const Scene& scene) {
  constexpr double kContrastKept = 0.62;
  constexpr double kHaze = 235;
  const cv::Mat1b pale = scene.grey * kContrastKept + (1 - kContrastKept) * kHaze;
  Scene whole = scene;
  whole.grey = whole.tone = over(scene.grey, scene.mask, pale);
  whole.mask = cv::Mat1b(pale.size(), 255);
  whole.regions = cv::Mat1b(cv::max(scene.regions, kOther));
  return whole;
}

MaskedTone in_frame(const Scene& scene, int face) {
  const Layout& layout = scene.layout;
  const cv::Size size = layout.frame.size;
  if (layout.aligned) return {resized(scene.tone, size), resized(scene.mask, size)};
  const cv::Matx23d frame_from_fine = layout.frame_from(layout.fine, face);
  return {warp(scene.tone, frame_from_fine, size), warp(scene.mask, frame_from_fine, size)};
}

}  // namespace facesketch
