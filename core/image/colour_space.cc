// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/image/colour_space.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <opencv2/core.hpp>
#include <vector>

namespace facesketch {
namespace {

// In candelas a square metre.
constexpr double kReferenceWhite = 203;
constexpr double kQuantiserPeak = 10'000;
constexpr double kHybridPeak = 1000;

// BT.2100, table 4: the share of the peak that a display shows.
double quantiser_light(double value) {
  constexpr double kM1 = 2610 / 16384.0;
  constexpr double kM2 = 2523 / 32.0;
  constexpr double kC1 = 3424 / 4096.0;
  constexpr double kC2 = 2413 / 128.0;
  constexpr double kC3 = 2392 / 128.0;
  const double root = std::pow(value, 1 / kM2);
  return std::pow(std::max(root - kC1, 0.0) / (kC2 - kC3 * root), 1 / kM1);
}

// Table 5: the light in the scene.
double hybrid_light(double value) {
  constexpr double kA = 0.17883277;
  constexpr double kB = 0.28466892;
  constexpr double kC = 0.55991073;
  return value <= 0.5 ? value * value / 3 : (std::exp((value - kC) / kA) + kB) / 12;
}

// Table 5: a display raises the scene's luminance to the power 1.2.
void show_hybrid_scene(cv::Mat1f light, int channels) {
  constexpr float kExtraPower = 0.2F;
  const cv::Vec3f shares(0.2627F, 0.6780F, 0.0593F);
  for (float* pixel = light[0]; pixel != light[0] + light.total(); pixel += channels) {
    const float luminance = channels == 3 ? shares.dot(cv::Vec3f(pixel)) : *pixel;
    const float gain = std::pow(luminance, kExtraPower);
    for (int i = 0; i < channels; ++i) pixel[i] *= gain;
  }
}

std::vector<float> tabulated(double (*curve)(double)) {
  std::vector<float> table(UINT16_MAX + 1);
  for (int i = 0; i <= UINT16_MAX; ++i)
    table[i] = static_cast<float>(curve(i / double{UINT16_MAX}));
  return table;
}

}  // namespace

ColourSpace adobe_rgb() { return {{.green = {0.21, 0.71}}, Transfer::kGamma, 563 / 256.0}; }

ColourSpace coded_space(int primaries, int transfer) {
  static const std::map<int, Primaries> gamuts = {
      {5, {.green = {0.29, 0.60}}},                                            // PAL
      {6, {{0.630, 0.340}, {0.310, 0.595}, {0.155, 0.070}}},                   // NTSC
      {9, {{0.708, 0.292}, {0.170, 0.797}, {0.131, 0.046}}},                   // BT.2020
      {11, {{0.680, 0.320}, {0.265, 0.690}, {0.150, 0.060}, {0.314, 0.351}}},  // cinema's P3
      {12, {{0.680, 0.320}, {0.265, 0.690}, {0.150, 0.060}}}};                 // Display P3
  // Viewers show the curves of ordinary video as they do sRGB's.
  static const std::map<int, ColourSpace> curves = {
      {4, {{}, Transfer::kGamma, 2.2}},  {5, {{}, Transfer::kGamma, 2.8}},
      {8, {{}, Transfer::kGamma, 1}},    {16, {{}, Transfer::kPerceptualQuantiser}},
      {17, {{}, Transfer::kGamma, 2.6}}, {18, {{}, Transfer::kHybridLogGamma}}};
  ColourSpace space = curves.contains(transfer) ? curves.at(transfer) : ColourSpace();
  if (gamuts.contains(primaries)) space.primaries = gamuts.at(primaries);
  return space;
}

cv::Mat light_up_to_white(const cv::Mat& values, Transfer transfer) {
  static const std::vector<float> quantiser = tabulated(quantiser_light);
  static const std::vector<float> hybrid = tabulated(hybrid_light);
  const bool is_hybrid = transfer == Transfer::kHybridLogGamma;
  const std::vector<float>& table = is_hybrid ? hybrid : quantiser;
  cv::Mat1w stored;
  values.reshape(1).convertTo(stored, CV_16U, values.depth() == CV_8U ? UINT16_MAX / UINT8_MAX : 1);
  cv::Mat1f light(stored.size());
  std::transform(stored.begin(), stored.end(), light.begin(), [&](uint16_t i) { return table[i]; });
  if (is_hybrid) show_hybrid_scene(light, values.channels());
  light.convertTo(stored, CV_16U,
                  UINT16_MAX * (is_hybrid ? kHybridPeak : kQuantiserPeak) / kReferenceWhite);
  return cv::Mat(stored).reshape(values.channels());
}

}  // namespace facesketch
