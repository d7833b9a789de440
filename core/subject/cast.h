// SPDX-License-Identifier: GPL-3.0-or-later
// Which of the people are drawn.
#pragma once

#include "core/subject/people.h"

namespace facesketch {

// Whether the selection, which covers the picture, touches the face. An empty one holds them all.
bool is_selected(const Eyes& eyes, const cv::Mat1b& selection);

// The same choice with people named by their places, in place of numbers and the selection. Throws
// Fault::kUnsuited if it names a face that is not there.
FaceChoice by_places(FaceChoice choice, const People& people, const cv::Mat1b& selection);

// The person whose head is at a place, by number from 0.
std::optional<size_t> person_at(const std::vector<Eyes>& heads, cv::Point2f place);

// Only the choice's places count. Throws Fault::kUnsuited if nobody is at one, or nobody is left.
Cast choose_cast(const People& people, const FaceChoice& choice);

}  // namespace facesketch
