// SPDX-License-Identifier: GPL-3.0-or-later
// Giving a collage the tones and colours that its drawing should have.
#pragma once

#include "core/marks/medium.h"
#include "core/marks/study.h"
#include "core/specimen/library.h"

namespace facesketch {

// The change that gives a collage back the sitter's broad shading, and at the eyes and mouth nearly
// the very tones.
cv::Mat1f likeness_for(const cv::Mat1f& collaged, const cv::Mat1f& wanted, const Study& study,
                       float freedom);

// An estimate that was learned from the artist has their lines and shading already. This change
// leaves of the collage only its grain, most in the darks.
cv::Mat1f grain_for(const cv::Mat1f& collaged, const cv::Mat1f& wanted, const Study& study,
                    float freedom);

// Changes the grey levels through the specimen's own colours, and clears the paper around the
// figure.
void mend(const cv::Mat1f& changes, const cv::Mat1b& figure, const Study& study,
          const MarkLibrary& library, const cv::Mat1b& grey, cv::Mat3b& marks);

// Puts the marks on the medium's paper, and unless they keep their own, in its pigment.
void recolour(const MarkLibrary& library, const Medium& medium, bool own_pigment, cv::Mat3b& marks);

}  // namespace facesketch
