// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/subject/regions.h"

#include <algorithm>
#include <cmath>

#include "core/base/opencv.h"
#include "core/image/filters.h"
#include "core/subject/segmentation.h"

namespace facesketch {
namespace {

// Between the lips, teeth are light beside the skin and less red than gums and tongue.
void mark_mouth(const cv::Mat3b& sheet, const FaceParts& face, cv::Mat1b& regions) {
  constexpr double kOfTheLightest = 0.5;  // shares of the green that teeth have at least
  constexpr double kOfTheLips = 0.85;
  if (!is_mouth_open(face)) return;
  fill(regions, enclosed(face.mouth_top, face.mouth_bottom), kMouth);
  const cv::Rect box = cv::boundingRect(face.lips) & cv::Rect({}, sheet.size());
  if (box.empty()) return;
  const cv::Mat1b green = channel_of(sheet(box), 1);
  const cv::Mat1b inside = regions(box) == kMouth;
  const double least = std::max(kOfTheLightest * percentile(green, 0.9, inside),
                                kOfTheLips * percentile(green, 0.5, regions(box) == kLips));
  // The gaps between them belong to the row of teeth.
  cv::Mat1b teeth;
  cv::morphologyEx(inside & (green > least), teeth, cv::MORPH_CLOSE,
                   cv::Mat1b::ones(1, 2 * cvCeil(eye_distance(face.eyes) / kUnitsBetweenEyes) + 1));
  regions(box).setTo(kTeeth, teeth & inside);
}

void mark_features(const cv::Mat3b& sheet, const FaceParts& face, cv::Mat1b& regions) {
  for (const EyeParts& eye : face.sides) {
    fill(regions, eye.brow, kBrow);
    const Outline opening = enclosed(eye.upper_lid, eye.lower_lid);
    fill(regions, opening, kEyeWhite);
    const cv::Rect box = cv::boundingRect(opening) & cv::Rect({}, sheet.size());
    for (int y = box.y; y < box.br().y; ++y) {
      for (int x = box.x; x < box.br().x; ++x) {
        const bool on_iris = cv::norm(cv::Point2f(cv::Point(x, y)) - eye.iris) <= eye.iris_radius;
        if (on_iris && regions(y, x) == kEyeWhite) regions(y, x) = kIris;
      }
    }
  }
  fill(regions, face.lips, kLips);
  mark_mouth(sheet, face, regions);
}

}  // namespace

cv::Mat1b find_regions(const cv::Mat3b& sheet, const cv::Mat1b& mask, const cv::Mat3b& parts,
                       const cv::Mat1b& fur, const std::vector<FaceParts>& faces) {
  cv::Mat1b regions = for_pixels<uint8_t>(
      [](const cv::Vec3b& shares) {
        if (shares[kClothPart] >= std::max(shares[kSkinPart], shares[kHairPart])) return kOther;
        return shares[kSkinPart] > shares[kHairPart] ? kSkin : kHair;
      },
      parts);
  if (!fur.empty()) regions.setTo(kFur, fur > 127);
  for (const FaceParts& face : faces) mark_features(sheet, face, regions);
  regions.setTo(kBlank, mask == 0);
  return regions;
}

cv::Mat1b any_of(const cv::Mat1b& regions, std::initializer_list<Region> wanted) {
  cv::Mat1b table = cv::Mat1b::zeros(1, 256);
  for (const Region region : wanted) table(region) = 255;
  cv::Mat1b found;
  cv::LUT(regions, table, found);
  return found;
}

cv::Mat1b skin_of(const cv::Mat1b& regions) {
  return any_of(regions, {kSkin, kBrow, kEyeWhite, kIris, kLips, kMouth, kTeeth});
}

}  // namespace facesketch
