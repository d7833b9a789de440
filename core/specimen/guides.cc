// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/specimen/guides.h"

#include <opencv2/core.hpp>

#include "core/base/vectorised.h"
#include "core/image/filters.h"

namespace facesketch {

std::array<Guides, kLevels> guides_of(const GuideSheets& sheets, const Palette& palette) {
  constexpr double kToneSigma = 1.9;  // wider than the gaps in hatching
  constexpr double kRoomBelowDarkest = 25;
  // The levels that each guide spans.
  constexpr double kToneWeight = 170;
  constexpr double kMarksWeight = 100;
  constexpr double kFigureWeight = 36;
  constexpr double kSkinWeight = 38;
  constexpr double kHairWeight = 16;
  constexpr double kFlowWeight = 27;
  const auto tones = [&](const cv::Mat1f& grey, double range) {
    const double scale = range / std::max(palette.paper - palette.darkest, 1.F);
    cv::Mat1b levels;
    grey.convertTo(levels, CV_8U, scale, kRoomBelowDarkest - scale * palette.darkest);
    return levels;
  };
  std::array<cv::Mat, kGuides> planes;
  planes[kToneGuide] = tones(blurred(sheets.grey, kToneSigma), kToneWeight);
  planes[kMarksGuide] = tones(sheets.grey, kMarksWeight);
  planes[kFigureGuide] = sheets.figure * (kFigureWeight / 255);
  planes[kSkinGuide] = sheets.skin * (kSkinWeight / 255);
  planes[kHairGuide] = sheets.hair * (kHairWeight / 255);
  cv::Mat2b flow;
  sheets.flow.convertTo(flow, CV_8U, kFlowWeight, kNoFlow);
  cv::split(flow, &planes[kFlowAcross]);
  planes[kTurnedGuide] = cv::Mat1b::zeros(flow.size());
  std::array<Guides, kLevels> levels;
  cv::merge(planes.data(), planes.size(), levels[0]);
  for (int i = 1; i < kLevels; ++i) levels[i] = resized(levels[i - 1], levels[i - 1].size() / 2);
  return levels;
}

FACESKETCH_VECTORISED int distance(const Guides& first, cv::Point first_corner,
                                   const Guides& second, cv::Point second_corner, int most) {
  int sum = 0;
  const uint8_t* a = first.ptr(first_corner.y, first_corner.x);
  const uint8_t* b = second.ptr(second_corner.y, second_corner.x);
  for (int half = 0; half < 2 && sum <= most; ++half) {
    constexpr int kRow = kPatch * kGuides;
    std::array<int16_t, kRow * kPatch / 2> gaps;
    for (int y = 0; y < kPatch / 2; ++y, a += first.step, b += second.step) {
      for (int i = 0; i < kRow; ++i) gaps[y * kRow + i] = static_cast<int16_t>(a[i] - b[i]);
    }
    for (const int16_t gap : gaps) sum += gap * gap;
  }
  return sum;
}

}  // namespace facesketch
