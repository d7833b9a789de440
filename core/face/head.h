// SPDX-License-Identifier: GPL-3.0-or-later
// A head cut from a picture and bent to a common shape. Artists misjudge proportions more than they
// misdraw features, and this takes much of that error out.
#pragma once

#include <opencv2/core/mat.hpp>

#include "core/face/faces.h"

namespace facesketch {

// A head is a grid of square cells, from the hair to below the chin and from ear to ear.
inline constexpr int kCellSide = 8;
inline constexpr int kCellsAcross = 16;
inline constexpr int kCellsDown = 19;
inline constexpr int kCells = kCellsAcross * kCellsDown;

struct Head {
  cv::Mat1f grey;
  cv::Mat1f inside;  // one row: 1 for each cell that the picture shows, otherwise 0
};

// A face's landmarks in the standard frame, one in each row.
cv::Mat1f shape_of(const Face& face);

// Such points with a third column of ones, for an affine fit.
cv::Mat1f with_ones(const cv::Mat1f& points);

// The centre of a cell in the standard frame.
cv::Point2f cell_centre(int cell);

class HeadCutter {
 public:
  // Without a common shape, or for a face without landmarks, only the eyes are brought into place.
  explicit HeadCutter(const cv::Mat1f& common_shape);

  [[nodiscard]] Head cut(const cv::Mat3b& picture, const Face& face) const;

 private:
  // Where the common shape's cell centres lie in this face, in the standard frame.
  [[nodiscard]] cv::Mat2f cell_places(const Face& face) const;

  cv::Mat1f centres_;  // of the cells, a row each
  cv::Mat1f places_from_shape_;
};

}  // namespace facesketch
