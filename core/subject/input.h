// SPDX-License-Identifier: GPL-3.0-or-later
// What is converted.
#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

#include "core/image/picture_file.h"

namespace facesketch {

// One of several photos that make a picture together.
struct PlacedPhoto {
  cv::Mat3b pixels;
  cv::Mat1b alpha;  // may be empty
  cv::Point corner;
};

// The masks are empty, or cover the picture.
struct Input {
  cv::Mat3b picture;
  cv::Mat1b alpha{};      // a photo that is cut out needs no matte
  cv::Mat1b selection{};  // only the heads that it touches are drawn
  cv::Mat1b mask{};       // the user's matte, at any size
  Resolution resolution{};
  std::vector<PlacedPhoto> photos{};  // of which the picture is made, bottom first
};

}  // namespace facesketch
