// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/image/block.h"

#include <algorithm>
#include <array>
#include <opencv2/core.hpp>
#include <vector>

#include "core/base/vectorised.h"
#include "core/image/filters.h"

namespace facesketch {
namespace {

// The four pixels of a sheet around one of the whole, with their Catmull-Rom weights.
struct Taps {
  std::array<int, 4> at;
  cv::Vec4f weight;
};

Taps taps_for(int pixel, int whole, int sheet) {
  const double position = (pixel + 0.5) * sheet / whole - 0.5;
  const int before = cvFloor(position);
  Taps taps{{}, catmull_rom(static_cast<float>(position - before))};
  for (int i = 0; i < 4; ++i) taps.at[i] = std::clamp(before - 1 + i, 0, sheet - 1);
  return taps;
}

cv::Range span_of(int first, int count, int whole, int sheet) {
  return {taps_for(first, whole, sheet).at[0], taps_for(first + count - 1, whole, sheet).at[3] + 1};
}

FACESKETCH_VECTORISED void mix_rows(std::array<const float*, 4> in, cv::Vec4f weight, int count,
                                    float* __restrict out) {
  for (int x = 0; x < count; ++x)
    out[x] =
        weight[0] * in[0][x] + weight[1] * in[1][x] + weight[2] * in[2][x] + weight[3] * in[3][x];
}

}  // namespace

cv::Mat1b Block::under(const cv::Mat1b& sheet) const {
  return sheet(span_of(rect.y, rect.height, whole.height, sheet.rows),
               span_of(rect.x, rect.width, whole.width, sheet.cols));
}

cv::Mat1f Block::smooth(const cv::Mat1b& sheet) const {
  if (sheet.size() == whole) return sheet(rect);
  std::vector<Taps> columns(rect.width);
  for (int x = 0; x < rect.width; ++x) columns[x] = taps_for(rect.x + x, whole.width, sheet.cols);
  const cv::Range rows = span_of(rect.y, rect.height, whole.height, sheet.rows);
  cv::Mat1f stretched(rows.size(), rect.width);
  for (int y = 0; y < stretched.rows; ++y) {
    const uint8_t* in = sheet[rows.start + y];
    std::ranges::transform(columns, stretched[y], [in](const Taps& taps) {
      float sum = 0;
      for (int i = 0; i < 4; ++i) sum += taps.weight[i] * static_cast<float>(in[taps.at[i]]);
      return sum;
    });
  }
  cv::Mat1f result(rect.size());
  for (int y = 0; y < rect.height; ++y) {
    const Taps taps = taps_for(rect.y + y, whole.height, sheet.rows);
    std::array<const float*, 4> in{};
    for (int i = 0; i < 4; ++i) in[i] = stretched[taps.at[i] - rows.start];
    mix_rows(in, taps.weight, rect.width, result[y]);
  }
  return result;
}

std::vector<cv::Rect> tiles_of(cv::Size size, cv::Size tile) {
  std::vector<cv::Rect> tiles;
  for (int y = 0; y < size.height; y += tile.height) {
    for (int x = 0; x < size.width; x += tile.width) {
      tiles.push_back(cv::Rect({x, y}, tile) & cv::Rect({}, size));
    }
  }
  return tiles;
}

}  // namespace facesketch
