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
  static Network network("face-embedding-hse.onnx", 0);
  return network;
}

cv::Mat1f run_on_grey(Network& network, const cv::Mat3b& crop, bool mirrored) {
  cv::Mat3b grey;
  cv::cvtColor(grey_of(crop), grey, cv::COLOR_GRAY2RGB);
  if (mirrored) cv::flip(grey, grey, 1);
  return network.run(grey).at(0);
}

}  // namespace

void load_embedding_network() { embedding_network().load(); }

cv::Mat1f embedding_of(const cv::Mat3b& picture, const Face& face, bool mirrored) {
  // The scale is the network's own. The rest of its 224 pixels would be hair and background, which
  // double the work and find no more people.
  const cv::Size size(128, 160);
  const Eyes eyes{{35.5F, 57}, {91.5F, 57}};
  cv::Mat1f values = run_on_grey(embedding_network(),
                                 warp(picture, transform_between(face.eyes, eyes), size), mirrored);
  // None is negative, and their roots keep a few large ones from deciding.
  cv::sqrt(values, values);
  cv::normalize(values, values);
  return values;
}

cv::Mat1f dlib_embedding_of(const cv::Mat3b& picture, const Face& face, bool mirrored) {
  static Network network("face-embedding.onnx", 0);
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
  return run_on_grey(
      network, warp(picture, {fit(0), -fit(1), fit(2), fit(1), fit(0), fit(3)}, {kSide, kSide}),
      mirrored);
}

}  // namespace facesketch
