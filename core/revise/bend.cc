// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/revise/bend.h"

#include "core/base/opencv.h"
#include "core/marks/stroke.h"
#include "core/revise/spline.h"
#include "core/revise/strips.h"

namespace facesketch::revise {
namespace {

const Sheet kFieldSheet{kHeadSheet.area, 28};

// The spline's faint ripples, in eye distances, which would only soften the picture.
constexpr float kRipple = 0.002F;

// As transformed(), but inline and in floats, for the loops over pixels.
cv::Point2f mapped(const cv::Matx23f& to_from, cv::Point2f point) {
  return {to_from(0, 0) * point.x + to_from(0, 1) * point.y + to_from(0, 2),
          to_from(1, 0) * point.x + to_from(1, 1) * point.y + to_from(1, 2)};
}

// Nothing is known beyond the picture's edge, so a head that it cuts off is stretched to stay
// there.
float held_inside(float place, float offset, float last) {
  constexpr float kStretchedOver = 2.5F;  // times the offset
  const float room = offset < 0 ? place : last - place;
  return place + std::copysign(std::min(std::abs(offset), room / kStretchedOver), offset);
}

// On kHeadSheet.
struct Reflections {
  cv::Mat2f ways;   // from each pixel of the hole to its mirror image in the nearest edge
  cv::Mat1f sound;  // 1 where that is near, and is background
};

Reflections reflections(const cv::Mat1b& hole) {
  constexpr float kNear = 0.15F;
  constexpr float kSmoothness = 0.025F;
  Reflections result{cv::Mat2f::zeros(hole.size()), cv::Mat1f::zeros(hole.size())};
  std::vector<cv::Point> background;
  cv::findNonZero(hole == 0, background);
  if (background.empty()) return result;
  cv::Mat1f distances;
  cv::Mat1i nearest;
  cv::distanceTransform(hole, distances, nearest, cv::DIST_L2, 5, cv::DIST_LABEL_PIXEL);
  for (int y = 0; y < hole.rows; ++y) {
    for (int x = 0; x < hole.cols; ++x) {
      const cv::Point way = 2 * (background[nearest(y, x) - 1] - cv::Point(x, y));
      const cv::Point image = cv::Point(x, y) + way;
      result.ways(y, x) = cv::Point2f(way);
      if (image.inside({{}, hole.size()}) && hole(image) == 0)
        result.sound(y, x) = smoothstep(2 * kNear, kNear, distances(y, x) / kHeadSheet.scale);
    }
  }
  cv::erode(result.sound, result.sound, disc_of(2));
  return {kHeadSheet.blur(result.ways, kSmoothness), kHeadSheet.blur(result.sound, kSmoothness)};
}

// The background's colours, spread smoothly into the hole.
cv::Mat spread_into(const cv::Mat& on_sheet, const cv::Mat1b& hole) {
  constexpr float kFar = 0.4F;
  constexpr float kClose = 0.08F;
  constexpr float kFarWeight = 0.01F;
  cv::Mat values;
  on_sheet.convertTo(values, CV_32F);
  const cv::Mat1f known = shares_of(~hole);
  weighted_blur(values, known, kFar * kHeadSheet.scale).copyTo(values, hole);
  weighted_blur(values, known + kFarWeight, kClose * kHeadSheet.scale).convertTo(values, CV_8U);
  return values;
}

}  // namespace

// A reflection keeps the grain, and lines that meet the outline. Further in it would be a jumble.
cv::Mat backdrop_of(const Sitter& sitter, const cv::Mat& picture) {
  constexpr float kFaintestMatte = 0.05F;
  constexpr float kFringe = 0.05F;  // eye distances
  const cv::Matx23f to_sheet = sitter.sheet_from_picture(kHeadSheet);
  const cv::Matx22f to_picture = to_sheet.get_minor<2, 2>(0, 0).inv();
  cv::Mat1b hole;
  cv::Mat1b tainted;
  cv::dilate(sitter.matte > kFaintestMatte, hole, disc_of(1));
  cv::dilate(hole, tainted, disc_of(kFringe * kHeadSheet.scale));
  tainted |= ~coverage(picture.size(), to_sheet, hole.size());
  const Reflections mirror = reflections(tainted);
  const cv::Mat smooth = spread_into(warp(picture, to_sheet, hole.size()), tainted);

  const cv::Rect region = sitter.under(kHeadSheet.area);
  cv::Mat backdrop = picture(region).clone();
  for_each_strip(region, [&](const cv::Rect& strip) {
    cv::Mat2f places(strip.size());
    cv::Mat2f on_sheet(strip.size());
    cv::Mat1f sound(strip.size());
    cv::Mat1b hidden(strip.size());
    for (int y = 0; y < strip.height; ++y) {
      for (int x = 0; x < strip.width; ++x) {
        const cv::Point2f pixel = strip.tl() + cv::Point(x, y);
        const cv::Point2f at = mapped(to_sheet, pixel);
        places(y, x) =
            pixel + to_picture * cv::Point2f(sample(mirror.ways, at)) - cv::Point2f(region.tl());
        on_sheet(y, x) = at;
        sound(y, x) = sample(mirror.sound, at);
        hidden(y, x) = nearest(hole, at);
      }
    }
    cv::Mat reflected;
    cv::Mat spread;
    cv::remap(picture(region), reflected, places, {}, cv::INTER_NEAREST, cv::BORDER_REPLICATE);
    cv::remap(smooth, spread, on_sheet, {}, cv::INTER_LINEAR, cv::BORDER_REPLICATE);
    cv::blendLinear(reflected, spread, sound, cv::Mat1f(1 - sound), reflected);
    reflected.copyTo(backdrop(strip - region.tl()), hidden);
  });
  return backdrop;
}

Bend::Bend(const Sitter& sitter, const Shape& to) : sitter_(sitter) {
  constexpr int kPins = 12;
  constexpr float kFreeUpTo = 0.85F;  // of the way to the sheet's edge
  constexpr float kStillFrom = 0.98F;
  const cv::Point2f centre = (kFieldSheet.area.tl() + kFieldSheet.area.br()) / 2;
  const cv::Point2f reach = kFieldSheet.area.br() - centre;
  Shape points = to;
  Shape offsets = sitter.seen - to;
  for (int i = 0; i < kPins; ++i) {
    const double angle = 2 * CV_PI * i / kPins;
    points.push_back(
        centre + cv::Point2f(cv::Point2d(reach.x * std::cos(angle), reach.y * std::sin(angle))));
    offsets.emplace_back();
  }
  offsets_ = spline_through(points, offsets, kFieldSheet);

  const cv::Matx22f to_picture = sitter.from_frame().get_minor<2, 2>(0, 0);
  cv::Mat1b moves(offsets_.size());
  for (int y = 0; y < offsets_.rows; ++y) {
    for (int x = 0; x < offsets_.cols; ++x) {
      const cv::Point2f from_centre = kFieldSheet.in_frame(cv::Point(x, y)) - centre;
      const float outwards =
          std::max(std::abs(from_centre.x) / reach.x, std::abs(from_centre.y) / reach.y);
      cv::Vec2f& offset = offsets_(y, x);
      const float share = smoothstep(kRipple, 3 * kRipple, std::sqrt(offset.dot(offset))) *
                          smoothstep(kStillFrom, kFreeUpTo, outwards);
      offset = to_picture * offset * share;
      moves(y, x) = share > 0 ? 1 : 0;
    }
  }
  const cv::Rect box = cv::boundingRect(moves);
  if (box.empty()) return;
  moving_ = sitter.under({kFieldSheet.in_frame(box.tl() - cv::Point(1, 1)),
                          kFieldSheet.in_frame(box.br())}) &
            sitter.under(kHeadSheet.area);
}

// A pixel takes its source's colour, with whatever background showed there exchanged for its own.
cv::Mat Bend::operator()(const cv::Mat& picture, const cv::Mat& backdrop,
                         const cv::Mat1f& matte) const {
  const cv::Rect region = sitter_.under(kHeadSheet.area);
  const cv::Matx23f to_field = sitter_.sheet_from_picture(kFieldSheet);
  const cv::Matx23f to_matte = sitter_.sheet_from_picture(kHeadSheet);
  const cv::Point2f last = cv::Point(picture.cols - 1, picture.rows - 1);
  const int channels = picture.channels();
  cv::Mat result = picture.clone();
  for_each_strip(moving_, [&](const cv::Rect& strip) {
    cv::Mat2f places(strip.size());
    cv::Mat1f shows(strip.size());
    for (int y = 0; y < strip.height; ++y) {
      for (int x = 0; x < strip.width; ++x) {
        const cv::Point2f pixel = strip.tl() + cv::Point(x, y);
        const cv::Vec2f offset = sample(offsets_, mapped(to_field, pixel));
        const cv::Point2f source(held_inside(pixel.x, offset[0], last.x),
                                 held_inside(pixel.y, offset[1], last.y));
        places(y, x) = source - cv::Point2f(region.tl());
        shows(y, x) = 1 - sample(matte, mapped(to_matte, source));
      }
    }
    cv::Mat front = result(strip);
    cv::Mat behind;
    cv::remap(picture(region), front, places, {}, cv::INTER_LANCZOS4, cv::BORDER_REFLECT);
    cv::remap(backdrop, behind, places, {}, cv::INTER_LANCZOS4, cv::BORDER_REFLECT);
    const cv::Mat own = backdrop(strip - region.tl());
    for (int y = 0; y < strip.height; ++y) {
      uint8_t* levels = front.ptr(y);
      const uint8_t* before = behind.ptr(y);
      const uint8_t* after = own.ptr(y);
      for (int x = 0; x < strip.width; ++x) {
        const float share = shows(y, x);
        for (int i = x * channels; i < (x + 1) * channels; ++i) {
          levels[i] = to_level(static_cast<float>(levels[i]) +
                               share * static_cast<float>(after[i] - before[i]));
        }
      }
    }
  });
  return result;
}

}  // namespace facesketch::revise
