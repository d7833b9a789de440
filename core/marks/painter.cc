// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/marks/painter.h"

#include <algorithm>
#include <cmath>

#include "core/base/parallel.h"
#include "core/image/block.h"
#include "core/marks/segment.h"

namespace facesketch {
namespace {

constexpr int kBandRows = 128;

cv::Point2f scaled_point(cv::Point2f at, cv::Point2f scale) {
  return {(at.x + 0.5F) * scale.x - 0.5F, (at.y + 0.5F) * scale.y - 0.5F};
}

cv::Rect around(cv::Point2f low, cv::Point2f high, float reach) {
  return {cv::Point(cvCeil(low.x - reach), cvCeil(low.y - reach)),
          cv::Point(cvFloor(high.x + reach) + 1, cvFloor(high.y + reach) + 1)};
}

float edge_of(const Stroke& stroke, float width) { return std::max(1.F, stroke.softness * width); }

// One that is smaller than a pixel is fainter, so that it lays down its area.
void paint_dot(cv::Point2f centre, float width, float opacity, const cv::Vec3f& colour,
               const cv::Rect& part, const Canvas& canvas) {
  const float radius = std::max(width / 2, 0.6F);
  const float strength = opacity * width * width / 4 / (radius * radius + 1.F / 12);
  const cv::Rect box = part & around(centre, centre, radius + 0.5F);
  for (int y = box.y; y < box.br().y; ++y) {
    float* row = canvas.planes + (y - canvas.area.y) * canvas.area.width - canvas.area.x;
    for (int x = box.x; x < box.br().x; ++x) {
      const float inside = radius + 0.5F - length_of(cv::Point2f(cv::Point(x, y)) - centre);
      const float alpha = strength * std::clamp(inside, 0.F, 1.F);
      for (int c = 0; c <= canvas.colours; ++c) {
        float& under = row[c * canvas.area.area() + x];
        under += ((c == 0 ? 1 : colour[c - 1]) - under) * alpha;
      }
    }
  }
}

}  // namespace

Painter::Painter(const Strokes& strokes, cv::Size sheet, cv::Size whole)
    : strokes_(strokes),
      scale_(static_cast<float>(whole.width) / static_cast<float>(sheet.width),
             static_cast<float>(whole.height) / static_cast<float>(sheet.height)),
      bands_(whole.height / kBandRows + 1) {
  bounds_.reserve(strokes.size());
  for (const Stroke& stroke : strokes) {
    cv::Point2f low = stroke.points[0].at;
    cv::Point2f high = low;
    float widest = 0;
    for (const auto& [at, width, opacity] : stroke.points) {
      low = {std::min(low.x, at.x), std::min(low.y, at.y)};
      high = {std::max(high.x, at.x), std::max(high.y, at.y)};
      widest = std::max(widest, width * scale_.x);
    }
    bounds_.push_back(around(scaled_point(low, scale_), scaled_point(high, scale_),
                             (widest + edge_of(stroke, widest)) / 2 + 1));
    const cv::Rect seen = bounds_.back() & cv::Rect({}, whole);
    for (int band = seen.y / kBandRows; band * kBandRows < seen.br().y; ++band)
      bands_[band].push_back(static_cast<int>(bounds_.size()) - 1);
  }
}

std::vector<int> Painter::strokes_in(const cv::Rect& part) const {
  std::vector<int> numbers;
  for (int band = part.y / kBandRows; band * kBandRows < part.br().y; ++band) {
    std::ranges::copy_if(bands_.at(band), std::back_inserter(numbers), [&](int i) {
      const cv::Rect& bounds = bounds_[i];
      return bounds.x < part.br().x && bounds.br().x > part.x && bounds.y < part.br().y &&
             bounds.br().y > part.y;
    });
  }
  std::ranges::sort(numbers);
  numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
  return numbers;
}

Paint Painter::paint(const cv::Rect& part, bool with_colour) const {
  const std::vector<int> numbers = strokes_in(part);
  if (numbers.empty()) return {};
  const int left = part.x / kPaintLanes * kPaintLanes;
  const cv::Rect area(left, part.y,
                      (part.br().x - left + kPaintLanes - 1) / kPaintLanes * kPaintLanes,
                      part.height);
  const int colours = with_colour ? 3 : 0;
  cv::Mat1f planes = cv::Mat1f::zeros((1 + colours) * area.height, area.width);
  const Canvas canvas{area, planes[0], colours};
  for (const int number : numbers) {
    const Stroke& stroke = strokes_[number];
    const std::vector<StrokePoint>& points = stroke.points;
    const auto tangent = [&](size_t i) {
      const cv::Point2f chord =
          points[std::min(i + 1, points.size() - 1)].at - points[i > 0 ? i - 1 : 0].at;
      return chord / (std::sqrt(chord.dot(chord)) + 1e-9F);
    };
    const cv::Vec3f colour = stroke.colour;
    if (points.size() == 1) {
      paint_dot(scaled_point(points[0].at, scale_), points[0].width * scale_.x, points[0].opacity,
                colour, part, canvas);
    }
    for (size_t i = 0; i + 1 < points.size(); ++i) {
      const cv::Point2f a = scaled_point(points[i].at, scale_);
      const cv::Point2f b = scaled_point(points[i + 1].at, scale_);
      const std::array widths = {points[i].width * scale_.x, points[i + 1].width * scale_.x};
      const float widest = std::max(widths[0], widths[1]);
      const float edge = edge_of(stroke, widest);
      const cv::Rect box =
          part & around({std::min(a.x, b.x), std::min(a.y, b.y)},
                        {std::max(a.x, b.x), std::max(a.y, b.y)}, (widest + edge) / 2);
      if (box.empty()) continue;
      paint_segment({{a, b},
                     {tangent(i), tangent(i + 1)},
                     widths,
                     {points[i].opacity, points[i + 1].opacity},
                     edge,
                     {colour[0], colour[1], colour[2]}},
                    box, canvas);
    }
  }
  const auto plane = [&](int i) {
    return planes({part.x - left, i * area.height, part.width, part.height});
  };
  Paint paint{plane(0)};
  for (int c = 0; c < colours; ++c) paint.colour[c] = plane(1 + c);
  return paint;
}

cv::Mat1f cover_of(const Strokes& strokes, cv::Size sheet, cv::Size size) {
  cv::Mat1f alpha = cv::Mat1f::zeros(size);
  const Painter painter(strokes, sheet, size);
  const std::vector<cv::Rect> tiles = tiles_of(size, {256, 256});
  parallel_for(static_cast<int>(tiles.size()), [&](int i) {
    const Paint paint = painter.paint(tiles[i], false);
    if (!paint.alpha.empty()) paint.alpha.copyTo(alpha(tiles[i]));
  });
  return alpha;
}

}  // namespace facesketch
