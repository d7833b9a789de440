// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/synthesis/subject.h"

#include <array>
#include <opencv2/imgproc.hpp>

#include "core/synthesis/borders.h"
#include "core/synthesis/filters.h"
#include "core/synthesis/paper.h"
#include "core/synthesis/person_mask.h"
#include "core/synthesis/skin.h"

namespace facesketch {
namespace {

constexpr int kBackground = 215;  // behind a levelled photo: a little lighter than its cheeks

// `front` where the mask is 255, and `behind` where it is 0.
cv::Mat1b over(const cv::Mat1b& front, const cv::Mat1b& mask, const cv::Mat1b& behind) {
  return front.mul(mask, 1.0 / 255) + behind.mul(~mask, 1.0 / 255);
}

Subject photo_subject(const cv::Mat3b& photo, const Layout& layout) {
  const cv::Mat1b grey = grey_of(photo);
  const cv::Mat1b stretched = exposed(grey, layout);
  Subject subject;
  subject.skin = skin_levels(stretched, layout);
  subject.scene = without_pores(levelled(stretched, subject.skin), layout);
  subject.mask = person_mask(photo, layout);
  subject.mask.setTo(0, scan_borders(grey));
  subject.tone = over(subject.scene, subject.mask, cv::Mat1b(grey.size(), kBackground));
  return subject;
}

// Stretches a drawing so that its darkest marks on the head are near black, whatever the pencil.
cv::Mat1b in_full_black(const cv::Mat1b& drawing, const Layout& layout) {
  const cv::Mat1b small = resized(drawing, layout.coarse);
  cv::Mat1b heads = cv::Mat1b::zeros(small.size());
  for (const Eyes& eyes : layout.faces_on(small.size()))
    fill_on_face(heads, eyes, {0, 0}, {1.3F, 1.8F});
  const double gain = 205.0 / std::max(40, 255 - percentile(small, 0.02, heads));
  cv::Mat1b result;
  drawing.convertTo(result, CV_8U, gain, 255 * (1 - gain));
  return result;
}

Subject drawing_subject(const cv::Mat3b& drawing, const Layout& layout) {
  Subject subject;
  subject.scene =
      in_full_black(on_white_paper(grey_of(drawing), layout.unit_on(drawing.size())), layout);
  cv::Mat3b clean;
  cv::cvtColor(subject.scene, clean, cv::COLOR_GRAY2RGB);
  subject.mask = person_mask(clean, layout);
  include_outlines(subject.scene, layout, subject.mask);
  subject.scene = without_pores(subject.scene, layout);
  subject.tone = over(subject.scene, subject.mask, cv::Mat1b(drawing.size(), 255));
  return subject;
}

}  // namespace

Subject subject_of(const cv::Mat3b& picture, const Layout& layout, Method method,
                   Direction direction) {
  const cv::Mat3b sheet = resized(picture, layout.fine);
  if (method != Method::kBest) {
    const cv::Mat1b grey = grey_of(sheet);
    return {grey, cv::Mat1b(grey.size(), 255), grey, {}};
  }
  return direction == Direction::kToSketch ? photo_subject(sheet, layout)
                                           : drawing_subject(sheet, layout);
}

Subject with_background(const Subject& subject) {
  const cv::Mat1b pale = subject.scene * 0.62 + 0.38 * 235;
  const cv::Mat1b tone = over(subject.scene, subject.mask, pale);
  return {tone, cv::Mat1b(tone.size(), 255), tone, subject.skin};
}

Glimpse in_frame(const Subject& subject, const Layout& layout, int face) {
  const cv::Size size = layout.frame.size;
  if (layout.aligned) return {resized(subject.tone, size), resized(subject.mask, size)};
  const cv::Matx23d frame_from_fine = layout.frame_from(layout.fine, face);
  return {warp(subject.tone, frame_from_fine, size), warp(subject.mask, frame_from_fine, size)};
}

cv::Mat match_features(const Glimpse& glimpse, Method method) {
  if (method != Method::kBest) return glimpse.tone;
  // These keep the noise of deep shadows and of flat areas from counting as edges.
  constexpr double kBlackLevel = 25;
  constexpr double kLeastVariance = 0.0005;
  cv::Mat1f logarithm;
  cv::log(cv::Mat1f(glimpse.tone) + kBlackLevel, logarithm);
  const cv::Mat1f edges = blurred(logarithm, 1) - blurred(logarithm, 3);
  cv::Mat1f contrast;
  cv::sqrt(blurred(edges.mul(edges), 6) + kLeastVariance, contrast);
  // The gains set how much tone, outline and edges each count in a distance.
  std::array<cv::Mat, 2> planes;
  cv::addWeighted(glimpse.tone, 0.65, ~glimpse.mask, 0.2, 0, planes[0]);
  cv::Mat1f(edges / contrast).convertTo(planes[1], CV_8U, 25, 128);
  cv::Mat features;
  cv::merge(planes.data(), planes.size(), features);
  return features;
}

}  // namespace facesketch
