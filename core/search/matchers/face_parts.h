// SPDX-License-Identifier: GPL-3.0-or-later
// The parts of a face that a search can be told to ignore.
#pragma once

#include <opencv2/core/mat.hpp>
#include <string>

namespace facesketch {

struct Heeded {
  cv::Mat1f cells;    // one row: 1 for each cell of a Head that counts, and 0 for one that does not
  bool whole_face;    // nothing within the face itself is ignored
  bool dlib = false;  // the gallery has descriptors of index format 2
};

// Throws Fault::kUsage for a name that is no part, and if too little is left.
Heeded heeded_without(const std::string& ignored);

}  // namespace facesketch
