// SPDX-License-Identifier: GPL-3.0-or-later
// Which of the people are drawn.
#pragma once

#include "core/subject/people.h"

namespace facesketch {

// The face whose eyes are furthest apart, of those that the selection touches. That covers the
// picture, or is empty and holds them all.
std::optional<Face> largest_selected(std::vector<Face> faces, const cv::Mat1b& selection);

// The same choice with people named by their places, in place of numbers and the selection. Throws
// Fault::kUnsuited if it names a face that is not there.
FaceChoice by_places(FaceChoice choice, const People& people, const cv::Mat1b& selection);

// The person whose head is at a place, by number from 0.
std::optional<size_t> person_at(const std::vector<Eyes>& heads, cv::Point2f place);

// Only the choice's places count. Throws Fault::kUnsuited if nobody is at one, or nobody is left.
Cast choose_cast(const People& people, const FaceChoice& choice);

}  // namespace facesketch
