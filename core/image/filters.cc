// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/image/filters.h"

#include <array>
#include <cmath>
#include <numbers>
#include <vector>

#include "core/base/opencv.h"

namespace facesketch {

cv::Mat disc_of(double radius) {
  return cv::getStructuringElement(cv::MORPH_ELLIPSE, cv::Size(1, 1) * (2 * cvCeil(radius) + 1));
}

cv::Mat1b opened(const cv::Mat1b& mask, double radius) {
  cv::Mat1b result;
  cv::morphologyEx(mask, result, cv::MORPH_OPEN, disc_of(radius));
  return result;
}

cv::Mat1b grey_of(const cv::Mat3b& picture) {
  cv::Mat1b grey;
  cv::cvtColor(picture, grey, cv::COLOR_RGB2GRAY);
  return grey;
}

cv::Mat resized(const cv::Mat& picture, cv::Size size) {
  if (picture.size() == size) return picture;
  // Halving is several times quicker than one reduction by a large factor.
  if (picture.cols >= 2 * size.width && picture.rows >= 2 * size.height &&
      picture.total() > 1'000'000) {
    // An odd row or column is dropped, which shifts nothing by more than half a pixel.
    cv::Mat half;
    cv::resize(picture(cv::Rect({}, picture.size() / 2 * 2)), half, picture.size() / 2, 0, 0,
               cv::INTER_AREA);
    return resized(half, size);
  }
  cv::Mat result;
  const bool shrinks = size.width <= picture.cols && size.height <= picture.rows;
  cv::resize(picture, result, size, 0, 0, shrinks ? cv::INTER_AREA : cv::INTER_LINEAR);
  return result;
}

// OpenCV has vector code for linear interpolation and for exact halving, and for no other
// reduction.
cv::Mat resampled(const cv::Mat& field, cv::Size size) {
  if (field.size() == size) return field;
  const bool halves = field.cols > std::numbers::sqrt2 * size.width &&
                      field.rows > std::numbers::sqrt2 * size.height;
  cv::Mat result;
  cv::resize(halves ? resampled(field, size * 2) : field, result, size, 0, 0,
             halves ? cv::INTER_AREA : cv::INTER_LINEAR);
  return result;
}

cv::Size scaled(cv::Size size, double scale) {
  return {std::max(1, cvRound(size.width * scale)), std::max(1, cvRound(size.height * scale))};
}

cv::Size fitted_into(cv::Size size, cv::Size room) {
  return scaled(size, std::min(1.0 * room.width / size.width, 1.0 * room.height / size.height));
}

cv::Matx23d resizing(cv::Size from, cv::Size to) {
  const double x = static_cast<double>(to.width) / from.width;
  const double y = static_cast<double>(to.height) / from.height;
  return {x, 0, (x - 1) / 2, 0, y, (y - 1) / 2};
}

cv::Mat blurred(const cv::Mat& picture, double sigma) {
  if (sigma > 5) {
    const double scale = 2.5 / sigma;
    return resized(blurred(resampled(picture, scaled(picture.size(), scale)), 2.45),
                   picture.size());
  }
  const int side = 2 * cvCeil(2.5 * sigma) + 1;
  cv::Mat result;
  cv::GaussianBlur(picture, result, {side, side}, sigma, sigma, cv::BORDER_REPLICATE);
  return result;
}

cv::Mat weighted_blur(const cv::Mat& values, const cv::Mat1f& weights, double sigma) {
  const auto for_each_channel = [&](const cv::Mat& plane) {
    cv::Mat spread = plane;
    if (values.channels() > 1) cv::merge(std::vector(values.channels(), plane), spread);
    return spread;
  };
  const cv::Mat counted = weights + 1e-6;
  return blurred(values.mul(for_each_channel(counted)), sigma) /
         for_each_channel(blurred(counted, sigma));
}

int percentile(const cv::Mat1b& grey, double share, const cv::Mat1b& mask) {
  std::array<int, 256> counts{};
  int total = 0;
  for (int y = 0; y < grey.rows; ++y) {
    const uint8_t* levels = grey[y];
    const uint8_t* counted = mask.empty() ? nullptr : mask[y];
    for (int x = 0; x < grey.cols; ++x) {
      if (counted != nullptr && counted[x] == 0) continue;
      ++counts[levels[x]];
      ++total;
    }
  }
  int level = 0;
  for (int seen = counts[0]; seen < share * total; seen += counts[level]) ++level;
  return level;
}

cv::Mat1b channel_of(const cv::Mat& picture, int channel) {
  cv::Mat1b plane;
  cv::extractChannel(picture, plane, channel);
  return plane;
}

cv::Size at_most(cv::Size size, double pixels) {
  return scaled(size, std::min(1.0, std::sqrt(pixels / cv::Size2d(size).area())));
}

cv::Mat mixed(const cv::Mat& front, const cv::Mat1b& share, const cv::Mat& behind) {
  const int channels = front.channels();
  cv::Mat spread = share;
  if (channels > 1) cv::merge(std::vector<cv::Mat>(channels, share), spread);
  return cv::Mat(for_pixels<uint8_t>(
                     [](uint16_t over, uint16_t part, uint16_t under) {
                       return static_cast<uint16_t>(over * part + under * (255 - part) + 127) / 255;
                     },
                     cv::Mat1b(front.reshape(1)), cv::Mat1b(spread.reshape(1)),
                     cv::Mat1b(behind.reshape(1))))
      .reshape(channels);
}

cv::Mat1f distance_to(const cv::Mat1b& mask) {
  cv::Mat1f distance;
  cv::distanceTransform(mask == 0, distance, cv::DIST_L2, 5);
  return distance;
}

// Pull and push (Gortler et al., 1996).
cv::Mat filled_in(const cv::Mat& values, const cv::Mat1f& holes) {
  constexpr float kEnough = 0.4F;  // of a coarser pixel that is known, for all of it to be
  if (values.total() <= 4 || cv::countNonZero(holes) == 0) return values;
  const cv::Size half = (values.size() + cv::Size(1, 1)) / 2;
  const cv::Mat1f known = 1 - holes;
  const cv::Mat coarser = filled_in(resized(weighted_blur(values, known, 1), half),
                                    cv::max(1 - cv::Mat1f(resized(known, half)) / kEnough, 0));
  cv::Mat result;
  cv::blendLinear(values, resized(coarser, values.size()), known, holes, result);
  return result;
}

}  // namespace facesketch
