// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/synthesis/skin.h"

#include <algorithm>
#include <cmath>
#include <opencv2/core.hpp>
#include <vector>

#include "core/base/parallel.h"
#include "core/synthesis/filters.h"

namespace facesketch {
namespace {

// Nearly a gain up to the skin's level, so that shadows keep their depth, then a shoulder.
float tone_curve(float grey, float skin, float cheeks) {
  const float power = std::pow(skin / cheeks, 0.25F);
  if (grey <= skin) return cheeks * std::pow(grey / skin, power);
  const float slope = power * cheeks / skin * (1 - skin) / (1 - cheeks);
  const float above = (grey - skin) / (1 - skin);
  return cheeks + (1 - cheeks) * above * slope / (1 + (slope - 1) * above);
}

}  // namespace

int cheek_level(const cv::Mat1b& grey, const Eyes& eyes) {
  cv::Mat1b cheeks = cv::Mat1b::zeros(grey.size());
  for (const float side : {-0.5F, 0.5F}) fill_on_face(cheeks, eyes, {side, 0.52F}, {0.22F, 0.18F});
  return cv::countNonZero(cheeks) > 0 ? percentile(grey, 0.55, cheeks) : percentile(grey, 0.5);
}

cv::Mat1b exposed(const cv::Mat1b& grey, const Layout& layout) {
  const cv::Mat1b small = resized(grey, layout.coarse);
  cv::Mat1b faces = cv::Mat1b::zeros(small.size());
  for (const Eyes& eyes : layout.faces_on(small.size())) {
    fill_on_face(faces, eyes, {0, 0.35F}, {0.8F, 1.05F});
  }
  // However dark the skin, a well lit face has highlights, teeth or whites of eyes. A face with
  // nothing light in it is in poor light, even if there is a bright window behind it.
  const double lightest_on_face = percentile(small, 0.995, faces);
  const double white =
      std::clamp(std::min(1.15 * percentile(small, 0.998), lightest_on_face / 0.68F), 48.0, 255.0);
  const double black = std::min(0.7 * percentile(small, 0.003), white / 2);
  cv::Mat1b result;
  grey.convertTo(result, CV_8U, 255 / (white - black), -255 * black / (white - black));
  return result;
}

cv::Mat1b skin_levels(const cv::Mat1b& exposed, const Layout& layout) {
  const cv::Mat1b small = resized(exposed, layout.coarse);
  std::vector<double> levels;
  for (const Eyes& eyes : layout.faces_on(small.size())) levels.push_back(cheek_level(small, eyes));

  cv::Mat1b skin(scaled(layout.coarse, 0.125));
  const std::vector<Eyes> faces = layout.faces_on(skin.size());
  skin.forEach([&](uint8_t& level, const int* at) {
    double sum = 0;
    double total = 0;
    for (size_t i = 0; i < faces.size(); ++i) {
      const cv::Point2f gap =
          cv::Point2f(cv::Point(at[1], at[0])) - (faces[i].left + faces[i].right) / 2;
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
  cv::Mat1f shading(tone.size());
  parallel_for(tone.rows, [&](int y) {
    for (int x = 0; x < tone.cols; ++x) {
      const float darkness =
          std::clamp((0.74F - static_cast<float>(skin(y, x)) / 255) / 0.5F, 0.F, 1.F);
      // Highlights, teeth and the whites of the eyes stay paper.
      const float lit = smoothstep(0.6F, 1.0F, static_cast<float>(tone(y, x)) / 255);
      shading(y, x) = 1 - 0.42F * darkness * (1 - lit);
    }
  });
  return shading;
}

}  // namespace facesketch
