// SPDX-License-Identifier: GPL-3.0-or-later
// Moving the irises of a photo.
#pragma once

#include "core/face/parts.h"

namespace facesketch {

// Repaints the eyes of the face that the irises are on, and moves its parts' irises there. Each
// stays between its lids.
void set_gaze(const Eyes& irises, std::vector<FaceParts>& faces, cv::Mat3b& picture);

}  // namespace facesketch
