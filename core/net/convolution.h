// SPDX-License-Identifier: GPL-3.0-or-later
// A convolution layer for OpenCV's networks. Its result does not depend on the number of threads.
#pragma once

#include <opencv2/dnn.hpp>

namespace facesketch {

cv::Ptr<cv::dnn::Layer> make_convolution(cv::dnn::LayerParams& params);

}  // namespace facesketch
