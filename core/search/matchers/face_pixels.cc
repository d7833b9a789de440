// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/search/matchers/face_pixels.h"

#include <opencv2/core.hpp>
#include <vector>

#include "core/face/frame.h"
#include "core/image/filters.h"

namespace facesketch {
namespace {

// The oval touches the four sides.
const Frame kCrop{{56, 74}, {{15.9F, 27.3F}, {39.1F, 27.3F}}};

const std::vector<cv::Point>& oval() {
  static const std::vector<cv::Point> points = [] {
    std::vector<cv::Point> inside;
    for (int y = 0; y < kCrop.size.height; ++y) {
      for (int x = 0; x < kCrop.size.width; ++x) {
        const cv::Point2d place((2 * x + 1.0) / kCrop.size.width - 1,
                                (2 * y + 1.0) / kCrop.size.height - 1);
        if (place.dot(place) < 1) inside.emplace_back(x, y);
      }
    }
    return inside;
  }();
  return points;
}

cv::Mat1b masked(const cv::Mat1b& grey, const Eyes& eyes) {
  const cv::Mat1b crop = warp(grey, transform_between(eyes, kCrop.eyes), kCrop.size);
  cv::Mat1b pixels(1, face_pixel_count());
  for (int i = 0; i < pixels.cols; ++i) pixels(i) = crop(oval()[i]);
  return pixels;
}

}  // namespace

int face_pixel_count() { return static_cast<int>(oval().size()); }

cv::Mat1b face_pixels(const cv::Mat3b& sketch, const Eyes& eyes) {
  return masked(grey_of(sketch), eyes);
}

cv::Mat1b pseudo_sketch_pixels(const Synthesiser& synthesiser, const cv::Mat3b& photo,
                               const Eyes& eyes, int leave_out) {
  const Frame& frame = synthesiser.model().frame;
  const cv::Mat3b framed = warp(photo, transform_between(eyes, frame.eyes), frame.size);
  return masked(synthesise_in_frame(synthesiser, framed, leave_out), frame.eyes);
}

cv::Mat1f standardised(const cv::Mat& rows) {
  cv::Mat1f result;
  rows.convertTo(result, CV_32F);
  for (int i = 0; i < result.rows; ++i) {
    cv::Mat1f row = result.row(i);
    row -= cv::mean(row);
    cv::normalize(row, row);
  }
  return result;
}

}  // namespace facesketch
