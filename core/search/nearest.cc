// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/search/nearest.h"

#include <algorithm>

#include "core/base/parallel.h"
#include "core/numeric/kernels.h"

namespace facesketch {

std::vector<int> nearest(const Descriptor& probe, std::span<const uint8_t* const> descriptors,
                         int count) {
  constexpr int kBlock = 2048;
  const std::vector<int16_t> values(probe.begin(), probe.end());
  const std::vector<int16_t> all(values.size(), -1);
  const WidePatch row{values.data(), all.data(), 1, probe.cols};
  const int total = static_cast<int>(descriptors.size());
  std::vector<std::pair<int, int>> distances(total);
  parallel_for((total + kBlock - 1) / kBlock, [&](int block) {
    for (int i = block * kBlock; i < std::min(total, (block + 1) * kBlock); ++i) {
      // A gallery is far larger than the caches.
      const uint8_t* next = descriptors[std::min(i + 1, total - 1)];
      distances[i] = {patch_distance(row, descriptors[i], 0, next), i};
    }
  });

  std::vector<int> numbers(std::min(count, total));
  std::ranges::partial_sort(distances, distances.begin() + std::ssize(numbers));
  for (size_t i = 0; i < numbers.size(); ++i) numbers[i] = distances[i].second;
  return numbers;
}

}  // namespace facesketch
