// SPDX-License-Identifier: GPL-3.0-or-later
// Saying in an image, and in what is exported from it, that it is no true photograph.
#pragma once

#include <string>

#include "compat.h"

namespace facesketch::plugin {

// Empty if it has none.
std::string comment_of(Image image);

// Adds one of core/base/labels.h to the comment and the description that GIMP exports with the
// image.
void label_image(Image image, const char* label);

}  // namespace facesketch::plugin
