// SPDX-License-Identifier: GPL-3.0-or-later
// photo-faces PICTURE...
// Prints a line for each: the largest face's eyes, the median colour of its cheeks, dlib's
// embedding and HSE's. The line is empty if there is no face.
#include <array>
#include <iostream>
#include <opencv2/imgproc.hpp>

#include "core/face/embedding.h"
#include "core/face/parts.h"
#include "core/image/filters.h"
#include "core/image/picture_file.h"
#include "core/net/network.h"

namespace facesketch {
namespace {

cv::Scalar cheek_colour(const cv::Mat3b& picture, const Face& face) {
  cv::Mat1b cheeks = cv::Mat1b::zeros(picture.size());
  for (const std::array<int, 5>& side :
       {std::array{117, 118, 101, 205, 50}, {346, 347, 330, 425, 280}}) {
    Outline outline;
    for (const int landmark : side) outline.push_back(face.landmarks[landmark]);
    fill(cheeks, outline, 255);
  }
  // The median passes over a spectacle frame or a lock of hair.
  std::array<cv::Mat, 3> planes;
  cv::split(picture, planes.data());
  cv::Scalar colour;
  for (int i = 0; i < 3; ++i) colour[i] = percentile(planes.at(i), 0.5, cheeks);
  return colour;
}

cv::Mat1f hse_embedding(const cv::Mat3b& picture, const Face& face) {
  static Network network("face-embedding-hse.onnx", 0);
  const cv::Matx23d chip_from_picture = transform_between(face.eyes, {{84, 97}, {140, 97}});
  cv::Mat3b chip;
  cv::cvtColor(grey_of(warp(picture, chip_from_picture, {224, 224})), chip, cv::COLOR_GRAY2RGB);
  const cv::Mat1f plain = network.run(chip).at(0);
  cv::flip(chip, chip, 1);
  return plain + network.run(chip).at(0);
}

void describe(const cv::Mat3b& picture) {
  const std::vector<Face> faces = find_faces(picture);
  if (faces.empty()) return;
  const Face face =
      std::ranges::max(faces, {}, [](const Face& one) { return eye_distance(one.eyes); });
  for (const cv::Point2f eye : {face.eyes.left, face.eyes.right})
    std::cout << eye.x << ' ' << eye.y << ' ';
  const cv::Scalar cheeks = cheek_colour(picture, face);
  std::cout << cheeks[0] << ' ' << cheeks[1] << ' ' << cheeks[2];
  for (const cv::Mat1f& embedding :
       {dlib_embedding_of(picture, face), hse_embedding(picture, face)}) {
    for (const float value : embedding) std::cout << ' ' << value;
  }
}

}  // namespace
}  // namespace facesketch

int main(int argc, char** argv) {
  for (int i = 1; i < argc; ++i) {
    facesketch::describe(facesketch::read_picture(argv[i]));
    std::cout << '\n';
  }
}
