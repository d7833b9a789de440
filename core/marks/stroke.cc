// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/marks/stroke.h"

#include <xxhash.h>
#include <array>

#include "core/base/opencv.h"

namespace facesketch {

cv::RNG random_at(cv::Point place, int purpose) {
  const std::array key = {place.x, place.y, purpose};
  return {XXH3_64bits(key.data(), sizeof key)};
}

Path resampled(const Path& path, float step) {
  const double length = cv::arcLength(path, false);
  const int count = std::max(1, cvRound(length / step));
  Path result = {path.front()};
  double travelled = 0;
  for (size_t i = 1; i < path.size(); ++i) {
    const double segment = cv::norm(path[i] - path[i - 1]);
    while (std::ssize(result) < count) {
      const double beyond = length * static_cast<double>(result.size()) / count - travelled;
      if (beyond >= segment) break;
      result.push_back(path[i - 1] + (path[i] - path[i - 1]) * (beyond / segment));
    }
    travelled += segment;
  }
  result.push_back(path.back());
  return result;
}

cv::Point2f tangent_of(const Path& path, size_t i) {
  const cv::Point2f chord = path[std::min(i + 1, path.size() - 1)] - path[i > 0 ? i - 1 : 0];
  return chord * (1 / (length_of(chord) + 1e-9F));
}

void append(Strokes more, Strokes& strokes) {
  std::ranges::move(more, std::back_inserter(strokes));
}

std::vector<Path> borders_of(const cv::Mat1b& mask, float step, int smoothing) {
  std::vector<std::vector<cv::Point>> borders;
  cv::findContours(mask, borders, cv::RETR_LIST, cv::CHAIN_APPROX_SIMPLE);
  std::vector<Path> paths;
  for (const auto& border : borders) {
    Path path(border.begin(), border.end());
    path.push_back(path.front());
    smooth(paths.emplace_back(resampled(path, step)), smoothing);
  }
  return paths;
}

}  // namespace facesketch
