// SPDX-License-Identifier: GPL-3.0-or-later
// dlib's face embedding: 128 numbers that lie near each other for one person.
#pragma once

#include "core/face/faces.h"

namespace facesketch {

inline constexpr int kEmbeddingLength = 128;

// One row. The face has landmarks. Colour is not seen, as a drawing has none.
cv::Mat1f embedding_of(const cv::Mat3b& picture, const Face& face, bool mirrored = false);

// Otherwise that is done at its first use.
void load_embedding_network();

}  // namespace facesketch
