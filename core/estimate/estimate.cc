// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/estimate/estimate.h"

#include "core/base/opencv.h"
#include "core/estimate/correction.h"
#include "core/image/filters.h"
#include "core/image/layers.h"

namespace facesketch {
namespace {

// How much a face's frame has to say at each pixel of a sheet: all of it, but for a fade at its
// edges.
cv::Mat1f frame_window(cv::Size frame, const cv::Matx23d& sheet_from_frame, cv::Size sheet) {
  constexpr float kFadeShare = 0.12F;  // of the width
  const cv::Matx23f frame_from_sheet = inverted(sheet_from_frame);
  const auto fade = [&](float place, int length) {
    return smoothstep(0, kFadeShare * static_cast<float>(frame.width),
                      std::min(place, static_cast<float>(length - 1) - place));
  };
  return for_places(sheet, [&](cv::Point2f at) {
    const cv::Vec2f place = frame_from_sheet * cv::Vec3f(at.x, at.y, 1);
    return fade(place[0], frame.width) * fade(place[1], frame.height);
  });
}

// It falls off from the middle of the frame.
cv::Mat1f nearness_of(cv::Size frame, const cv::Matx23d& sheet_from_frame, cv::Size sheet) {
  constexpr double kSigma = 0.125;  // of a side
  const cv::Mat1f nearness = cv::getGaussianKernel(frame.height, frame.height * kSigma, CV_32F) *
                             cv::getGaussianKernel(frame.width, frame.width * kSigma, CV_32F).t();
  return cv::max(warp(nearness, sheet_from_frame, sheet), 0);
}

// Sums pictures in the faces' frames onto the coarse sheet. Where frames overlap, the nearer face
// wins.
class FaceMosaic {
 public:
  FaceMosaic(const Layout& layout, size_t faces, size_t planes)
      : layout_(layout),
        contested_(faces > 1),
        claims_(cv::Mat1f(layout.coarse, 1e-20F)),
        coverage_(cv::Mat1f::zeros(layout.coarse)) {
    for (size_t i = 0; i < planes; ++i) sums_.emplace_back(cv::Mat1f::zeros(layout.coarse));
  }

  void add(int face, const std::vector<cv::Mat>& planes) {
    if (layout_.aligned) {
      for (size_t i = 0; i < planes.size(); ++i) sums_[i] = planes[i];
      claims_ = 1;
      coverage_ = 1;
      return;
    }
    const cv::Size frame = layout_.frame.size;
    const cv::Matx23d sheet_from_frame = inverted(layout_.frame_from(layout_.coarse, face));
    std::vector<cv::Point2f> corners{
        {0, 0}, cv::Point(frame.width, 0), cv::Point(0, frame.height), cv::Point(frame)};
    cv::transform(corners, corners, sheet_from_frame);
    const cv::Rect box = cv::boundingRect(corners) & cv::Rect({}, layout_.coarse);
    if (box.empty()) return;
    const cv::Matx23d box_from_frame = chained(shifting(-box.tl()), sheet_from_frame);

    const cv::Mat1f window = frame_window(frame, box_from_frame, box.size());
    const cv::Mat1f claim =
        contested_ ? cv::Mat1f(window.mul(nearness_of(frame, box_from_frame, box.size()))) : window;
    for (size_t i = 0; i < planes.size(); ++i) {
      sums_[i](box) += warp(planes[i], box_from_frame, box.size()).mul(claim);
    }
    claims_(box) += claim;
    cv::Mat coverage = coverage_(box);
    cv::max(coverage, cv::Mat(window), coverage);
  }

  [[nodiscard]] cv::Mat1f plane(size_t i) const { return sums_[i].mul(coverage_) / claims_; }

 private:
  const Layout& layout_;
  bool contested_;
  std::vector<cv::Mat1f> sums_;
  cv::Mat1f claims_;
  cv::Mat1f coverage_;
};

// 1 on the people and just around them, falling to 0 where the output must be blank.
cv::Mat1f reach_of(const cv::Mat1b& mask) {
  constexpr double kSigma = 4;
  constexpr float kNone = 2;  // levels of the blurred mask
  constexpr float kAll = 30;
  cv::Mat1f reach = blurred(cv::Mat1f(mask), kSigma);
  for (float& value : reach) value = smoothstep(kNone, kAll, value);
  return reach;
}

// An artist presses less away from the faces, which keeps a dark suit from outweighing the sitter.
cv::Mat1f vignette_of(const Layout& layout) {
  constexpr float kLightening = 0.3F;
  constexpr float kNear = 1.9F;  // eye distances
  constexpr float kFar = 4.2F;
  cv::Mat1f vignette(scaled(layout.coarse, 0.125));
  const std::vector<Eyes> faces = layout.heads_on(vignette.size());
  if (faces.empty()) return cv::Mat1f::ones(layout.coarse);
  vignette.forEach([&](float& value, const int* at) {
    double nearest = INFINITY;
    for (const Eyes& eyes : faces) {
      const cv::Point2f gap = cv::Point2f(cv::Point(at[1], at[0])) - between(eyes);
      nearest = std::min(nearest, cv::norm(gap) / eye_distance(eyes));
    }
    value = 1 - kLightening * smoothstep(kNear, kFar, static_cast<float>(nearest));
  });
  return resized(vignette, layout.coarse);
}

}  // namespace

Estimate estimate(const Synthesiser& synthesiser, const Scene& scene, const Tuning& tuning,
                  const std::vector<int>& faces) {
  const Mapping& mapping = synthesiser.mapping();
  const Layout& layout = scene.layout;
  const int channels = output_channels(synthesiser.direction());
  FaceMosaic mosaic(layout, faces.size(), channels + 1);
  for (const int face : faces) {
    // The exemplars know only faces from the front. The wash draws the rest.
    const float trust = frontality(layout.cast.faces[face]);
    if (trust == 0) continue;
    const MaskedTone framed = in_frame(scene, face);
    std::vector<cv::Mat> planes;
    cv::split(synthesiser.residual(framed, tuning), planes);
    planes.push_back(synthesiser.detail(framed, tuning));
    if (!mapping.correction.empty()) {
      planes[0] += correction(mapping.correction, synthesiser.wash(framed) + planes[0] + planes[1],
                              framed, layout.frame);
    }
    for (cv::Mat& plane : planes) plane *= trust;
    mosaic.add(face, planes);
  }

  const MaskedTone whole{resized(scene.drawn.tone, layout.coarse),
                         resized(scene.drawn.mask, layout.coarse)};
  std::vector<cv::Mat1f> initial;
  cv::split(synthesiser.wash(whole), initial);
  cv::Mat1f reach = reach_of(whole.mask);
  cv::Mat1f shading(layout.coarse, 1);
  if (scene.kind == SceneKind::kPhoto) {
    reach = reach.mul(vignette_of(layout));
    const cv::Mat1f full = skin_shading(whole.tone, resampled(scene.skin, layout.coarse));
    shading -= cv::Mat1f(1 - full).mul(cv::Mat1f(resampled(scene.mask, layout.coarse)), 1.0 / 255);
  }
  for (int c = 0; c < channels; ++c) initial[c] += mosaic.plane(c);
  Estimate result;
  for (int c = 0; c < channels; ++c) {
    const cv::Mat1f marks = initial[c] - mapping.blank[c];
    const cv::Mat1f plane = cv::min(marks.mul(reach) + mapping.blank[c], 255).mul(shading);
    result.initial.emplace_back(plane);
  }
  result.detail = cv::Mat1f(mosaic.plane(channels).mul(reach).mul(shading) + kNeutral);
  return result;
}

}  // namespace facesketch
