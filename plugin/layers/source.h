// SPDX-License-Identifier: GPL-3.0-or-later
// The layer that a procedure reads. Nothing here changes it.
#pragma once

#include <opencv2/core/mat.hpp>

#include "core/face/eyes.h"
#include "core/image/picture_file.h"
#include "core/subject/input.h"
#include "plugin/call/call.h"

namespace facesketch::plugin {

// The picture is what the layer shows. The selection covers it, or is empty.
struct Source : Input {
  Image image;
  std::string name;
  cv::Rect bounds;  // of the layer, in the image
  bool grey;        // the image
};

// The one layer that the call is about; a mask stands for its layer. Throws an Error that says what
// to do if there is no such layer, or no longer.
Item source_layer(const Call& call);
Item source_layer(Image image, Item drawable);

enum class Selection { kHeeded, kIgnored };

// It checks the drawable as source_layer does.
Source read_source(Image image, Item drawable, Selection selection);

// With the photos that a group may be made of.
Source read_source_with_photos(Image image, Item drawable, Selection selection);

// Empty if nothing is selected. Throws an Error if all of it lies outside the bounds.
cv::Mat1b read_selection(Image image, cv::Rect bounds);

Resolution resolution_of(Image image);

// As it is shown, over white.
cv::Mat3b read_image(Image image);

// Those of the largest face that lies in the selection, if one is given.
std::optional<Eyes> find_eyes(const cv::Mat3b& picture, const cv::Mat1b& selection = {});

}  // namespace facesketch::plugin
