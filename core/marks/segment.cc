// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/marks/segment.h"

#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/marks/segment.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace facesketch::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

void paint_segment(const Segment& segment, const cv::Rect& box, const Canvas& canvas) {
  const hn::CappedTag<float, kPaintLanes> d;
  const int lanes = static_cast<int>(hn::Lanes(d));
  const auto all = [&](float value) { return hn::Set(d, value); };
  const auto& [start, end] = segment.ends;
  const auto& [first, last] = segment.tangents;
  const cv::Point2f chord = end - start;
  const cv::Point2f normal = cv::Point2f(-chord.y, chord.x) / (std::sqrt(chord.dot(chord)) + 1e-9F);
  const auto per_edge = all(1 / segment.edge);
  const int plane = canvas.area.area();
  for (int left = box.x / lanes * lanes; left < box.br().x; left += lanes) {
    const auto x = hn::Iota(d, static_cast<float>(left));
    const auto from_start = hn::Sub(x, all(start.x));
    const auto to_end = hn::Sub(all(end.x), x);
    const auto in_box = hn::And(hn::Ge(x, all(static_cast<float>(box.x))),
                                hn::Lt(x, all(static_cast<float>(box.br().x))));
    float* row = canvas.planes + (box.y - canvas.area.y) * canvas.area.width + left - canvas.area.x;
    for (int y = box.y; y < box.br().y; ++y, row += canvas.area.width) {
      const float down = static_cast<float>(y) - start.y;
      const auto after = hn::MulAdd(from_start, all(first.x), all(down * first.y));
      const auto before =
          hn::MulAdd(to_end, all(last.x), all((end.y - static_cast<float>(y)) * last.y));
      const auto aside = hn::Abs(hn::MulAdd(from_start, all(normal.x), all(down * normal.y)));
      const auto t = hn::Div(after, hn::Max(hn::Add(after, before), all(1e-6F)));
      const auto width =
          hn::MulAdd(t, all(segment.widths[1] - segment.widths[0]), all(segment.widths[0]));
      const auto opacity = hn::MulAdd(t, all(segment.opacities[1] - segment.opacities[0]),
                                      all(segment.opacities[0]));
      // A trapezium whose area is the width, however thin the stroke.
      const auto inside = hn::MulAdd(hn::MulSub(width, all(0.5F), aside), per_edge, all(0.5F));
      const auto cover =
          hn::Min(hn::Min(hn::Max(inside, hn::Zero(d)), hn::Mul(width, per_edge)), all(1));
      const auto between =
          hn::And(in_box, hn::And(hn::Ge(after, hn::Zero(d)), hn::Gt(before, hn::Zero(d))));
      const auto alpha = hn::IfThenElseZero(between, hn::Mul(cover, opacity));
      for (int c = 0; c <= canvas.colours; ++c) {
        const auto under = hn::LoadU(d, row + c * plane);
        const auto over = all(c == 0 ? 1 : segment.colour[c - 1]);
        hn::StoreU(hn::MulAdd(hn::Sub(over, under), alpha, under), d, row + c * plane);
      }
    }
  }
}

}  // namespace facesketch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace facesketch {

HWY_EXPORT(paint_segment);

void paint_segment(const Segment& segment, const cv::Rect& box, const Canvas& canvas) {
  HWY_DYNAMIC_DISPATCH(paint_segment)(segment, box, canvas);
}

}  // namespace facesketch
#endif
