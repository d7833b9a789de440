// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/estimate/exemplars.h"

#include <algorithm>
#include <opencv2/core.hpp>
#include <tuple>

#include "core/base/parallel.h"

namespace facesketch {

std::vector<Exemplar> exemplars_of(const Mapping& mapping, cv::Size frame, bool with_mirrors) {
  const int stored = mapping.features.rows / frame.height;
  std::vector<Exemplar> exemplars(with_mirrors ? 2 * stored : stored);
  const int spare_rows = kLanes / frame.width + 1;
  parallel_for(static_cast<int>(exemplars.size()), [&](int i) {
    Exemplar& exemplar = exemplars[i];
    exemplar.pair = i % stored;
    const cv::Range rows(exemplar.pair * frame.height, (exemplar.pair + 1) * frame.height);
    if (i < stored && rows.end + spare_rows <= mapping.features.rows) {
      exemplar.features = mapping.features.rowRange(rows);
    } else {
      const cv::Mat roomy =
          cv::Mat::zeros(frame.height + spare_rows, frame.width, mapping.features.type());
      exemplar.features = roomy.rowRange(0, frame.height);
      mapping.features.rowRange(rows).copyTo(exemplar.features);
    }
    if (i < stored) {
      exemplar.residuals = mapping.residuals.rowRange(rows);
    } else {
      cv::flip(exemplar.features, exemplar.features, 1);
      cv::flip(mapping.residuals.rowRange(rows), exemplar.residuals, 1);
    }
  });
  return exemplars;
}

PatchQuery::PatchQuery(const cv::Mat& features, cv::Point corner, int side) : corner_(corner) {
  const int used = side * features.channels();
  const int length = padded_to_lanes(used);
  storage_.resize(static_cast<size_t>(side + 1) * length);
  int16_t* row = storage_.data();
  for (int y = 0; y < side; ++y, row += length) {
    std::copy_n(features.ptr(corner.y + y, corner.x), used, row);
  }
  std::fill_n(row, used, -1);
  patch_ = {storage_.data(), row, side, length};
}

void keep_nearest(std::vector<Neighbour>& candidates, int count) {
  const auto order = [](const Neighbour& n) {
    return std::tuple(n.distance, n.exemplar, n.corner.y, n.corner.x);
  };
  if (count < std::ssize(candidates)) {
    std::ranges::nth_element(candidates, candidates.begin() + count, {}, order);
    candidates.resize(count);
  }
  std::ranges::sort(candidates, {}, order);
}

}  // namespace facesketch
