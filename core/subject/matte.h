// SPDX-License-Identifier: GPL-3.0-or-later
// Telling the people in a picture from the background, and their parts from each other.
#pragma once

#include <vector>

#include "core/face/faces.h"
#include "core/image/turning.h"
#include "core/subject/segmentation.h"

namespace facesketch {

// What the networks make of a picture, or of a part of it. It is upright.
struct Cutout {
  cv::Matx23d from_source;
  cv::Mat1f alpha;
  cv::Mat3b parts;    // see Part; at any size
  cv::Mat1f claim{};  // of a part: where it knows better than the whole picture's
};

// The networks' first look at a whole picture.
struct Survey {
  cv::Matx23d from_source;
  cv::Mat3b picture;  // upright and reduced
  Segmentation seen;
  cv::Mat1f solid;  // person_probability, or the matte again where no third opinion is needed

  // Without a head to go by, the networks must agree that there is someone.
  [[nodiscard]] bool shows_someone() const;
};

// It takes no closer look than the `faces` need. With none it takes the closest.
Survey survey_of(const cv::Mat3b& source, const Turn& to_upright, const std::vector<Face>& faces);

// The whole picture's, and one for each person who is too small or too dim to be seen well in it.
// `faces` are those of the `heads` that are surely seen from the front.
std::vector<Cutout> cut_out(const cv::Mat3b& source, const Survey& survey,
                            const std::vector<Eyes>& heads, const std::vector<Eyes>& faces);

// Those, put together on one sheet.
cv::Mat1b matte_on(const cv::Mat3b& sheet, const cv::Matx23d& sheet_from_source,
                   const std::vector<Cutout>& cutouts);
cv::Mat3b parts_on(cv::Size sheet, const cv::Matx23d& sheet_from_source,
                   const std::vector<Cutout>& cutouts);

}  // namespace facesketch
