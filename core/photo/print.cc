// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/photo/print.h"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "core/base/parallel.h"
#include "core/image/filters.h"

namespace facesketch {
namespace {

// A column for each material: the logarithms of its grey, and of its red and blue less that.
using Dyes = cv::Matx<float, 3, kMaterials>;

// Of levels from 0 to 1.
cv::Vec3f dye_of(const cv::Vec3f& colour) {
  const float grey = std::log(colour.dot(luma()) + kDarkOffset);
  return {grey, std::log(colour[0] + kDarkOffset) - grey, std::log(colour[2] + kDarkOffset) - grey};
}

// Highlights roll off, as on film.
float with_shoulder(float level) {
  constexpr float kKnee = 0.86F;
  constexpr float kRoom = 1.03F - kKnee;
  const float over = std::max(level - kKnee, 0.F);
  return std::max(std::min(level, kKnee), 0.F) + kRoom * over / (kRoom + over);
}

cv::Vec3f colour_at(const Negative& negative, const Dyes& dyes, cv::Point at) {
  constexpr float kMostIvory = 0.8F;
  constexpr Ramp kPlain{0.05F, 0.45F};
  const cv::Vec3f dye = dyes * negative.materials(at);
  const float grey = std::exp(dye[0] + negative.shade(at));
  // Teeth and the whites of the eyes are small, and would take on the colour of the skin.
  const cv::Vec2f ivory(0.055F, -0.08F);
  const float plain = kMostIvory * kPlain(negative.materials(at)[kPlainMaterial]);
  // On irises and hair, most of the network's tint is the training portraits' coloured light.
  const Shares tinted(1, 0.4F, 0.4F, 1, 0, 1);
  const cv::Vec2f tint = negative.tint(at) * tinted.dot(negative.materials(at));
  const float red = std::exp(std::lerp(dye[1] + tint[0], ivory[0], plain));
  const float blue = std::exp(std::lerp(dye[2] + tint[1], ivory[1], plain));
  const float green = (1 - luma()[0] * red - luma()[2] * blue) / luma()[1];
  return {with_shoulder(grey * red - kDarkOffset), with_shoulder(grey * green - kDarkOffset),
          with_shoulder(grey * blue - kDarkOffset)};
}

using Samples = std::array<std::vector<cv::Point>, kMaterials>;

// Places where each material is nearly pure. Behind a mask there are no cheeks, and the forehead
// stands in.
Samples samples_of(const Plate& plate, const Negative& negative) {
  constexpr int kLeastCheek = 100;
  constexpr int kStep = 2;
  const cv::Mat1b& cheeks = plate.cheeks;
  cv::Mat1b brow = cv::Mat1b::zeros(cheeks.size());
  fill_on_face(brow, plate.eyes, {0, -0.6F}, {0.5F, 0.2F});
  Samples samples;
  std::vector<cv::Point> forehead;
  for (int y = 0; y < cheeks.rows; y += kStep) {
    for (int x = 0; x < cheeks.cols; x += kStep) {
      const Shares& shares = negative.materials(y, x);
      const auto most = std::ranges::max_element(shares.val) - std::begin(shares.val);
      if (shares.val[most] * negative.matte(y, x) < kPureShare) continue;
      if (most != kSkinMaterial || cheeks(y, x) != 0)
        samples.at(most).emplace_back(x, y);
      else if (brow(y, x) != 0)
        forehead.emplace_back(x, y);
    }
  }
  if (std::ssize(samples[kSkinMaterial]) < kLeastCheek) samples[kSkinMaterial] = forehead;
  samples[kPlainMaterial].clear();
  return samples;
}

cv::Vec3f median_colour(const Negative& negative, const Dyes& dyes,
                        const std::vector<cv::Point>& places) {
  constexpr size_t kMostSamples = 600;
  std::vector<cv::Vec3f> colours;
  for (size_t i = 0; i < places.size(); i += 1 + places.size() / kMostSamples)
    colours.push_back(colour_at(negative, dyes, places[i]));
  const auto middle = colours.begin() + std::ssize(colours) / 2;
  cv::Vec3f median;
  for (int i = 0; i < 3; ++i) {
    std::ranges::nth_element(colours, middle, {},
                             [i](const cv::Vec3f& colour) { return colour[i]; });
    median[i] = (*middle)[i];
  }
  return median;
}

// The network's shade does not average to nothing, so each dye is moved until its samples come out
// in the colour that is wanted.
Dyes dyes_for(const Plate& plate, const Negative& negative, const Palette& palette) {
  constexpr int kRounds = 5;
  constexpr float kDepthOfEyes = 0.15F;  // an iris lies in the lid's shadow
  constexpr int kLeastSamples = 12;
  constexpr float kGreyShift = 0.9F;
  constexpr float kBeardShift = 0.3F;
  constexpr float kHueShift = 0.5F;
  constexpr float kIrisShift = 0.08F;
  // Of the grey, and of the hue. An iris is so small, and a beard so thin, that their samples are
  // never pure.
  const auto most_shift = [=](int material, int i) {
    if (i == 0) return material == kBeardMaterial ? kBeardShift : kGreyShift;
    return material == kIrisMaterial ? kIrisShift : kHueShift;
  };
  const Samples samples = samples_of(plate, negative);
  Dyes dyes;
  std::array<cv::Vec3f, kMaterials> wanted;
  for (int material = 0; material < kMaterials; ++material) {
    wanted.at(material) = dye_of(cv::Vec3f(palette.at(material)) / 255);
    if (material == kIrisMaterial) wanted.at(material)[0] -= kDepthOfEyes;
    for (int i = 0; i < 3; ++i) dyes(i, material) = wanted.at(material)[i];
  }
  for (int round = 0; round < kRounds; ++round) {
    for (int material = 0; material < kMaterials; ++material) {
      const std::vector<cv::Point>& places = samples.at(material);
      if (std::ssize(places) < kLeastSamples) continue;
      const cv::Vec3f& aim = wanted.at(material);
      const cv::Vec3f error = aim - dye_of(median_colour(negative, dyes, places));
      for (int i = 0; i < 3; ++i) {
        dyes(i, material) =
            std::clamp(dyes(i, material) + error[i], aim[i] - most_shift(material, i),
                       aim[i] + most_shift(material, i));
      }
    }
  }
  return dyes;
}

}  // namespace

cv::Mat4b print_of(const Plate& plate, const Negative& negative, const Palette& palette) {
  const Dyes dyes = dyes_for(plate, negative, palette);
  cv::Mat4b print(negative.shade.size());
  parallel_for(print.rows, [&](int y) {
    for (int x = 0; x < print.cols; ++x) {
      const float matte = negative.matte(y, x);
      const cv::Vec3f colour =
          matte > 0 ? 255 * matte * colour_at(negative, dyes, {x, y}) : cv::Vec3f();
      print(y, x) = {to_level(colour[0]), to_level(colour[1]), to_level(colour[2]),
                     to_level(255 * matte)};
    }
  });
  return print;
}

}  // namespace facesketch
