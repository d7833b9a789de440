// SPDX-License-Identifier: GPL-3.0-or-later
// The networks that tell people from the background, and their parts from each other.
// Any threads may call them at once.
#pragma once

#include <future>
#include <opencv2/core/mat.hpp>

namespace facesketch {

// Red is skin, green cloth and blue hair.
enum Part { kSkinPart, kClothPart, kHairPart };

// Values run from 0 to 1.
struct Segmentation {
  // Robust Video Matting: it has single hairs, but may lose a shoulder or a white headdress.
  cv::Mat1f alpha;
  // The rest is from our parts network, at half the size. It takes much for a person that is none.
  cv::Mat3b parts;  // the shares of each Part, were there a person, as levels
  cv::Mat1f person;
  cv::Mat1f face;  // a disc from brows to chin, from any side
};

// The picture is upright, and its sides are multiples of kMatteGrid.
inline constexpr int kMatteGrid = 16;
Segmentation segment(const cv::Mat3b& picture);

// The nearest size that suits.
cv::Size on_matte_grid(cv::Size size);

// MediaPipe's selfie segmentation: solid and coarse. It takes in pets, and whatever is held.
cv::Mat1f person_probability(const cv::Mat3b& picture);

// Loads these and the face networks on another thread, while a picture is being read. A failure
// shows when the network is used.
[[nodiscard]] std::future<void> load_networks_meanwhile();

}  // namespace facesketch
