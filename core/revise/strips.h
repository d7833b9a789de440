// SPDX-License-Identifier: GPL-3.0-or-later
// Working through a large picture in bounded memory, on every thread.
#pragma once

#include <opencv2/core/types.hpp>

#include "core/base/parallel.h"

namespace facesketch::revise {

inline void for_each_strip(const cv::Rect& region,
                           const std::function<void(const cv::Rect&)>& work) {
  constexpr int kRows = 64;
  if (region.empty()) return;
  parallel_for((region.height + kRows - 1) / kRows, [&](int i) {
    work(cv::Rect(region.x, region.y + i * kRows, region.width, kRows) & region);
  });
}

}  // namespace facesketch::revise
