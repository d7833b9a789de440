// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/subject/regions.h"

#include <algorithm>
#include <cmath>

#include "core/base/opencv.h"
#include "core/base/parallel.h"
#include "core/image/filters.h"

namespace facesketch {
namespace {

// Brightness and two chromaticities, none of which a change of exposure stretches.
cv::Mat3f colour_features(const cv::Mat3b& picture) {
  constexpr float kBlackLevel = 12;
  cv::Mat3f logarithm;
  cv::log(cv::Mat3f(picture) + cv::Scalar::all(kBlackLevel), logarithm);
  cv::transform(logarithm, logarithm, cv::Matx33f(0.3F, 0.6F, 0.1F, 1, -1, 0, 0, 1, -1));
  return logarithm;
}

// How often each colour occurs in a sample, smoothed.
class Palette {
 public:
  Palette(const cv::Mat3f& features, const cv::Mat1b& sample)
      : counts_(kLevels, kHues * kHues, 0.F) {
    const auto share = 1.F / static_cast<float>(cv::countNonZero(sample) + 10);
    for (int i = 0; i < static_cast<int>(sample.total()); ++i) {
      if (sample(i) != 0) counts_(bin(features(i))) += share;
    }
    // Shading changes the brightness far more than the hue.
    cv::GaussianBlur(counts_, counts_, {1, 9}, 0.1, 1.5, cv::BORDER_REPLICATE);
    for (int level = 0; level < kLevels; ++level) {
      const cv::Mat hues = counts_.row(level).reshape(1, kHues);
      cv::GaussianBlur(hues, hues, {5, 5}, 1);
    }
  }

  [[nodiscard]] float operator()(const cv::Vec3f& colour) const {
    return counts_(bin(colour)) + kUnseen;
  }

 private:
  static constexpr int kLevels = 20;
  static constexpr int kHues = 24;
  static constexpr float kUnseen = 2e-5F;

  static cv::Point bin(const cv::Vec3f& colour) {
    const auto hue = [](float value) {
      return std::clamp(cvRound((value + 0.4F) * 18), 0, kHues - 1);
    };
    return {hue(colour[1]) * kHues + hue(colour[2]),
            std::clamp(cvRound((colour[0] - 2.5F) * 6), 0, kLevels - 1)};
  }

  cv::Mat1f counts_;
};

// Skin, hair or other, by the colours of the places on this person that are surely each, and by how
// likely each is at that place.
void classify_person(const cv::Mat3f& features, const cv::Mat1b& mask, const Eyes& eyes,
                     const cv::Mat1b& ovals, cv::Mat1f& nearest, cv::Mat3f& shares) {
  const auto shape = [&](cv::Point2f centre, cv::Size2f half_axes) {
    cv::Mat1b filled = cv::Mat1b::zeros(mask.size());
    fill_on_face(filled, eyes, centre, half_axes);
    return cv::Mat1b(filled & mask);
  };
  const cv::Mat1b cheeks =
      (shape({0, 0.5F}, {1.1F, 0.3F}) | shape({0, -0.3F}, {0.14F, 0.45F})) & ovals;
  const Palette skin(features, cheeks);
  // Without colour, nothing tells an arm from a sleeve.
  const float bare = smoothstep(0.03F, 0.1F, static_cast<float>(cv::mean(features, cheeks)[1]));
  const Palette hair(features,
                     shape({0, -1.3F}, {1.7F, 1.1F}) & ~shape({0, -0.2F}, {1.2F, 1.5F}) & ~ovals);
  // Below the neck there may be bare arms and shoulders too.
  cv::Mat1b clothes = shape({0, 4.5F}, {4, 2.2F}) & ~shape({0, 2.2F}, {1.2F, 1.4F});
  constexpr float kLikeSkin = 0.002F;
  for (int i = 0; i < static_cast<int>(clothes.total()); ++i) {
    if (clothes(i) != 0 && bare * skin(features(i)) > kLikeSkin) clothes(i) = 0;
  }
  const Palette other(features, clothes);
  const cv::Matx23d face_from_sheet = transform_between(eyes, {{-0.5F, 0}, {0.5F, 0}});
  for (int y = 0; y < mask.rows; ++y) {
    for (int x = 0; x < mask.cols; ++x) {
      const cv::Point2f at = transformed(face_from_sheet, cv::Point(x, y));
      const float away = std::hypot(at.x, at.y > 0 ? at.y / 2.5F : at.y);
      if (mask(y, x) == 0 || away >= nearest(y, x)) continue;
      nearest(y, x) = away;
      // The mesh ends below the hairline.
      const float forehead =
          smoothstep(1.1F, 0.8F, std::hypot(at.x / 1.1F, (at.y + 0.4F) / (0.9F + 0.2F * bare)));
      const float face = ovals(y, x) != 0 ? 1 : 0.5F * forehead;
      const float neck = smoothstep(1.2F, 0.8F, std::hypot(at.x / 0.9F, (at.y - 1.9F) / 0.9F));
      const float below = smoothstep(0.8F, 2.6F, at.y);
      const float head = smoothstep(4, 2.5F, std::abs(at.x)) * smoothstep(6, 2, at.y);
      const cv::Vec3f& colour = features(y, x);
      const cv::Vec3f odds(
          other(colour) * (0.02F + below + 1 - head) * (1.001F - face),
          hair(colour) * (0.001F + head * (1 - 0.5F * below)) * (1.2F - face) * (1.2F - neck),
          skin(colour) * (0.002F + bare * (0.05F + 0.5F * below) + 3 * face + 2 * neck));
      shares(y, x) = odds / (odds[0] + odds[1] + odds[2]);
    }
  }
}

// Between the lips, teeth are light beside the skin and less red than gums and tongue.
void mark_mouth(const cv::Mat3b& sheet, const FaceParts& face, cv::Mat1b& regions) {
  const Outline gap = enclosed(face.mouth_top, face.mouth_bottom);
  if (mouth_gap(face) < 0.035 * eye_distance(face.eyes)) return;
  fill(regions, gap, kMouth);
  const cv::Rect box = cv::boundingRect(face.lips) & cv::Rect({}, sheet.size());
  if (box.empty()) return;
  cv::Mat1b green;
  cv::extractChannel(sheet(box), green, 1);
  const cv::Mat1b inside = regions(box) == kMouth;
  const double least = std::max(0.5 * percentile(green, 0.9, inside),
                                0.85 * percentile(green, 0.5, regions(box) == kLips));
  regions(box).setTo(kTeeth, inside & (green > least));
}

void mark_features(const cv::Mat3b& sheet, const FaceParts& face, cv::Mat1b& regions) {
  for (const EyeParts& eye : face.sides) {
    fill(regions, eye.brow, kBrow);
    fill(regions, enclosed(eye.upper_lid, eye.lower_lid), kEyeWhite);
    const cv::Rect box =
        cv::boundingRect(enclosed(eye.upper_lid, eye.lower_lid)) & cv::Rect({}, sheet.size());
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

cv::Mat1b find_regions(const cv::Mat3b& sheet, const cv::Mat1b& mask, const Layout& layout,
                       const std::vector<FaceParts>& faces) {
  constexpr double kPixelsPerUnit = 0.4;
  const cv::Size small =
      scaled(sheet.size(), std::min(1.0, kPixelsPerUnit / layout.unit_on(sheet.size())));
  const cv::Mat3f features = colour_features(resized(sheet, small));
  const cv::Mat1b people = resized(mask, small) > 32;
  cv::Mat1b ovals = faces_of(layout.heads_on(small), small);
  for (const auto* heads : {&layout.cast.faces, &layout.cast.profiles}) {
    for (const Face& face : transformed(resizing(layout.picture, small), *heads)) {
      if (face.landmarks.empty()) continue;
      Outline hull;
      cv::convexHull(face.landmarks, hull);
      fill(ovals, hull, 255);
    }
  }
  cv::Mat1f nearest(small, INFINITY);
  cv::Mat3f shares(small, {1, 0, 0});
  for (const Eyes& eyes : layout.heads_on(small)) {
    const cv::Point2f reach = cv::Point2f(7, 14) * eye_distance(eyes);
    const cv::Rect box =
        cv::Rect(between(eyes) - reach, between(eyes) + reach) & cv::Rect({}, small);
    if (box.empty()) continue;
    const cv::Point2f corner = box.tl();
    cv::Mat1f part_nearest = nearest(box);
    cv::Mat3f part_shares = shares(box);
    classify_person(features(box), people(box), {eyes.left - corner, eyes.right - corner},
                    ovals(box), part_nearest, part_shares);
  }
  const cv::Mat3b votes =
      resized(cv::Mat3b(weighted_blur(shares, shares_of(people), 1.2) * 255), sheet.size());
  cv::Mat1b regions(sheet.size());
  parallel_for(sheet.rows, [&](int y) {
    for (int x = 0; x < sheet.cols; ++x) {
      const uint8_t* vote = votes(y, x).val;
      regions(y, x) = kOther + (std::max_element(vote, vote + 3) - vote);
    }
  });
  for (const FaceParts& face : faces) mark_features(sheet, face, regions);
  regions.setTo(kBlank, mask == 0);
  return regions;
}

}  // namespace facesketch
