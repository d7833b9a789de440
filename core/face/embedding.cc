// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/face/embedding.h"

#include <array>
#include <opencv2/imgproc.hpp>

#include "core/image/filters.h"
#include "core/image/warp.h"
#include "core/net/network.h"

namespace facesketch {
namespace {

Network& embedding_network() {
  static Network network("face-embedding.onnx", 0);
  return network;
}

}  // namespace

void load_embedding_network() { embedding_network().load(); }

cv::Mat1f embedding_of(const cv::Mat3b& picture, const Face& face, bool mirrored) {
  constexpr int kSide = 150;
  // The corners of the eyes and the base of the nose, and where the network expects them.
  constexpr std::array<std::tuple<int, double, double>, 5> kAnchors = {{{33, 35.7, 46.2},
                                                                        {133, 59.0, 47.7},
                                                                        {362, 88.3, 47.7},
                                                                        {263, 111.7, 46.3},
                                                                        {2, 73.5, 85.1}}};
  cv::Mat1d terms;
  cv::Mat1d wanted;
  for (const auto& [landmark, x, y] : kAnchors) {
    const cv::Point2d at = face.landmarks.at(landmark);
    terms.push_back(cv::Mat1d(cv::Matx<double, 2, 4>(at.x, -at.y, 1, 0, at.y, at.x, 0, 1)));
    wanted.push_back(cv::Mat1d(cv::Matx21d(x, y)));
  }
  cv::Mat1d fit;
  cv::solve(terms, wanted, fit, cv::DECOMP_SVD);
  cv::Mat3b chip;
  cv::cvtColor(
      grey_of(warp(picture, {fit(0), -fit(1), fit(2), fit(1), fit(0), fit(3)}, {kSide, kSide})),
      chip, cv::COLOR_GRAY2RGB);
  if (mirrored) cv::flip(chip, chip, 1);
  return embedding_network().run(chip).at(0);
}

}  // namespace facesketch
