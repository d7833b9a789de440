// SPDX-License-Identifier: GPL-3.0-or-later
// The lines of age, where an artist draws them.
#include "core/revise/ageing.h"

namespace facesketch::revise {
namespace {

struct Wrinkle {
  float onset;  // years
  float full;
  float weight;
  std::vector<Place> places;
};

const std::vector<Wrinkle>& wrinkles() {
  // clang-format off
  static const std::vector<Wrinkle> all = {
      // From the nose past the mouth, and on down from its corner.
      {22, 65, 1.0F, {{kNoseWing, 0.01F, -0.07F}, {kNoseWing, 0.12F, 0.08F}, {kMouthCorner, 0.13F, -0.08F}, {kMouthCorner, 0.14F, 0.1F}}},
      {45, 78, 0.8F, {{kMouthCorner, 0.02F, 0.01F}, {kMouthCorner, 0.07F, 0.16F}, {kChinSide, -0.04F, -0.1F}}},
      {58, 85, 0.5F, {{kCheekHollow, 0.05F, -0.12F}, {kCheekHollow, 0.06F, 0.12F}, {kJowl, -0.06F, -0.12F}}},
      // Under the eye.
      {28, 65, 0.6F, {{kInnerCanthus, 0.04F, 0.05F}, {kLowerLidMiddle, 0, 0.06F}, {kOuterCanthus, 0, 0.08F}}},
      {40, 75, 0.8F, {{kInnerCanthus, 0.01F, 0.07F}, {kLowerLidMiddle, -0.06F, 0.15F}, {kLowerLidMiddle, 0.09F, 0.18F}, {kOuterCanthus, 0.05F, 0.16F}}},
      // The hood of the lid, and crow's feet.
      {45, 80, 0.7F, {{kUpperLidMiddle, 0, -0.06F}, {kOuterCanthus, -0.03F, -0.07F}, {kOuterCanthus, 0.08F, 0.01F}}},
      {35, 70, 0.6F, {{kOuterCanthus, 0.04F, 0.02F}, {kOuterCanthus, 0.12F, 0.03F}, {kOuterCanthus, 0.2F, 0.07F}}},
      {42, 75, 0.5F, {{kOuterCanthus, 0.04F, 0.05F}, {kOuterCanthus, 0.11F, 0.09F}, {kOuterCanthus, 0.17F, 0.17F}}},
      {50, 80, 0.45F, {{kOuterCanthus, 0.07F, -0.02F}, {kOuterCanthus, 0.14F, -0.04F}, {kOuterCanthus, 0.21F, -0.03F}}},
      // The frown and the forehead.
      {35, 72, 0.7F, {{kGlabella, 0.05F, 0.12F}, {kGlabella, 0.045F, 0}, {kGlabella, 0.07F, -0.13F}}},
      {32, 70, 0.6F, {{kGlabella, -0.12F, -0.29F}, {kGlabella, 0.15F, -0.3F}, {kBrowPeak, -0.05F, -0.27F}, {kBrowTail, -0.05F, -0.33F}}},
      {42, 75, 0.55F, {{kGlabella, -0.1F, -0.42F}, {kGlabella, 0.2F, -0.43F}, {kBrowPeak, 0.04F, -0.37F}}},
      {52, 82, 0.5F, {{kGlabella, 0.14F, -0.18F}, {kBrowPeak, -0.08F, -0.15F}, {kBrowTail, -0.02F, -0.22F}}},
      // The lip, the chin and the neck.
      {60, 85, 0.4F, {{37, 0.04F, -0.01F}, {37, 0.035F, -0.1F}}},
      {62, 85, 0.4F, {{40, -0.01F, -0.02F}, {40, -0.02F, -0.1F}}},
      {45, 80, 0.5F, {{kLowerLipBottom, -0.06F, 0.11F}, {kLowerLipBottom, 0.1F, 0.115F}, {kLowerLipBottom, 0.22F, 0.18F}}},
      {55, 82, 0.6F, {{kChinCorner, -0.04F, 0.08F}, {kChinCorner, -0.1F, 0.3F}, {kChinCorner, -0.13F, 0.55F}}},
      {48, 80, 0.45F, {{kJowl, -0.05F, 0.3F}, {kChinCorner, 0.05F, 0.24F}, {kChin, 0.05F, 0.24F}}},
  };
  // clang-format on
  return all;
}

}  // namespace

// Each is gone over twice, a little apart; in a drawing, the second time with the side of the lead.
Strokes drawn_wrinkles(const Sitter& sitter, const Revision& revision) {
  constexpr float kWidth = 0.017F;
  constexpr float kOpacity = 0.55F;
  constexpr float kSoftness = 0.3F;
  constexpr float kSecondPressure = 0.35F;
  constexpr float kShadeWidth = 3;
  constexpr double kWander = 0.007;
  cv::RNG random;
  Strokes strokes;
  for (const Wrinkle& wrinkle : wrinkles()) {
    const auto depth_at = [&](int age) {
      return smoothstep(wrinkle.onset, wrinkle.full, static_cast<float>(age));
    };
    const float depth = depth_at(revision.age_after()) - depth_at(revision.age_before());
    for (const int side : {-1, 1}) {
      for (const float pressure : {1.F, kSecondPressure}) {
        std::vector<Place> places = wrinkle.places;
        for (Place& place : places) {
          place.out += static_cast<float>(random.gaussian(kWander));
          place.down += static_cast<float>(random.gaussian(kWander));
        }
        if (depth <= 0) continue;
        const bool shades = pressure < 1 && sitter.drawn;
        strokes.push_back(tapered(line_through({sitter.seen, side}, places),
                                  kWidth * (shades ? kShadeWidth : 0.5F + 0.5F * wrinkle.weight),
                                  kOpacity * pressure * std::sqrt(depth) * wrinkle.weight,
                                  sitter.look.ink));
        strokes.back().softness = shades ? 1 : kSoftness;
      }
    }
  }
  return strokes;
}

}  // namespace facesketch::revise
