// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/image/components.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>

namespace facesketch {

cv::Mat1b parts_where(const cv::Mat1b& parts, const cv::Mat1b& marks,
                      const std::function<bool(int area, int overlap)>& keep) {
  cv::Mat1i labels;
  std::vector<cv::Vec2i> counts(cv::connectedComponents(parts, labels));
  for (int y = 0; y < labels.rows; ++y) {
    const int* label = labels[y];
    const uint8_t* mark = marks[y];
    for (int x = 0; x < labels.cols; ++x) {
      if (label[x] != 0) counts[label[x]] += cv::Vec2i(1, mark[x] != 0 ? 1 : 0);
    }
  }
  std::vector<uint8_t> kept(counts.size());
  for (size_t i = 1; i < counts.size(); ++i) kept[i] = keep(counts[i][0], counts[i][1]) ? 255 : 0;
  cv::Mat1b result(parts.size());
  std::transform(labels[0], labels[0] + labels.total(), result[0],
                 [&](int label) { return kept[label]; });
  return result;
}

cv::Mat1b parts_touching(const cv::Mat1b& parts, const cv::Mat1b& marks) {
  return parts_where(parts, marks, [](int /*area*/, int overlap) { return overlap > 0; });
}

}  // namespace facesketch
