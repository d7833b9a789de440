// SPDX-License-Identifier: GPL-3.0-or-later
// Measuring a picture's medium, colours, sharpness and grain at the face.
#pragma once

#include "core/revise/sitter.h"

namespace facesketch::revise {

// These need the sitter's picture and shape.
bool looks_drawn(const Sitter& sitter);
Look look_of(const Sitter& sitter);

// This needs the masks too.
cv::Vec3f hair_colour(const Sitter& sitter);

// The lightness of each pixel, from 0 to 255.
cv::Mat1f lightness_of(const cv::Mat3b& picture);

}  // namespace facesketch::revise
