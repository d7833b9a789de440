// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/face/detector.h"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "core/net/network.h"

namespace facesketch {
namespace {

constexpr int kSide = 192;  // of both networks' input
constexpr float kLeastLogit = -1.0F;

Network& proposing_network() {
  static Network network("face-detector.onnx", -1);
  return network;
}

Network& mesh_network() {
  static Network network("face-mesh.onnx", 0);
  return network;
}

// A square of the picture as a network sees it.
struct Crop {
  cv::Mat3b pixels;
  cv::Matx23d picture_from_crop;
};

Crop crop(const cv::Mat3b& picture, const Square& square) {
  const cv::Point2f half =
      cv::Point2d(std::cos(square.turn), std::sin(square.turn)) * square.side / 2;
  const Eyes in_picture{square.centre - half, square.centre + half};
  constexpr float kMiddle = (kSide - 1) / 2.0F;
  const Eyes in_crop{{-0.5F, kMiddle}, {kSide - 0.5F, kMiddle}};
  return {warp(picture, transform_between(in_picture, in_crop), {kSide, kSide}),
          transform_between(in_crop, in_picture)};
}

// The networks measure from the corner of the first pixel, and we from its centre.
cv::Point2f in_picture(const Crop& crop, cv::Point2f output) {
  return transformed(crop.picture_from_crop, output - cv::Point2f(0.5F, 0.5F));
}

double turn_of(const Eyes& eyes) {
  return std::atan2(eyes.right.y - eyes.left.y, eyes.right.x - eyes.left.x);
}

}  // namespace

std::vector<Proposal> propose_faces(const cv::Mat3b& picture, const Square& window) {
  constexpr int kGrid = 48;
  const Crop seen = crop(picture, window);
  const std::vector<cv::Mat1f> outputs = proposing_network().run(seen.pixels);
  const cv::Mat1f& logits = outputs[0];
  // For each anchor: the box's centre, its size, the two eyes and four more points.
  const cv::Mat2f boxes = outputs[1].reshape(2, kGrid * kGrid);

  std::vector<Proposal> proposals;
  for (int i = 0; i < kGrid * kGrid; ++i) {
    if (logits(i) < kLeastLogit) continue;
    const cv::Point2f anchor =
        (cv::Point2f(cv::Point(i % kGrid, i / kGrid)) + cv::Point2f(0.5F, 0.5F)) * (kSide / kGrid);
    const auto point = [&](int n) { return in_picture(seen, anchor + cv::Point2f(boxes(i, n))); };
    const double side = std::max(boxes(i, 1)[0], boxes(i, 1)[1]) * window.side / kSide;
    if (side >= 1)
      proposals.push_back({{point(0), side, turn_of({point(2), point(3)})}, logits(i)});
  }
  std::ranges::stable_sort(proposals, std::greater(), &Proposal::logit);

  std::vector<Proposal> distinct;
  for (const Proposal& proposal : proposals) {
    const auto same = [&](const Proposal& kept) { return coincide(kept.box, proposal.box); };
    if (std::ranges::none_of(distinct, same)) distinct.push_back(proposal);
  }
  return distinct;
}

Fit fit_mesh(const cv::Mat3b& picture, const Square& box) {
  constexpr double kCropPerFace = 1.5;
  const Square square{box.centre, kCropPerFace * box.side, box.turn};
  const Crop seen = crop(picture, square);
  const std::vector<cv::Mat1f> outputs = mesh_network().run(seen.pixels);

  Fit fit{.face = {}, .box = {}, .logit = outputs[0](0)};
  std::vector<cv::Point2f>& points = fit.face.landmarks;
  cv::Point2f low(kSide, kSide);
  cv::Point2f high(0, 0);
  for (int i = 0; i < outputs[1].cols; i += 3) {
    const cv::Point2f point(outputs[1](i), outputs[1](i + 1));
    low = {std::min(low.x, point.x), std::min(low.y, point.y)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y)};
    points.push_back(in_picture(seen, point));
  }
  // Midway between the middles of the upper and the lower lid.
  fit.face.eyes = {(points[159] + points[145]) / 2, (points[386] + points[374]) / 2};
  const double side = std::max(high.x - low.x, high.y - low.y) * square.side / kSide;
  fit.box = {in_picture(seen, (low + high) / 2), std::max(side, 1.0), turn_of(fit.face.eyes)};
  return fit;
}

void load_face_networks() {
  proposing_network().load();
  mesh_network().load();
}

bool coincide(const Square& a, const Square& b) {
  constexpr double kNearest = 0.45;  // sides between the centres of two faces
  return cv::norm(a.centre - b.centre) < kNearest * std::max(a.side, b.side);
}

}  // namespace facesketch
