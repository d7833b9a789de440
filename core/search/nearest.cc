// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/search/nearest.h"

#include <algorithm>

#include "core/base/parallel.h"
#include "core/numeric/kernels.h"

namespace facesketch {

std::vector<int> nearest(const Descriptor& probe, std::span<const StoredRow> descriptors,
                         int count) {
  constexpr int kBlock = 2048;
  constexpr int kAtOnce = 32;  // which stay in the cache
  const std::vector<int16_t> values(probe.begin(), probe.end());
  const std::vector<int16_t> all(kLanes, -1);
  const WidePatch patch{values.data(), all.data(), probe.cols / kLanes, kLanes};
  const int total = static_cast<int>(descriptors.size());
  std::vector<std::pair<int, int>> distances(total);
  parallel_for((total + kBlock - 1) / kBlock, [&](int block) {
    RowReader reader(probe.cols, kDescriptorZero);
    for (int i = block * kBlock; i < std::min(total, (block + 1) * kBlock); i += kAtOnce) {
      const cv::Mat1b& rows = reader.read(descriptors.subspan(i, std::min(kAtOnce, total - i)));
      for (int j = 0; j < rows.rows; ++j)
        distances[i + j] = {patch_distance(patch, rows[j], kLanes), i + j};
    }
    reader.check();
  });

  std::vector<int> numbers(std::min(count, total));
  std::ranges::partial_sort(distances, distances.begin() + std::ssize(numbers));
  for (size_t i = 0; i < numbers.size(); ++i) numbers[i] = distances[i].second;
  return numbers;
}

}  // namespace facesketch
