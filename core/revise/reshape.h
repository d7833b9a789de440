// SPDX-License-Identifier: GPL-3.0-or-later
// Where a revision takes each site.
#pragma once

#include "core/revise/sitter.h"

namespace facesketch::revise {

// The share of the way from the youngest to an adult that the revision goes; negative if back.
float growth_of(const Revision& revision);

// The revised shape as the picture will show it, in the face frame.
Shape reshaped(const Sitter& sitter, const Revision& revision);

}  // namespace facesketch::revise
