// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/search/nearest.h"

#include <algorithm>

#include "core/base/parallel.h"
#include "core/synthesis/kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/search/nearest.cc"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace facesketch::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// A gallery is far larger than the caches, so `next` is fetched meanwhile.
int squared_distance(std::span<const int16_t> probe, const uint8_t* other, const uint8_t* next) {
  const hn::CappedTag<int16_t, kLanes> shorts;
  const hn::Rebind<uint8_t, decltype(shorts)> bytes;
  const hn::RepartitionToWide<decltype(shorts)> ints;
  auto even = hn::Zero(ints);
  auto odd = even;
  for (size_t i = 0; i < probe.size(); i += hn::Lanes(shorts)) {
    hwy::Prefetch(next + i);
    const auto gap =
        hn::Sub(hn::PromoteTo(shorts, hn::LoadU(bytes, other + i)), hn::LoadU(shorts, &probe[i]));
    even = hn::ReorderWidenMulAccumulate(ints, gap, gap, even, odd);
  }
  return hn::GetLane(hn::SumOfLanes(ints, hn::Add(even, odd)));
}

}  // namespace facesketch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace facesketch {

HWY_EXPORT(squared_distance);

std::vector<int> nearest(const Descriptor& probe, std::span<const uint8_t* const> descriptors,
                         int count) {
  constexpr int kBlock = 2048;
  const std::vector<int16_t> values(probe.begin(), probe.end());
  const int total = static_cast<int>(descriptors.size());
  std::vector<std::pair<int, int>> distances(total);
  parallel_for((total + kBlock - 1) / kBlock, [&](int block) {
    for (int i = block * kBlock; i < std::min(total, (block + 1) * kBlock); ++i) {
      const uint8_t* next = descriptors[std::min(i + 1, total - 1)];
      distances[i] = {HWY_DYNAMIC_DISPATCH(squared_distance)(values, descriptors[i], next), i};
    }
  });

  std::vector<int> numbers(std::min(count, total));
  std::ranges::partial_sort(distances, distances.begin() + std::ssize(numbers));
  for (size_t i = 0; i < numbers.size(); ++i) numbers[i] = distances[i].second;
  return numbers;
}

}  // namespace facesketch
#endif
