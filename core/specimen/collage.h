// SPDX-License-Identifier: GPL-3.0-or-later
// Guided texture synthesis (Hertzmann et al., 2001; Kwatra et al., 2005): a new picture made of
// overlapping patches of a specimen.
#pragma once

#include "core/specimen/library.h"

namespace facesketch {

// The sheets' sides are multiples of this.
inline constexpr int kCollageBlock = 2 * kPatch << (kLevels - 2);

// Patches need not join up well if only their grain is kept.
enum class CollageUse { kMarks, kGrain };

// Specimen::kZoom times the size of the sheets, and bare paper away from the figure. It does not
// depend on the number of threads.
cv::Mat3b collage(const MarkLibrary& library, const GuideSheets& wanted, CollageUse use);

}  // namespace facesketch
