// SPDX-License-Identifier: GPL-3.0-or-later
// The face frame: the small upright picture, with the eyes at fixed points, in which faces are
// compared.
#pragma once

#include "core/face/eyes.h"

namespace facesketch {

struct Frame {
  cv::Size size{200, 250};
  Eyes eyes{{75, 125}, {125, 125}};
  bool operator==(const Frame&) const = default;
};

}  // namespace facesketch
