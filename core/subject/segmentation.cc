// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/subject/segmentation.h"

#include <opencv2/core.hpp>

#include "core/base/memory.h"
#include "core/face/detector.h"
#include "core/face/iris.h"
#include "core/image/filters.h"
#include "core/net/network.h"

namespace facesketch {

namespace {

Network& matting_network() {
  static Network network("matte.onnx", 0);
  return network;
}

Network& segmenting_network() {
  static Network network("person-mask.onnx", 0);
  return network;
}

}  // namespace

Segmentation segment(const cv::Mat3b& picture) {
  constexpr int kBackground = 3;
  constexpr int kFace = 4;
  const std::vector<cv::Mat1f> outputs = matting_network().run(picture);
  const cv::Mat logits = outputs[0].reshape(1, (kFace + 1) * picture.rows / 4);
  std::array<cv::Mat1f, kFace + 1> odds;
  for (int i = 0; i <= kFace; ++i) {
    const cv::Mat plane = logits.rowRange(i * picture.rows / 4, (i + 1) * picture.rows / 4);
    cv::exp(resized(cv::min(cv::max(plane, -30), 30), picture.size() / 2), odds[i]);
  }
  const cv::Mat1f person = odds[kSkinPart] + odds[kClothPart] + odds[kHairPart];
  return {.alpha = cv::min(cv::max(outputs[1].reshape(1, picture.rows), 0), 1),
          .parts = for_pixels<cv::Vec3b>(
              [](float skin, float cloth, float hair, float sum) {
                return cv::Vec3b(cv::Vec3f(skin, cloth, hair) * (255 / sum));
              },
              odds[kSkinPart], odds[kClothPart], odds[kHairPart], person),
          .person = person / (person + odds[kBackground]),
          .face = odds[kFace] / (1 + odds[kFace])};
}

cv::Size on_matte_grid(cv::Size size) {
  const auto side = [](int length) {
    constexpr int kLeastCells = 4;
    constexpr int kMostCells = 80;
    return kMatteGrid * std::clamp((length + kMatteGrid / 2) / kMatteGrid, kLeastCells, kMostCells);
  };
  return {side(size.width), side(size.height)};
}

cv::Mat1f person_probability(const cv::Mat3b& picture) {
  constexpr int kSide = 256;
  return resized(
      segmenting_network().run(resized(picture, {kSide, kSide})).front().reshape(1, kSide),
      picture.size());
}

std::future<void> load_networks_meanwhile() {
  return std::async(
      cv::getNumThreads() > 1 ? std::launch::async | std::launch::deferred : std::launch::deferred,
      [] {
        load_face_networks();
        matting_network().load();
        segmenting_network().load();
        load_iris_network();
        warm_heap();
      });
}

}  // namespace facesketch
