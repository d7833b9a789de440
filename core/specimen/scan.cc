// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/specimen/scan.h"

#include <opencv2/imgproc.hpp>

#include "core/image/filters.h"
#include "core/subject/layout.h"
#include "core/subject/paper.h"

namespace facesketch {

// A scan's pixels are soft when they are enlarged, which the marks were not.
cv::Mat3b zoomed(const cv::Mat3b& picture, cv::Size size) {
  constexpr double kSharpening = 0.45;
  constexpr double kScanBlur = 0.7;  // in its own pixels
  if (size.width <= picture.cols) return resized(picture, size).clone();
  cv::Mat3b large;
  cv::resize(picture, large, size, 0, 0, cv::INTER_CUBIC);
  cv::addWeighted(large, 1 + kSharpening, blurred(large, kScanBlur * size.width / picture.cols),
                  -kSharpening, 0, large);
  return large;
}

// A printed reproduction has a screen of dots, which shows as sharp peaks far out in the spectrum.
// The marks of a hand spread over it.
cv::Mat3b descreened(const cv::Mat3b& picture) {
  constexpr int kSide = 256;
  constexpr double kPeak = 14;  // times the spectrum around it
  constexpr double kAround = 8;
  constexpr double kCoarsest = 0.1;  // cycles a pixel
  constexpr double kSigma = 0.42;    // periods
  if (std::min(picture.cols, picture.rows) < kSide) return picture;
  cv::Mat1f middle = grey_of(
      picture({cv::Point(picture.size() - cv::Size(kSide, kSide)) / 2, cv::Size(kSide, kSide)}));
  cv::Mat1f window;
  cv::createHanningWindow(window, middle.size(), CV_32F);
  cv::Mat2f spectrum;
  cv::dft(cv::Mat1f(middle - cv::mean(middle)[0]).mul(window), spectrum, cv::DFT_COMPLEX_OUTPUT);
  const cv::Mat1f power =
      for_pixels([](const cv::Vec2f& wave) { return std::sqrt(wave.dot(wave)); }, spectrum);
  const cv::Mat1f standing = power / (blurred(power, kAround) + 1e-3);
  const auto frequency = [](cv::Point2f at) {
    return std::hypot(std::min(at.x, kSide - at.x), std::min(at.y, kSide - at.y)) / kSide;
  };
  double peak = 0;
  cv::Point place;
  cv::minMaxLoc(standing, nullptr, &peak, nullptr, &place,
                for_places(middle.size(), frequency) > kCoarsest);
  return peak > kPeak ? cv::Mat3b(blurred(picture, kSigma / frequency(place))) : picture;
}

void light_evenly(cv::Mat3b& picture, double eye_pixels) {
  constexpr double kLitShare = 0.6;
  constexpr double kLampBlur = 0.12;  // of the width
  const cv::Mat1b paper = paper_levels(grey_of(picture), eye_pixels / kUnitsBetweenEyes);
  // Lights that were added in white are no lamp, so nothing is darkened.
  const double lit = percentile(paper, kLitShare);
  const cv::Mat1f light =
      blurred(cv::Mat1f(cv::Mat1b(cv::min(paper, lit))), kLampBlur * paper.cols) + 1;
  cv::Mat3b gain;
  cv::cvtColor(resized(cv::Mat1b(cv::Mat1f(128.0 * (lit + 1) / light)), picture.size()), gain,
               cv::COLOR_GRAY2RGB);
  cv::multiply(picture, gain, picture, 1.0 / 128);
}

}  // namespace facesketch
