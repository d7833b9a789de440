// SPDX-License-Identifier: GPL-3.0-or-later
// Cutting the parts that show an artist's marks out of scans and photos of drawings.
#pragma once

#include <vector>

#include "core/model/model.h"

namespace facesketch {

// Throws Fault::kUnsuited if the drawing is too small or blank.
Specimen read_specimen(const std::filesystem::path& file);

// At one scale and on the first one's paper.
Specimen joined(const std::vector<Specimen>& specimens);

// What its colours are multiplied by to lie on that paper.
cv::Scalar gain_to_paper(const Specimen& specimen, const cv::Vec3b& paper);

// 255 where it may be copied from, and shows that part.
cv::Mat1b usable_part(const Specimen& specimen, Specimen::Part part);

}  // namespace facesketch
