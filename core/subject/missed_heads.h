// SPDX-License-Identifier: GPL-3.0-or-later
// Finding the heads that the face detector misses.
#pragma once

#include "core/subject/matte.h"

namespace facesketch {

// Each is given as the eyes that it would have if it faced the camera, in the source's coordinates.

// Those in profile or looking down, beside the `known` ones.
std::vector<Eyes> missed_heads(const Survey& survey, const std::vector<Eyes>& known);

// Whether the parts network sees a human face at these eyes.
bool is_human(const Survey& survey, const Eyes& eyes);

// If what the user has cut out is an animal, its head. The matte covers the source.
std::optional<Eyes> animal_head(const Survey& survey, const cv::Mat1b& matte, cv::Size source);

}  // namespace facesketch
