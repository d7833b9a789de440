// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/face/iris.h"

#include "core/image/warp.h"
#include "core/net/network.h"

namespace facesketch {

namespace {

// The mesh's landmarks in the network's order: the lower lid from the outer corner to the inner,
// and then the upper lid.
constexpr std::array<std::array<int, 16>, 2> kLids = {
    {{33, 7, 163, 144, 145, 153, 154, 155, 133, 246, 161, 160, 159, 158, 157, 173},
     {263, 249, 390, 373, 374, 380, 381, 382, 362, 466, 388, 387, 386, 385, 384, 398}}};

Network& iris_network() {
  static Network network("iris.onnx", 0);
  return network;
}

Iris refine_eye(const cv::Mat3b& picture, int side, std::vector<cv::Point2f>& landmarks) {
  constexpr float kCrop = 64;
  constexpr float kEyeWidths = 2.3F;  // in the crop
  constexpr int kInnerCorner = 8;
  constexpr int kCentre = 71;  // and then four points of the rim
  const cv::Point2f middle((kCrop - 1) / 2, (kCrop - 1) / 2);
  const cv::Point2f half(kCrop / kEyeWidths / 2, 0);
  const cv::Point2f outer = landmarks[kLids[side][0]];
  const cv::Point2f inner = landmarks[kLids[side][kInnerCorner]];
  // The network knows one eye, and sees the other mirrored.
  const cv::Matx23d crop_from_picture =
      side == 0 ? transform_between({outer, inner}, {middle - half, middle + half})
                : chained({-1, 0, kCrop - 1, 0, 1, 0},
                          transform_between({inner, outer}, {middle - half, middle + half}));
  const cv::Mat1f found =
      iris_network().run(cv::Mat3b(warp(picture, crop_from_picture, cv::Size2f(kCrop, kCrop))))[0];
  const auto point = [&](int i) {
    return transformed(inverted(crop_from_picture),
                       cv::Point2f(found(3 * i) - 0.5F, found(3 * i + 1) - 0.5F));
  };
  for (int i = 0; i < std::ssize(kLids[side]); ++i) landmarks[kLids[side][i]] = point(i);
  return {point(kCentre),
          static_cast<float>(cv::norm(point(kCentre + 1) - point(kCentre + 3)) / 2)};
}

}  // namespace

std::array<Iris, 2> refine_eyes(const cv::Mat3b& picture, Face& face) {
  std::array<Iris, 2> irises;
  for (int side = 0; side < 2; ++side) irises[side] = refine_eye(picture, side, face.landmarks);
  return irises;
}

void load_iris_network() { iris_network().load(); }

}  // namespace facesketch
