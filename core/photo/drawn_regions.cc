// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/photo/drawn_regions.h"

#include <opencv2/core.hpp>

#include "core/image/filters.h"

namespace facesketch {
namespace {

constexpr int kDarkestSkin = 150;

void correct_around(const FaceParts& face, const cv::Mat1b& grey, cv::Mat1b& regions) {
  const cv::Matx23d face_from_sheet = transform_between(face.eyes, {{-0.5F, 0}, {0.5F, 0}});
  const cv::Point2f left = transformed(face_from_sheet, face.jaw.front());
  const cv::Point2f right = transformed(face_from_sheet, face.jaw.back());
  const cv::Point2f chin = transformed(face_from_sheet, face.jaw[face.jaw.size() / 2]);
  const float half_width = (right.x - left.x) / 2;
  const auto shape = [&](cv::Point2f centre, cv::Size2f half_axes) {
    cv::Mat1b filled = cv::Mat1b::zeros(regions.size());
    fill_on_face(filled, face.eyes, centre, half_axes);
    return filled;
  };
  cv::Mat1b oval = cv::Mat1b::zeros(regions.size());
  fill(oval, face.oval, 255);
  const cv::Mat1b light = grey > kDarkestSkin;
  const cv::Mat1b around = (regions != kBlank) & ~oval;

  const cv::Mat1b beside_jaw = shape({left.x - 0.15F, 1.25F}, {0.2F, 0.25F}) |
                               shape({right.x + 0.15F, 1.25F}, {0.2F, 0.25F});
  const bool long_hair = 5 * cv::countNonZero(beside_jaw & (regions == kHair) & ~light) >
                         2 * cv::countNonZero(beside_jaw);
  const cv::Mat1b below = around & shape({0, 7.2F}, {12, 6});
  const cv::Mat1b within_reach = long_hair ? below : shape({0, 0.4F}, {2, chin.y - 0.1F});
  regions.setTo(kOther, below & ~(within_reach & ~light & (regions == kHair)));
  const cv::Mat1b neck = shape({chin.x, chin.y - 0.2F}, {0.78F * half_width, 1.25F});
  const cv::Mat1b ears = shape({left.x - 0.08F, 0.35F}, {0.3F, 0.55F}) |
                         shape({right.x + 0.08F, 0.35F}, {0.3F, 0.55F});
  regions.setTo(kSkin,
                around & ((neck & (long_hair ? light : cv::Mat1b(light | (regions != kHair)))) |
                          (ears & light)));

  // The line between closed lips is often drawn with a light one beside it.
  const size_t middle = face.mouth_top.size() / 2;
  if (cv::norm(face.mouth_top[middle] - face.mouth_bottom[middle]) < 0.09 * eye_distance(face.eyes))
    regions.setTo(kLips, oval & (regions >= kMouth));
}

}  // namespace

cv::Mat1b drawn_regions(const Scene& scene) {
  cv::Mat1b regions = scene.regions.clone();
  const cv::Mat1b grey = blurred(scene.grey, 2.5 * scene.layout.unit_on(regions.size()));
  for (const FaceParts& face : scene.faces) correct_around(face, grey, regions);
  return regions;
}

}  // namespace facesketch
