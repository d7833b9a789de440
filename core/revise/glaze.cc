// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/revise/glaze.h"

#include "core/marks/painter.h"
#include "core/marks/tooth.h"
#include "core/revise/random.h"
#include "core/revise/strips.h"

namespace facesketch::revise {

Glaze::Glaze(const Sheet& sheet)
    : sheet_(sheet), gain_(sheet.size(), cv::Vec3f::all(1)), offset_(sheet.size(), cv::Vec3f()) {}

void Glaze::multiply(const cv::Mat3f& gain) {
  gain_ = gain_.mul(gain);
  offset_ = offset_.mul(gain);
}

void Glaze::cover(const cv::Mat1f& alpha, const cv::Vec3f& colour) {
  for (int y = 0; y < alpha.rows; ++y) {
    for (int x = 0; x < alpha.cols; ++x) {
      gain_(y, x) *= 1 - alpha(y, x);
      offset_(y, x) += (colour - offset_(y, x)) * alpha(y, x);
    }
  }
}

cv::Mat1f Glaze::paint(Strokes strokes, const cv::Mat1f& mask, bool dry) {
  for (Stroke& stroke : strokes) {
    for (StrokePoint& point : stroke.points) {
      point = {sheet_.pixel(point.at), point.width * sheet_.scale, point.opacity};
    }
  }
  const cv::Size size = sheet_.size();
  const Paint paint = Painter(strokes, size, size).paint({{}, size}, true);
  if (paint.alpha.empty()) return cv::Mat1f::zeros(size);
  cv::Mat1f alpha = dry ? on_tooth(paint.alpha, sheet_) : paint.alpha.clone();
  if (!mask.empty()) alpha = alpha.mul(mask);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      if (alpha(y, x) <= 0) continue;
      const cv::Vec3f colour(paint.colour[0](y, x), paint.colour[1](y, x), paint.colour[2](y, x));
      gain_(y, x) *= 1 - alpha(y, x);
      offset_(y, x) += (colour / paint.alpha(y, x) - offset_(y, x)) * alpha(y, x);
    }
  }
  return alpha;
}

void Glaze::lay_over(cv::Mat3b& picture, const Sitter& sitter) const {
  // The sheet's own pixels blur it by about this many.
  constexpr float kSheetBlur = 0.6F;
  const float blur = std::sqrt(std::max(
      0.F, std::pow(sitter.look.softness, 2.F) - std::pow(kSheetBlur / sheet_.scale, 2.F)));
  // Beyond the sheet its rim repeats, so that changes nothing.
  const auto finished = [&](const cv::Mat3f& values, double neutral) {
    cv::Mat3f result(values.size(), cv::Vec3f::all(static_cast<float>(neutral)));
    const cv::Rect inside(2, 2, values.cols - 4, values.rows - 4);
    sheet_.blur(values, blur)(inside).copyTo(result(inside));
    return result;
  };
  const cv::Mat3f gain = finished(gain_, 1);
  const cv::Mat3f offset = finished(offset_, 0);

  for_each_strip(sitter.under(sheet_.area), [&](const cv::Rect& strip) {
    const cv::Matx23d to_strip = chained(shifting(-strip.tl()), sitter.picture_from_sheet(sheet_));
    const cv::Mat3f gains = warp(gain, to_strip, strip.size());
    const cv::Mat3f offsets = warp(offset, to_strip, strip.size());
    cv::Mat1f grain(strip.size());
    random_from(strip.y).fill(grain, cv::RNG::NORMAL, 0, sitter.look.grain);
    cv::Mat3b part = picture(strip);
    for (int y = 0; y < strip.height; ++y) {
      for (int x = 0; x < strip.width; ++x) {
        const float noise = grain(y, x) * std::max(0.F, 1 - gains(y, x)[1]);
        for (int c = 0; c < 3; ++c) {
          part(y, x)[c] = to_level(static_cast<float>(part(y, x)[c]) * gains(y, x)[c] +
                                   offsets(y, x)[c] + noise);
        }
      }
    }
  });
}

cv::Mat1f on_tooth(const cv::Mat1f& cover, const Sheet& sheet) {
  constexpr float kGrainSize = 0.009F;  // eye distances
  constexpr float kRoughness = 0.5F;
  cv::Mat1f result = Tooth(kGrainSize * sheet.scale).under({{}, cover.size()}).clone();
  for (int y = 0; y < cover.rows; ++y) {
    for (int x = 0; x < cover.cols; ++x)
      result(y, x) = caught(cover(y, x), kRoughness * result(y, x));
  }
  return result;
}

Stroke even(const Path& path, float width, float opacity, const cv::Vec3f& colour) {
  Stroke stroke{{}, colour};
  for (const cv::Point2f& point : path) stroke.points.push_back({point, width, opacity});
  return stroke;
}

Stroke tapered(const Path& path, float width, float opacity, const cv::Vec3f& colour) {
  constexpr float kAtTip = 0.4F;  // of the width
  constexpr float kSwell = 0.6F;
  Stroke stroke = even(path, width, opacity, colour);
  for (size_t i = 0; i < path.size(); ++i) {
    const float pressure = taper(share_along(i, path.size()));
    stroke.points[i].width *= kAtTip + kSwell * pressure;
    stroke.points[i].opacity *= pressure;
  }
  return stroke;
}

}  // namespace facesketch::revise
