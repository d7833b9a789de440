// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/subject/skin.h"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>
#include <vector>

#include "core/base/vectorised.h"
#include "core/image/filters.h"
#include "core/image/warp.h"
#include "core/subject/levels.h"

namespace facesketch {
namespace {

struct Cheeks {
  cv::Rect box;
  cv::Mat1b mask{};  // in the box; empty, which counts everything, if they lie outside the sheet
};

Cheeks cheeks_of(cv::Size sheet, const Eyes& eyes) {
  constexpr float kReach = 1.2F;  // eye distances
  constexpr float kBelow = 0.52F;
  const cv::Rect box = box_on_face(eyes, {}, kReach) & cv::Rect({}, sheet);
  if (box.empty()) return {box};
  cv::Mat1b mask = cv::Mat1b::zeros(box.size());
  for (const float side : {-0.5F, 0.5F})
    fill_on_face(mask, transformed(shifting(-box.tl()), eyes), {side, kBelow}, {0.22F, 0.18F});
  return {box, cv::countNonZero(mask) > 0 ? mask : cv::Mat1b()};
}

}  // namespace

int cheek_level(const cv::Mat1b& grey, const Eyes& eyes) {
  constexpr double kJustAboveMedian = 0.55;
  const auto [box, mask] = cheeks_of(grey.size(), eyes);
  return percentile(box.empty() ? grey : grey(box), kJustAboveMedian, mask);
}

FACESKETCH_VECTORISED cv::Mat1b without_pores(const cv::Mat1b& tone, const Layout& layout) {
  constexpr float kRadius = 1.1F;  // units
  constexpr double kRoughShare = 0.75;
  constexpr double kNoisePerRoughness = 1.5;
  constexpr double kMostRoughness = 9;
  constexpr float kHairLevel = 40;
  constexpr float kSkinLevel = 130;
  const double unit = layout.unit_on(tone.size());
  const cv::Size window = cv::Size(1, 1) * (2 * std::max(1, cvRound(kRadius * unit)) + 1);
  cv::Mat1b mean;
  cv::blur(tone, mean, window);
  cv::Mat1b departure;
  cv::absdiff(tone, mean, departure);
  const std::vector<Eyes> faces = layout.faces_on(tone.size());
  std::vector<float> noises;
  const auto add_noise = [&](const Cheeks& cheeks) {
    const int roughness = percentile(departure(cheeks.box), kRoughShare, cheeks.mask);
    noises.push_back(
        static_cast<float>(kNoisePerRoughness * std::min(roughness + 0.5, kMostRoughness)));
  };
  for (const Eyes& eyes : faces) add_noise(cheeks_of(tone.size(), eyes));
  if (faces.empty()) add_noise({cv::Rect({}, tone.size())});

  // A Wiener filter: departures no greater than the cheeks' own are flattened, and edges stay.
  cv::Mat1b local;
  cv::blur(departure * 4, local, window);
  return for_pixels<uint8_t>(
      [](float own, float around, float rough, float noise) {
        const float excess = rough / (4 * noise);
        // Hair is darker than skin, and its faint strands are wanted.
        return to_level(own + (around - own) * smoothstep(kHairLevel, kSkinLevel, around) /
                                  (1 + excess * excess * excess));
      },
      tone, mean, local,
      cv::Mat1f(resized(by_nearest_head(noises, faces, tone.size()), tone.size())));
}

cv::Mat1b without_wear(const cv::Mat1b& tone, const cv::Mat1f& wear, double unit) {
  constexpr double kScratch = 0.55;  // units, each side of its middle
  constexpr double kNone = 0.02;
  if (cv::norm(wear, cv::NORM_INF) < kNone) return tone;
  cv::Mat1b clean;
  cv::medianBlur(tone, clean, std::clamp(2 * cvRound(kScratch * unit) + 1, 3, 5));
  // A scratch is light, and the lines that matter are dark.
  cv::morphologyEx(clean, clean, cv::MORPH_OPEN, disc_of(kScratch * unit));
  return mixed(clean, resized(levels_of(wear), tone.size()), tone);
}

}  // namespace facesketch
