// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/numeric/product.h"

#include <Eigen/Core>

namespace facesketch {

cv::Mat1f row_products(const cv::Mat1f& a, const cv::Mat1f& b) {
  using Matrix = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
  const auto view = [](const cv::Mat1f& m) { return Matrix::Map(m[0], m.rows, m.cols); };
  CV_Assert(a.cols == b.cols && a.isContinuous() && b.isContinuous());
  cv::Mat1f result(a.rows, b.rows);
  Matrix::Map(result[0], a.rows, b.rows).noalias() = view(a) * view(b).transpose();
  return result;
}

}  // namespace facesketch
