// SPDX-License-Identifier: GPL-3.0-or-later
// Facial hair, stroke by stroke.
#pragma once

#include "core/revise/glaze.h"

namespace facesketch::revise {

// Adds what reaches past the jaw to `matte`.
Glaze grown_beard(const Sitter& sitter, const Revision& revision, cv::Mat1f& matte);

}  // namespace facesketch::revise
