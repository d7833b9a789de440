// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/image/guided.h"

#include <opencv2/imgproc.hpp>

#include "core/base/parallel.h"
#include "core/image/filters.h"

namespace facesketch {
namespace {

// The colour's three weights, and a constant.
cv::Vec4f fit_window(const cv::Mat1f& alpha, const cv::Mat3b& colours, const cv::Rect& window) {
  constexpr float kRidge = 40;  // squared levels
  cv::Vec3f mean;
  cv::Vec3f with_alpha;
  cv::Matx33f squares;
  float mean_alpha = 0;
  const float share = 1.F / static_cast<float>(window.area());
  for (int y = window.y; y < window.br().y; ++y) {
    for (int x = window.x; x < window.br().x; ++x) {
      const cv::Vec3f colour = colours(y, x);
      mean += colour * share;
      mean_alpha += alpha(y, x) * share;
      with_alpha += colour * (alpha(y, x) * share);
      squares += colour * colour.t() * share;
    }
  }
  const cv::Vec3f weights = (squares - mean * mean.t() + cv::Matx33f::eye() * kRidge)
                                .solve(with_alpha - mean * mean_alpha, cv::DECOMP_LU);
  return {weights[0], weights[1], weights[2], mean_alpha - weights.dot(mean)};
}

}  // namespace

cv::Mat1b guided_upsample(const cv::Mat1f& alpha, const cv::Mat3b& guide, int radius) {
  constexpr float kFlat = 0.01F;      // a window whose alpha varies less needs no fit
  constexpr double kSmoothing = 0.7;  // pixels of `alpha`
  const cv::Mat3b colours = resampled(guide, alpha.size());
  const cv::Size side(2 * radius + 1, 2 * radius + 1);
  cv::Mat1f spread;
  cv::morphologyEx(alpha, spread, cv::MORPH_GRADIENT, cv::Mat1b::ones(side));
  cv::Mat4f fits(alpha.size());
  parallel_for(alpha.rows, [&](int y) {
    for (int x = 0; x < alpha.cols; ++x) {
      const cv::Rect window = cv::Rect({x - radius, y - radius}, side) & cv::Rect({}, alpha.size());
      fits(y, x) = spread(y, x) < kFlat ? cv::Vec4f(0, 0, 0, alpha(y, x))
                                        : fit_window(alpha, colours, window);
    }
  });
  fits = resized(blurred(fits, kSmoothing), guide.size());
  cv::Mat1b result(guide.size());
  parallel_for(guide.rows, [&](int y) {
    for (int x = 0; x < guide.cols; ++x) {
      const cv::Vec3f colour = guide(y, x);
      result(y, x) =
          cv::saturate_cast<uint8_t>(255 * fits(y, x).dot({colour[0], colour[1], colour[2], 1}));
    }
  });
  return result;
}

cv::Mat3b foreground_of(const cv::Mat3b& picture, const cv::Mat1b& alpha, double sigma) {
  constexpr double kReducedSigma = 2;
  constexpr double kMostPixels = 0.2e6;
  const double scale = std::min(
      {1.0, kReducedSigma / sigma, std::sqrt(kMostPixels / static_cast<double>(picture.total()))});
  const cv::Size small = scaled(picture.size(), scale);
  const cv::Mat3f colours = cv::Mat3b(resampled(picture, small));
  const auto mean_of = [&](const cv::Mat1b& side) {
    cv::Mat1f weights;
    cv::pow(shares_of(resampled(side, small)), 4, weights);
    return cv::Mat3b(resized(
        cv::Mat3b(weighted_blur(colours, weights, std::max(1.0, sigma * scale))), picture.size()));
  };
  const cv::Mat3b front = mean_of(alpha);
  const cv::Mat3b behind = mean_of(~alpha);
  cv::Mat3b result = picture.clone();
  parallel_for(picture.rows, [&](int y) {
    for (int x = 0; x < picture.cols; ++x) {
      if (alpha(y, x) == 0 || alpha(y, x) == 255) continue;
      const float share = static_cast<float>(alpha(y, x)) / 255;
      const cv::Vec3f mean = front(y, x);
      const cv::Vec3f expected = mean * share + cv::Vec3f(behind(y, x)) * (1 - share);
      result(y, x) = mean + (cv::Vec3f(picture(y, x)) - expected) * share;
    }
  });
  return result;
}

}  // namespace facesketch
