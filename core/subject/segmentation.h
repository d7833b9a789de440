// SPDX-License-Identifier: GPL-3.0-or-later
// The two networks that tell people from the background. Any threads may call them at once.
#pragma once

#include <future>
#include <opencv2/core/mat.hpp>

namespace facesketch {

// These give values from 0 to 1 at the size of the picture, which is upright.

// Robust Video Matting: it has single hairs, but may lose a shoulder or a white headdress. The
// sides are multiples of kMatteGrid.
inline constexpr int kMatteGrid = 16;
cv::Mat1f person_alpha(const cv::Mat3b& picture);

// MediaPipe's selfie segmentation: solid and coarse. It takes in pets, and whatever is held.
cv::Mat1f person_probability(const cv::Mat3b& picture);

// Loads these and the face networks on another thread, while a picture is being read. A failure
// shows when the network is used.
[[nodiscard]] std::future<void> load_networks_meanwhile();

}  // namespace facesketch
