// SPDX-License-Identifier: GPL-3.0-or-later
// A face that a search has listed, and how it is shown.
#pragma once

#include <filesystem>
#include <opencv2/core/mat.hpp>
#include <string>

#include "core/face/eyes.h"
#include "core/image/picture_file.h"
#include "core/search/records.h"

namespace facesketch {

// What was said of a candidate. One who is ruled out may still resemble the person.
struct Opinion {
  bool resembles = false;
  bool ruled_out = false;
  std::string note{};
};

struct Candidate {
  std::filesystem::path file;  // absolute
  int face = 1;                // in that file, counted from 1, left to right
  Eyes eyes;                   // in read_picture(file)
  float score = 0;             // higher is more alike; it is not a probability
  std::string checksum;        // of the file when it was indexed
  Record record{};
  std::string person{};
  bool in_a_group = false;  // the file has other faces
  Opinion opinion{};

  // As --more-like and --reject take it.
  [[nodiscard]] std::string name() const;
};

// The candidate's photo. Throws Fault::kFile if the file has changed since it was indexed, as it
// may no longer show the face that was ranked.
Picture read_candidate(const Candidate& candidate);

// A head in the standard frame, `width` pixels wide: for showing a sketch beside a candidate.
cv::Mat3b portrait(const cv::Mat3b& picture, const Eyes& eyes, int width);

// A score as lists and reports show it, the same in every locale.
std::string score_text(float score);

}  // namespace facesketch
