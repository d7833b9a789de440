// SPDX-License-Identifier: GPL-3.0-or-later
// Telling the sitter from the background, and their hair from their skin.
#pragma once

#include "core/revise/sitter.h"

namespace facesketch::revise {

// Sets the matte, the hair and the skin. Other people count as background.
void find_masks(Sitter& sitter, const std::vector<Face>& others);

}  // namespace facesketch::revise
