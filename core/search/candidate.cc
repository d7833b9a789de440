// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/search/candidate.h"

#include <opencv2/core.hpp>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/face/frame.h"

namespace facesketch {

std::string Candidate::name() const {
  return in_a_group ? file.string() + '#' + std::to_string(face) : file.string();
}

Picture read_candidate(const Candidate& candidate) {
  const std::string stamp = file_stamp(candidate.file);
  if (file_checksum(candidate.file) != candidate.checksum) {
    throw Error(Fault::kFile, format(_("“%s” has changed since it was indexed."),
                                     display_name(candidate.file).c_str()));
  }
  Picture photo = load_picture(candidate.file);
  check_unchanged(candidate.file, stamp);
  return photo;
}

cv::Mat3b portrait(const cv::Mat3b& picture, const Eyes& eyes, int width) {
  constexpr int kBeyondThePicture = 224;  // a grey level
  const Frame frame;
  const double scale = static_cast<double>(width) / frame.size.width;
  const cv::Size size(width, cvRound(frame.size.height * scale));
  const cv::Matx23d result_from_picture = transform_between(eyes, frame.eyes) * scale;
  cv::Mat3b result = warp(picture, result_from_picture, size);

  // Nothing is made up where the picture ends.
  result.setTo(cv::Scalar::all(kBeyondThePicture),
               ~coverage(picture.size(), result_from_picture, size));
  return result;
}

std::string score_text(float score) {
  std::array<char, G_ASCII_DTOSTR_BUF_SIZE> text{};
  return g_ascii_formatd(text.data(), text.size(), "%.4f", score);
}

}  // namespace facesketch
