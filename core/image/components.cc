// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/image/components.h"

#include <opencv2/imgproc.hpp>

namespace facesketch {

cv::Mat1b parts_where(const cv::Mat1b& parts, const cv::Mat1b& marks,
                      const std::function<bool(int area, int overlap)>& keep) {
  cv::Mat1i labels;
  std::vector<cv::Vec2i> counts(cv::connectedComponents(parts, labels));
  for (int i = 0; i < static_cast<int>(labels.total()); ++i)
    counts[labels(i)] += cv::Vec2i(1, marks(i) != 0 ? 1 : 0);
  std::vector<uint8_t> kept(counts.size());
  for (size_t i = 1; i < counts.size(); ++i) kept[i] = keep(counts[i][0], counts[i][1]) ? 255 : 0;
  cv::Mat1b result(parts.size());
  for (int i = 0; i < static_cast<int>(labels.total()); ++i) result(i) = kept[labels(i)];
  return result;
}

cv::Mat1b parts_touching(const cv::Mat1b& parts, const cv::Mat1b& marks) {
  return parts_where(parts, marks, [](int /*area*/, int overlap) { return overlap > 0; });
}

}  // namespace facesketch
