// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/subject/segmentation.h"

#include <opencv2/core.hpp>

#include "core/base/memory.h"
#include "core/face/detector.h"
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

cv::Mat1f person_alpha(const cv::Mat3b& picture) {
  return cv::min(cv::max(matting_network().run(picture).front().reshape(1, picture.rows), 0), 1);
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
        warm_heap();
      });
}

}  // namespace facesketch
