// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/subject/skin.h"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>
#include <vector>

#include "core/base/parallel.h"
#include "core/image/filters.h"

namespace facesketch {
namespace {

// Nearly a gain up to the skin's level, so that shadows keep their depth, then a shoulder.
float tone_curve(float grey, float skin, float cheeks) {
  constexpr float kCurvature = 0.25F;
  constexpr float kStraightShare = 0.5F;
  const float power = std::pow(skin / cheeks, kCurvature);
  if (grey <= skin) return cheeks * std::pow(grey / skin, power);
  const float slope = power * cheeks / skin * (1 - skin) / (1 - cheeks);
  const float above = (grey - skin) / (1 - skin);
  // The straight part keeps the folds of white clothes on a dark sitter.
  return cheeks +
         (1 - cheeks) * std::lerp(above * slope / (1 + (slope - 1) * above), above, kStraightShare);
}

}  // namespace

cv::Mat1b cheeks_of(cv::Size sheet, const std::vector<Eyes>& faces, float below) {
  cv::Mat1b cheeks = cv::Mat1b::zeros(sheet);
  for (const Eyes& eyes : faces) {
    for (const float side : {-0.5F, 0.5F})
      fill_on_face(cheeks, eyes, {side, below}, {0.22F, 0.18F});
  }
  return cv::countNonZero(cheeks) > 0 ? cheeks : cv::Mat1b();
}

int cheek_level(const cv::Mat1b& grey, const Eyes& eyes) {
  constexpr double kJustAboveMedian = 0.55;
  const cv::Point2f reach = cv::Point2f(1.2F, 1.2F) * eye_distance(eyes);
  const cv::Rect box =
      cv::Rect(between(eyes) - reach, between(eyes) + reach) & cv::Rect({}, grey.size());
  if (box.empty()) return percentile(grey, kJustAboveMedian);
  const cv::Point2f corner = box.tl();
  return percentile(grey(box), kJustAboveMedian,
                    cheeks_of(box.size(), {{eyes.left - corner, eyes.right - corner}}));
}

cv::Mat1b without_pores(const cv::Mat1b& tone, const Layout& layout) {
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
  const int roughness =
      percentile(departure, kRoughShare, cheeks_of(tone.size(), layout.faces_on(tone.size())));

  // A Wiener filter: departures no greater than the cheeks' own are flattened, and edges stay.
  cv::Mat1b local;
  cv::blur(departure * 4, local, window);
  const double noise = 4 * kNoisePerRoughness * std::min(roughness + 0.5, kMostRoughness);
  std::array<float, 256> flattened{};
  std::array<float, 256> on_skin{};  // hair is darker than skin, and its faint strands are wanted
  for (int i = 0; i < 256; ++i) {
    flattened[i] = static_cast<float>(1 / (1 + std::pow(i / noise, 3)));
    on_skin[i] = smoothstep(kHairLevel, kSkinLevel, static_cast<float>(i));
  }
  cv::Mat1b smooth(tone.size());
  parallel_for(tone.rows, [&](int y) {
    const uint8_t* own = tone[y];
    const uint8_t* around = mean[y];
    const uint8_t* rough = local[y];
    uint8_t* result = smooth[y];
    for (int x = 0, width = tone.cols; x < width; ++x) {
      result[x] = own[x] + cvRound(static_cast<float>(around[x] - own[x]) * flattened[rough[x]] *
                                   on_skin[around[x]]);
    }
  });
  return smooth;
}

cv::Mat1b exposed(const cv::Mat1b& grey, const Layout& layout) {
  constexpr double kGlintShare = 0.995;
  constexpr float kDimFace = 105;  // by its lightest level
  constexpr float kLitFace = 165;
  constexpr double kDimShareOfWhite = 0.86;
  constexpr double kLitAllowance = 0.24;
  constexpr double kHeadroom = 1.15;
  constexpr double kWhiteShare = 0.998;
  constexpr double kLeastWhite = 48;
  constexpr double kBlackShare = 0.003;
  constexpr double kHazeRemoved = 0.7;
  const cv::Mat1b small = resized(grey, layout.coarse);
  cv::Mat1b faces = cv::Mat1b::zeros(small.size());
  const std::vector<Eyes> heads = layout.heads_on(small.size());
  if (heads.empty()) faces = 255;
  for (const Eyes& eyes : heads) {
    fill_on_face(faces, eyes, {0, 0.35F}, {0.8F, 1.05F});
  }
  // However dark the skin, a well lit face has highlights, teeth or whites of eyes. A face with
  // nothing light in it is in poor light, even if there is a bright window behind it.
  const double lightest_on_face = percentile(small, kGlintShare, faces);
  const double share_of_white =
      kDimShareOfWhite -
      kLitAllowance * smoothstep(kDimFace, kLitFace, static_cast<float>(lightest_on_face));
  const double white = std::clamp(
      std::min(kHeadroom * percentile(small, kWhiteShare), lightest_on_face / share_of_white),
      kLeastWhite, 255.0);
  const double black = std::min(kHazeRemoved * percentile(small, kBlackShare), white / 2);
  cv::Mat1b result;
  grey.convertTo(result, CV_8U, 255 / (white - black), -255 * black / (white - black));
  return result;
}

cv::Mat1b skin_levels(const cv::Mat1b& exposed, const Layout& layout) {
  const cv::Mat1b small = resized(exposed, layout.coarse);
  std::vector<double> levels;
  for (const Eyes& eyes : layout.heads_on(small.size())) levels.push_back(cheek_level(small, eyes));
  if (levels.empty()) return {layout.coarse, cv::saturate_cast<uint8_t>(255 * kLevelledCheeks)};

  cv::Mat1b skin(scaled(layout.coarse, 0.125));
  const std::vector<Eyes> faces = layout.heads_on(skin.size());
  skin.forEach([&](uint8_t& level, const int* at) {
    double sum = 0;
    double total = 0;
    for (size_t i = 0; i < faces.size(); ++i) {
      const cv::Point2f gap = cv::Point2f(cv::Point(at[1], at[0])) - between(faces[i]);
      const double weight = std::pow(0.1 + cv::norm(gap) / eye_distance(faces[i]), -8);
      sum += weight * levels[i];
      total += weight;
    }
    level = cv::saturate_cast<uint8_t>(sum / total);
  });
  return resized(skin, layout.coarse);
}

cv::Mat1b levelled(const cv::Mat1b& grey, const cv::Mat1b& skin, float cheeks) {
  double least = 0;
  double most = 0;
  cv::minMaxLoc(skin, &least, &most);
  cv::Mat1b curves = cv::Mat1b::zeros(256, 256);
  for (int level = cvRound(least); level <= cvRound(most); ++level) {
    const float from = std::clamp(static_cast<float>(level) / 255, 0.1F, 0.94F);
    for (int i = 0; i < 256; ++i) {
      curves(level, i) =
          cv::saturate_cast<uint8_t>(255 * tone_curve(static_cast<float>(i) / 255, from, cheeks));
    }
  }
  const cv::Mat1b levels = resized(skin, grey.size());
  cv::Mat1b tone(grey.size());
  parallel_for(grey.rows, [&](int y) {
    for (int x = 0; x < grey.cols; ++x) tone(y, x) = curves(levels(y, x), grey(y, x));
  });
  return tone;
}

cv::Mat1f skin_shading(const cv::Mat1b& tone, const cv::Mat1b& skin) {
  constexpr float kPalestShaded = 0.74F;
  constexpr float kSkinRange = 0.5F;
  constexpr float kHighlight = 0.6F;
  constexpr float kMostShading = 0.36F;
  cv::Mat1f shading(tone.size());
  parallel_for(tone.rows, [&](int y) {
    for (int x = 0; x < tone.cols; ++x) {
      const float darkness =
          std::clamp((kPalestShaded - static_cast<float>(skin(y, x)) / 255) / kSkinRange, 0.F, 1.F);
      // Highlights, teeth and the whites of the eyes stay paper.
      const float lit = smoothstep(kHighlight, 1.0F, static_cast<float>(tone(y, x)) / 255);
      shading(y, x) = 1 - kMostShading * darkness * (1 - lit);
    }
  });
  return shading;
}

}  // namespace facesketch
