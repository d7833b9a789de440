// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/specimen/palette.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "core/image/filters.h"
#include "core/specimen/specimen.h"

namespace facesketch {
namespace {

std::array<cv::Vec3f, 256> colours_by_level(const cv::Mat3b& picture, const cv::Mat1b& grey) {
  constexpr double kSigma = 10;  // levels
  cv::Mat3f tints = cv::Mat3f::zeros(256, 1);
  cv::Mat1f counts(256, 1, 1e-3F);
  for (int i = 0; i < static_cast<int>(grey.total()); ++i) {
    tints(grey(i)) += cv::Vec3f(picture(i)) - cv::Vec3f::all(grey(i));
    ++counts(grey(i));
  }
  cv::GaussianBlur(tints, tints, {1, 0}, 0, kSigma);
  cv::GaussianBlur(counts, counts, {1, 0}, 0, kSigma);
  std::array<cv::Vec3f, 256> colours;
  for (int level = 0; level < 256; ++level)
    colours[level] = tints(level) / counts(level) + cv::Vec3f::all(static_cast<float>(level));
  return colours;
}

// No drawing shows its pigment solid, so it lies somewhat beyond the darkest marks.
cv::Vec3b pigment_of(const Palette& palette, const cv::Vec3f& paper) {
  constexpr float kBeyondDarkest = 1.45F;
  const cv::Vec3f way = palette.colours[cvRound(palette.darkest)] - paper;
  float reach = kBeyondDarkest;
  for (int c = 0; c < 3; ++c) reach = std::min(reach, paper[c] / std::max(-way[c], 1.F));
  return paper + way * reach;
}

const char* nearest_medium(const Specimen& specimen, const Palette& palette,
                           const cv::Mat3b& picture, const cv::Mat1b& figure) {
  constexpr double kColourful = 13;  // levels from the usual colour
  constexpr double kLinear = 0.085;  // of the range, in lines too fine to be tone
  constexpr double kLineBlur = 1.5;
  constexpr float kRuddy = 38;
  constexpr float kHeightened = 25;  // levels above the paper
  constexpr float kSooty = 0.2F;     // of the paper's level
  const cv::Mat1b grey = grey_of(picture);
  cv::Mat3f usual(picture.size());
  for (int i = 0; i < static_cast<int>(grey.total()); ++i) usual(i) = palette.colours[grey(i)];
  const double count = std::max(1, cv::countNonZero(figure));
  if (cv::norm(cv::Mat3f(picture), usual, cv::NORM_L2, figure) > kColourful * std::sqrt(count))
    return "colour-pencil";
  const cv::Vec3f middle = palette.colours[cvRound((palette.paper + palette.darkest) / 2)];
  const bool ruddy = middle[0] - middle[1] > kRuddy;
  const double fine = cv::norm(grey, blurred(grey, kLineBlur), cv::NORM_L1, figure) / count;
  if (!ruddy && fine > kLinear * (palette.paper - palette.darkest)) return "ink";
  if (ruddy || palette.highlight > palette.paper + kHeightened) return "chalk";
  return palette.darkest < kSooty * palette.paper && specimen.paper != cv::Vec3b::all(255)
             ? "charcoal"
             : "pencil";
}

}  // namespace

Palette palette_of(const Specimen& specimen) {
  constexpr float kLeastRange = 12;
  constexpr double kViewingBlur = 1.2;
  constexpr int kFewestPixels = 300;
  const cv::Mat3b picture = resized(specimen.picture, specimen.parts.size()).clone();
  const cv::Mat1b grey = grey_of(picture);
  const cv::Mat1b soft = blurred(grey, kViewingBlur);
  const cv::Mat1b figure = usable_part(specimen, Specimen::kFigure);
  const cv::Mat1b skin = usable_part(specimen, Specimen::kSkin);
  const cv::Mat1b hair = usable_part(specimen, Specimen::kHair);
  const auto or_figure = [&](const cv::Mat1b& part) {
    return cv::countNonZero(part) < kFewestPixels ? figure : part;
  };
  const auto level = [&](double share, const cv::Mat1b& where) {
    return static_cast<float>(percentile(soft, share, where));
  };
  const float paper = lightness(specimen.paper);
  Palette palette{
      .paper = paper,
      .darkest = std::max(0.F, std::min(level(0.004, figure), paper - kLeastRange)),
      .hair = level(0.25, or_figure(hair)),
      .skin = level(0.55, or_figure(skin)),
      .highlight = level(0.93, or_figure(skin)),
      .white = level(0.99, figure),
      .colours = colours_by_level(picture, grey),
      .grey = is_neutral(specimen.paper) && std::all_of(picture.begin(), picture.end(), is_neutral),
      .style = {.line_weight = 0.45F, .line_darkness = 1, .hatch_angle = -0.94F, .grain = {17}}};
  palette.style.medium = nearest_medium(specimen, palette, picture, figure);
  palette.style.paper = specimen.paper;
  palette.style.pigment = pigment_of(palette, specimen.paper);
  return palette;
}

}  // namespace facesketch
