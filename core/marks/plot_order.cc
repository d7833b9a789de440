// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/marks/plot_order.h"

#include <algorithm>

namespace facesketch {

namespace {

// The ends of the strokes that are yet to be plotted, by the cells of a grid.
class Ends {
 public:
  Ends(const Strokes& strokes, cv::Size sheet)
      : strokes_(strokes),
        pitch_(std::max(1.F, std::sqrt(static_cast<float>(sheet.area()) /
                                       static_cast<float>(strokes.size() + 1)))),
        grid_(scaled(sheet, 1 / pitch_)),
        cells_(grid_.area()) {
    for (int end = 0; end < 2 * std::ssize(strokes); ++end) cell_of(end).push_back(end);
  }

  // Twice a stroke's number, plus 1 for its last point. There must be one left.
  int take_nearest(cv::Point2f pen) {
    const cv::Point centre = cell_at(pen);
    int best = -1;
    float least = INFINITY;
    for (int ring = 0; static_cast<float>(ring - 1) * pitch_ < least; ++ring) {
      for (int y = -ring; y <= ring; ++y) {
        for (int x = -ring; x <= ring; x += std::abs(y) == ring ? 1 : 2 * ring) {
          const cv::Point cell = centre + cv::Point(x, y);
          if (!cell.inside({{}, grid_})) continue;
          for (const int end : cells_[cell.y * grid_.width + cell.x]) {
            const float distance = length_of(place_of(end) - pen);
            if (distance < least) std::tie(least, best) = std::pair(distance, end);
          }
        }
      }
    }
    for (const int end : {best, best ^ 1}) std::erase(cell_of(end), end);
    return best;
  }

  [[nodiscard]] cv::Point2f place_of(int end) const {
    const std::vector<StrokePoint>& points = strokes_[end / 2].points;
    return (end % 2 == 0 ? points.front() : points.back()).at;
  }

 private:
  [[nodiscard]] cv::Point cell_at(cv::Point2f at) const {
    return {std::clamp(cvFloor(at.x / pitch_), 0, grid_.width - 1),
            std::clamp(cvFloor(at.y / pitch_), 0, grid_.height - 1)};
  }

  std::vector<int>& cell_of(int end) {
    const cv::Point cell = cell_at(place_of(end));
    return cells_[cell.y * grid_.width + cell.x];
  }

  const Strokes& strokes_;
  float pitch_;
  cv::Size grid_;
  std::vector<std::vector<int>> cells_;
};

}  // namespace

Strokes in_plotting_order(Strokes strokes, cv::Size sheet) {
  Ends ends(strokes, sheet);
  std::vector<int> starts;
  for (cv::Point2f pen; starts.size() < strokes.size();)
    pen = ends.place_of(starts.emplace_back(ends.take_nearest(pen)) ^ 1);
  Strokes ordered;
  ordered.reserve(strokes.size());
  for (const int start : starts) {
    ordered.push_back(std::move(strokes[start / 2]));
    if (start % 2 == 1) std::ranges::reverse(ordered.back().points);
  }
  return ordered;
}

}  // namespace facesketch
