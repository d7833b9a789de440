// SPDX-License-Identifier: GPL-3.0-or-later
// Moving pixels between GIMP and the plug-in, a little at a time.
#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

#include "compat.h"

namespace facesketch::plugin {

// Whole rows of GIMP's tiles, small enough to hold in any precision.
std::vector<cv::Rect> strips_of(cv::Size size);

// The format of the drawable's buffer, with its colour space where GIMP gives one.
const Babl* stored_format(Item drawable);

// What lies outside the drawable is zero.
cv::Mat read_pixels(Item drawable, cv::Rect area, const Babl* format);

// The 8-bit format in which a channel's levels are those that it selects with.
const Babl* mask_format(Item channel);

void write_pixels(Item drawable, cv::Point corner, const cv::Mat& pixels, const Babl* format);

// Gives all of a layer that has alpha these sRGB pixels. Without an `alpha` they are opaque.
void fill_layer(Image image, Item layer, const cv::Mat3b& picture, const cv::Mat1b& alpha = {});

}  // namespace facesketch::plugin
