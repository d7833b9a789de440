// SPDX-License-Identifier: GPL-3.0-or-later
// The sum that ends a residual block: an operator of our own in models/graph.py. It takes a third
// of the time that OpenCV takes to pad, add and rectify.
#pragma once

#include <opencv2/dnn.hpp>

namespace facesketch {

// Its two inputs have one size. Channels that only one of them has are zeros in the other.
cv::Ptr<cv::dnn::Layer> make_shortcut(cv::dnn::LayerParams& params);

}  // namespace facesketch
