// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/face/head.h"

#include <cmath>
#include <opencv2/imgproc.hpp>

#include "core/face/frame.h"
#include "core/image/filters.h"
#include "core/numeric/product.h"

namespace facesketch {
namespace {

// Lengths are in pixels of the standard frame.
constexpr float kCellPitch = 10;
const cv::Point2f kFirstCentre(25, 45);
constexpr float kReach = 20;  // of a landmark's pull on the cells around it
constexpr int kMargin = 20;   // room around the frame for a head of another shape

// How much each cell (a row) follows each landmark. Cells far from all of them follow none.
cv::Mat1f pulls(const cv::Mat1f& shape) {
  constexpr double kInertia = 0.15;
  cv::Mat1f weights(kCells, shape.rows);
  for (int cell = 0; cell < kCells; ++cell) {
    for (int i = 0; i < shape.rows; ++i) {
      const cv::Point2f gap = cell_centre(cell) - cv::Point2f(shape(i, 0), shape(i, 1));
      weights(cell, i) = std::exp(-gap.dot(gap) / (2 * kReach * kReach));
    }
    weights.row(cell) /= cv::sum(weights.row(cell))[0] + kInertia;
  }
  return weights;
}

// A field given at the cells' centres, at every pixel. Its slope carries on to the edges.
cv::Mat2f at_every_pixel(const cv::Mat2f& at_cells) {
  cv::Mat2f repeated;
  cv::Mat2f mirrored;
  cv::copyMakeBorder(at_cells, repeated, 1, 1, 1, 1, cv::BORDER_REPLICATE);
  cv::copyMakeBorder(at_cells, mirrored, 1, 1, 1, 1, cv::BORDER_REFLECT_101);
  cv::Mat2f field;
  cv::resize(2 * repeated - mirrored, field, {}, kCellSide, kCellSide, cv::INTER_LINEAR);
  return field({kCellSide, kCellSide, kCellsAcross * kCellSide, kCellsDown * kCellSide});
}

}  // namespace

cv::Mat1f with_ones(const cv::Mat1f& points) {
  cv::Mat1f result;
  cv::copyMakeBorder(points, result, 0, 0, 0, 1, cv::BORDER_CONSTANT, 1);
  return result;
}

cv::Mat1f shape_of(const Face& face) {
  const cv::Matx23d frame_from_picture = transform_between(face.eyes, Frame{}.eyes);
  cv::Mat2f shape;
  cv::transform(face.landmarks, shape, frame_from_picture);
  return shape.reshape(1, kLandmarks);
}

cv::Point2f cell_centre(int cell) {
  return kFirstCentre +
         kCellPitch * cv::Point2f(cv::Point(cell % kCellsAcross, cell / kCellsAcross));
}

// A cell goes where the affine map that best fits the landmarks takes it, and then follows what
// that map leaves over at the landmarks nearby. Both steps are linear in the face's landmarks.
HeadCutter::HeadCutter(const cv::Mat1f& common_shape) {
  for (int cell = 0; cell < kCells; ++cell) {
    centres_.push_back(cv::Mat1f(cv::Matx12f(cell_centre(cell).x, cell_centre(cell).y)));
  }
  if (common_shape.empty()) return;
  const cv::Mat1f common = with_ones(common_shape);
  cv::Mat1f fit;
  cv::invert(common, fit, cv::DECOMP_SVD);
  const cv::Mat1f pull = pulls(common_shape);
  const cv::Mat1f rigid = with_ones(centres_) - row_products(pull, common.t());
  places_from_shape_ = row_products(rigid, fit.t()) + pull;
}

cv::Mat2f HeadCutter::cell_places(const Face& face) const {
  const bool bend = !places_from_shape_.empty() && !face.landmarks.empty();
  return (bend ? row_products(places_from_shape_, shape_of(face).t()) : centres_)
      .reshape(2, kCellsDown);
}

Head HeadCutter::cut(const cv::Mat3b& picture, const Face& face) const {
  const Frame frame;
  const cv::Point2f margin(kMargin, kMargin);
  const Eyes on_canvas{frame.eyes.left + margin, frame.eyes.right + margin};
  cv::Mat1f canvas;
  grey_of(warp(picture, transform_between(face.eyes, on_canvas),
               frame.size + cv::Size(2 * kMargin, 2 * kMargin)))
      .convertTo(canvas, CV_32F);

  const cv::Mat2f places = cell_places(face);
  Head head{{}, cv::Mat1f(1, kCells)};
  cv::remap(canvas, head.grey, at_every_pixel(places + cv::Scalar::all(kMargin)), {},
            cv::INTER_LINEAR, cv::BORDER_REPLICATE);
  const cv::Matx23d picture_from_frame = transform_between(frame.eyes, face.eyes);
  for (int cell = 0; cell < kCells; ++cell) {
    const cv::Point2f place = transformed(picture_from_frame, cv::Point2f(places(cell)));
    head.inside(cell) = cv::Rect2f({}, picture.size()).contains(place) ? 1 : 0;
  }
  return head;
}

}  // namespace facesketch
