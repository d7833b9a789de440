// SPDX-License-Identifier: GPL-3.0-or-later
// What the pencil follows: the lines, fine tones and directions of a picture, on its fine sheet.
#pragma once

#include <opencv2/core/mat.hpp>

#include "core/subject/scene.h"

namespace facesketch {

struct Linework {
  cv::Mat1b fine_tone;  // kNeutral plus the tones that are too fine for the coarse sheet
  cv::Mat1b thin;       // how strongly a fine line runs through each pixel
  cv::Mat1b broad;      // the same for a broad one
  cv::Mat1b haze;       // on the coarse sheet: how much of the paper nearby those lines cover
  cv::Mat1b eye_mask;   // on the coarse sheet: 255 on the eyes, which no hatching should cross
  cv::Mat1b heading;    // of hair and edges: 0 to 256 is half a turn clockwise from the horizontal
  cv::Mat1b combed;     // how well the neighbourhood agrees on that heading
  cv::Mat1b mask;
};

// How much of the paper a line of this strength covers, from 0 to 1. Faint ones are not drawn.
float line_cover(float strength);

Linework linework_of(const Scene& scene);

}  // namespace facesketch
