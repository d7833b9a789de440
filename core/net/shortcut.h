// SPDX-License-Identifier: GPL-3.0-or-later
// The sum that ends a residual block, with the activation that follows it.
#pragma once

#include <opencv2/dnn.hpp>

namespace facesketch {

// Its two inputs have one shape.
cv::Ptr<cv::dnn::Layer> make_shortcut(cv::dnn::LayerParams& params);

}  // namespace facesketch
