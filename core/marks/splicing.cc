// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/marks/splicing.h"

#include <functional>
#include "core/base/opencv.h"
#include "core/image/warp.h"

namespace facesketch {

namespace {

constexpr float kInner = 2;  // eye distances from the middle of the head: the two fade between
constexpr float kOuter = kCloseUpRadius - 0.05F;

// Leaves of each stroke the share that `kept` gives at its points.
void fade_strokes(Strokes& strokes, const Medium& medium,
                  const std::function<float(cv::Point2f)>& kept) {
  constexpr float kGone = 0.25F;
  const bool even =
      medium.technique == Technique::kOutlines || medium.technique == Technique::kStipple;
  Strokes left;
  left.reserve(strokes.size());
  std::vector<float> shares;
  for (Stroke& stroke : strokes) {
    shares.clear();
    for (const StrokePoint& point : stroke.points) shares.push_back(kept(point.at));
    if (std::ranges::min(shares) == 1) {
      left.push_back(std::move(stroke));
      continue;
    }
    const int fewest = std::min(2, static_cast<int>(shares.size()));
    for (const cv::Range run : runs_where(shares.size(), fewest, [&](int i) {
           return shares[i] > (even ? 0.45F : kGone * medium.swell);
         })) {
      Stroke& piece = left.emplace_back(
          Stroke{{stroke.points.begin() + run.start, stroke.points.begin() + run.end},
                 stroke.colour,
                 stroke.softness});
      for (int i = 0; !even && i < run.size(); ++i)
        (medium.swell == 1 ? piece.points[i].width : piece.points[i].opacity) *=
            shares[run.start + i];
    }
  }
  strokes = std::move(left);
}

void move_strokes(const cv::Matx23d& to_from, Strokes& strokes) {
  const auto scale = static_cast<float>(scale_of(to_from));
  for (Stroke& stroke : strokes) {
    for (StrokePoint& point : stroke.points)
      point = {transformed(to_from, point.at), point.width * scale, point.opacity};
  }
}

// How much of each place is the close-up's.
auto claim_of(const Eyes& head) {
  return [centre = on_face(head, kCloseUpCentre),
          distance = static_cast<float>(eye_distance(head))](cv::Point2f at) {
    return smoothstep(kOuter, kInner, length_of(at - centre) / distance);
  };
}

// `whole` may have any size, as may `own`.
void paste(const cv::Mat& own, const CloseUp& close_up, cv::Size sheet, cv::Mat whole) {
  const cv::Matx23d from_sheet = resizing(sheet, whole.size());
  const Eyes head = transformed(from_sheet, close_up.head);
  const cv::Rect box = box_on_face(head, kCloseUpCentre, kOuter) & cv::Rect({}, whole.size());
  if (box.empty()) return;
  const cv::Matx23d box_from_own =
      chained(chained(shifting(-box.tl()), from_sheet),
              chained(close_up.whole_from_own, resizing(own.size(), close_up.drawing.sheet)));
  const cv::Mat1b claim =
      levels_of(for_places(box.size(), claim_of(transformed(shifting(-box.tl()), head))));
  mixed(warp(own, box_from_own, box.size()), claim, whole(box)).copyTo(whole(box));
}

template <typename Sheet>
void paste_all(Sheet Drawing::*member, const std::vector<CloseUp>& close_ups, Drawing& whole) {
  constexpr double kMostPixels = 10e6;
  Sheet& sheet = whole.*member;
  if (sheet.total() <= 1) return;
  double zoom = 1;
  for (const CloseUp& close_up : close_ups)
    zoom = std::max(zoom, 1 / scale_of(close_up.whole_from_own));
  sheet = resized(sheet, at_most(scaled(sheet.size(), zoom), kMostPixels)).clone();
  for (const CloseUp& close_up : close_ups)
    paste(close_up.drawing.*member, close_up, whole.sheet, sheet);
}

}  // namespace

std::vector<Eyes> small_heads(const Layout& layout) {
  constexpr double kFewestPoints = 78;  // between the eyes
  constexpr double kFewestPixels = 64;
  constexpr double kWorthwhile = 1.3;  // times as many pixels
  constexpr double kTooSmall = 14;     // pixels of the page, in which no finer point would show
  constexpr double kSmallerBy = 1.6;   // than the head that sets the unit
  constexpr size_t kMost = 100;
  const double to_fine = static_cast<double>(layout.fine.width) / layout.picture.width;
  const double from_source = scale_of(layout.from_source(layout.fine));
  std::vector<Eyes> heads = layout.heads_on(layout.picture);
  std::erase_if(heads, [&](const Eyes& head) {
    const double pixels = eye_distance(head) * to_fine;
    const bool coarse = pixels < kFewestPoints * point_for(layout) ||
                        kSmallerBy * eye_distance(head) < layout.eye_pixels;
    const bool blurred = pixels < kFewestPixels && kWorthwhile * from_source < 1;
    return !(coarse || blurred) || eye_distance(head) < kTooSmall ||
           !cv::Rect2f(layout.shown_on(layout.picture)).contains(between(head));
  });
  heads.resize(std::min(heads.size(), kMost));
  return heads;
}

double close_up_point(const Layout& whole, const Layout& close) {
  constexpr double kFinest = 0.36;  // of the whole's
  constexpr double kStep = 1.2;
  const double usual = point_for(whole) * scale_of(close.from_source(close.fine)) /
                       scale_of(whole.from_source(whole.fine));
  const double wanted = kUnitsBetweenEyes * close.unit_on(close.fine) / kPointsBetweenEyes * kStep;
  const double steps =
      std::round(std::log(std::clamp(wanted / usual, kFinest, 1.0)) / std::log(kStep));
  return usual * std::pow(kStep, steps);
}

Drawing with_close_ups(Drawing whole, const std::vector<CloseUp>& close_ups) {
  constexpr float kFinerGrain = 0.75F;
  paste_all(&Drawing::soft, close_ups, whole);
  paste_all(&Drawing::detailed, close_ups, whole);
  paste_all(&Drawing::colours, close_ups, whole);
  std::vector<decltype(claim_of({}))> claims;
  claims.reserve(close_ups.size());
  for (const CloseUp& close_up : close_ups) claims.push_back(claim_of(close_up.head));
  // What the close-ups from this one on leave of a place.
  const auto left_by = [&](size_t first, cv::Point2f at) {
    float share = 1;
    for (size_t i = first; i < claims.size(); ++i) share *= 1 - claims[i](at);
    return share;
  };
  const Medium& medium = whole.hand.medium;
  for (const auto member : {&Drawing::hatching, &Drawing::contours}) {
    fade_strokes(whole.*member, medium, [&](cv::Point2f at) { return left_by(0, at); });
    for (size_t i = 0; i < close_ups.size(); ++i) {
      Strokes own = close_ups[i].drawing.*member;
      move_strokes(close_ups[i].whole_from_own, own);
      fade_strokes(own, medium, [&](cv::Point2f at) {
        const float claim = claims[i](at);
        return claim > 0 ? claim * left_by(i + 1, at) : 0;
      });
      append(std::move(own), whole.*member);
    }
  }
  // The grain of the paper would drown a small face.
  whole.point *= kFinerGrain;
  return whole;
}

Drawing spliced(Drawing inside, const cv::Mat1b& share, Drawing outside) {
  const auto within = [&, from_sheet = resizing(outside.sheet, share.size())](cv::Point2f at) {
    return static_cast<float>(nearest(share, transformed(from_sheet, at))) / 255;
  };
  for (const auto member : {&Drawing::hatching, &Drawing::contours}) {
    move_strokes(resizing(inside.sheet, outside.sheet), inside.*member);
    fade_strokes(inside.*member, inside.hand.medium, within);
    fade_strokes(outside.*member, outside.hand.medium,
                 [&](cv::Point2f at) { return 1 - within(at); });
    append(std::move(inside.*member), outside.*member);
  }
  return outside;
}

}  // namespace facesketch
