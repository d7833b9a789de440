// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/search/matchers/edge_cells.h"

#include <cmath>
#include <numbers>
#include <opencv2/imgproc.hpp>

#include "core/face/head.h"
#include "core/numeric/product.h"

namespace facesketch {

cv::Mat1f edge_planes(const cv::Mat1f& grey) {
  constexpr double kBlackLevel = 15;
  constexpr double kFineSigma = 1.2;
  constexpr double kCoarseSigma = 3.2;
  // A band of the logarithm keeps lines and drops lighting, paper tone and grain.
  cv::Mat1f logarithm;
  cv::log(grey + kBlackLevel, logarithm);
  cv::Mat1f fine;
  cv::Mat1f coarse;
  cv::GaussianBlur(logarithm, fine, {}, kFineSigma, kFineSigma, cv::BORDER_REPLICATE);
  cv::GaussianBlur(logarithm, coarse, {}, kCoarseSigma, kCoarseSigma, cv::BORDER_REPLICATE);
  const cv::Mat1f band = fine - coarse;
  cv::Mat1f across;
  cv::Mat1f down;
  cv::Sobel(band, across, CV_32F, 1, 0, 1);
  cv::Sobel(band, down, CV_32F, 0, 1, 1);
  cv::Mat1f strength;
  cv::Mat1f angle;
  cv::cartToPolar(across, down, strength, angle);

  cv::Mat1f planes(kDirections * grey.rows, grey.cols, 0.F);
  for (int y = 0; y < grey.rows; ++y) {
    for (int x = 0; x < grey.cols; ++x) {
      const float direction = angle(y, x) * (kDirections / (2 * std::numbers::pi_v<float>));
      const int below = static_cast<int>(direction);
      const float share = direction - static_cast<float>(below);
      // Strong edges count for more than their strength, which quietens hatching and pores.
      const float weight = strength(y, x) * std::sqrt(strength(y, x));
      planes(below % kDirections * grey.rows + y, x) = weight * (1 - share);
      planes((below + 1) % kDirections * grey.rows + y, x) = weight * share;
    }
  }
  return planes;
}

cv::Mat1f edge_cells(const cv::Mat1f& planes, cv::Point2f shift) {
  constexpr float kSigma = 0.4F * kCellSide;
  constexpr double kCompression = 0.4;
  const int height = planes.rows / kDirections;
  const cv::Mat1f columns = row_products(planes, windows(planes.cols, kCellSide, kSigma, shift.x));
  const cv::Mat1f rows = windows(height, kCellSide, kSigma, shift.y);
  cv::Mat1f cells;
  for (int top = 0; top < planes.rows; top += height) {
    cells.push_back(row_products(rows, columns.rowRange(top, top + height).t()).reshape(1, 1));
  }
  level_cells(cells, cells, /*sigma=*/1.5, /*floor=*/0.1, /*power=*/1);
  cv::pow(cells + 1e-6, kCompression, cells);
  return cells;
}

cv::Mat1f blurred_cells(const cv::Mat1f& cells, double sigma) {
  cv::Mat1f result(cells.size());
  for (int row = 0; row < cells.rows; ++row) {
    cv::GaussianBlur(cells.row(row).reshape(1, kCellsDown), result.row(row).reshape(1, kCellsDown),
                     {}, sigma, sigma, cv::BORDER_REPLICATE);
  }
  return result;
}

void level_cells(cv::Mat1f& cells, const cv::Mat1f& energy, double sigma, double floor,
                 double power) {
  cv::Mat1f level;
  cv::reduce(energy, level, 0, cv::REDUCE_AVG);
  level = blurred_cells(level, sigma);
  cv::pow(level + (floor * cv::mean(level)[0] + 1e-7), power, level);
  cv::divide(cells, cv::repeat(level, cells.rows, 1), cells);
}

cv::Mat1f windows(int length, int pitch, float sigma, float shift) {
  cv::Mat1f weights((length + pitch - 1) / pitch, length);
  for (int block = 0; block < weights.rows; ++block) {
    const float centre = static_cast<float>(2 * block * pitch + pitch - 1) / 2 + shift;
    for (int i = 0; i < length; ++i) {
      const float gap = (static_cast<float>(i) - centre) / sigma;
      weights(block, i) = std::abs(gap) < 4 ? std::exp(-gap * gap / 2) : 0;
    }
    weights.row(block) /= cv::sum(weights.row(block))[0];
  }
  return weights;
}

}  // namespace facesketch
