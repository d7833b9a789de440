// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/revise/flow.h"

#include <opencv2/imgproc.hpp>
#include <opencv2/video/tracking.hpp>

namespace facesketch::revise {

cv::Mat2f flow_between(const cv::Mat1b& target, const cv::Mat1b& source) {
  cv::Mat flow;
  cv::DISOpticalFlow::create(cv::DISOpticalFlow::PRESET_MEDIUM)->calc(target, source, flow);
  return flow;
}

cv::Mat drawn_along(const cv::Mat& values, const cv::Mat2f& flow) {
  cv::Mat2f places = flow.clone();
  for (int y = 0; y < places.rows; ++y) {
    for (int x = 0; x < places.cols; ++x) places(y, x) += cv::Vec2f(cv::Vec2i(x, y));
  }
  cv::Mat result;
  cv::remap(values, result, places, {}, cv::INTER_CUBIC, cv::BORDER_REPLICATE);
  return result;
}

}  // namespace facesketch::revise
