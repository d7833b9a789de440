// SPDX-License-Identifier: GPL-3.0-or-later
// Reading the recipes of releases 0.1 and 0.2. They counted only the faces that are seen from the
// front, and did not say what their places were pixels of.
#pragma once

#include <optional>

#include "core/convert/recipe.h"

namespace facesketch {

// Any other recipe is returned as it is. An old one comes back for this very picture, with people
// named by their places; or not at all, if the faces that it drew cannot be found again. A hint
// says that the picture is known not to have moved.
std::optional<Recipe> upgraded(Recipe recipe, const cv::Mat3b& picture,
                               const std::vector<cv::Matx23d>& hints);

}  // namespace facesketch
