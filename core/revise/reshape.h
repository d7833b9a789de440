// SPDX-License-Identifier: GPL-3.0-or-later
// Where a revision takes each site.
#pragma once

#include "core/revise/sitter.h"

namespace facesketch::revise {

// From 0 for the youngest to 1 for an adult.
float growth_at(int age);

// The revised shape as the picture will show it, in the face frame.
Shape reshaped(const Sitter& sitter, const Revision& revision);

}  // namespace facesketch::revise
