// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/marks/cuts.h"

#include <span>
#include "core/base/opencv.h"
#include "core/image/warp.h"

namespace facesketch {

namespace {

// In eye distances.
constexpr struct {
  float shortest = 1.0F;
  float level_within = 0.05F;     // how far the foot of a figure strays from a straight line
  float upright_within = 0.012F;  // its other sides are seldom quite straight
  float least_body = 0.9F;        // above its foot, which a forearm does not have
  float bust_from = 2.2F;         // below the eyes, where no chest ends of itself
  float bust_to = 5.5F;
  float bust_half_width = 2.8F;
} kCut;

bool is_on_a_chest(const Study& study, cv::Point2f cell) {
  return study.at(study.cloth, cell * study.cell()) > 0.5F &&
         std::ranges::any_of(study.heads, [&](const Eyes& head) {
           const cv::Point2f at = (cell * study.cell() - between(head)) / eye_distance(head);
           return std::abs(at.x) < kCut.bust_half_width && at.y > kCut.bust_from &&
                  at.y < kCut.bust_to;
         });
}

bool is_cut(const Study& study, std::span<const cv::Point2f> piece) {
  constexpr float kLevel = 0.3F;  // the sine of its slope
  constexpr float kSquare = 0.02F;
  constexpr float kUpward = 0.8F;
  const cv::Point2f chord = piece.back() - piece.front();
  const cv::Point2f way = chord / (length_of(chord) + 1e-6F);
  float stray = 0;
  for (const cv::Point2f& at : piece)
    stray = std::max(stray, std::abs((at - piece.front()).dot(turned_right(way))));
  const float eyes = study.eye_cells();
  const cv::Point2f inward = -turned_right(way);
  const cv::Point2f middle = piece[piece.size() / 2];
  const bool body = sample(study.figure, middle + inward * (kCut.least_body * eyes)) > 0.5F &&
                    sample(study.figure, middle + inward * (kCut.least_body * eyes / 2)) > 0.5F;
  if (!middle.inside({{1, 1}, cv::Point2f(cv::Point(study.grid)) - cv::Point2f(2, 2)}))
    return false;
  if (body && inward.y < -kUpward && is_on_a_chest(study, middle + inward * (eyes / 8)))
    return true;
  if (inward.y < 0 && std::abs(way.y) < kLevel) return body && stray < kCut.level_within * eyes;
  return body && std::min(std::abs(way.x), std::abs(way.y)) < kSquare &&
         stray < kCut.upright_within * eyes;
}

}  // namespace

cv::Mat1b find_cuts(const Study& study) {
  const cv::Mat1b figure = study.figure > 0.5F;
  const cv::Rect shown =
      pixels_in(transformed(resizing(study.size, study.grid), cv::Rect2d(study.shown)));
  const cv::Rect within = (shown + cv::Point(2, 2) - cv::Size(4, 4)) & cv::Rect({}, study.grid);
  cv::Mat1b cuts = figure.clone();
  if (!within.empty()) cuts(within) = 0;

  const size_t count = std::max(4, cvRound(kCut.shortest * study.eye_cells()));
  for (const Path& border : borders_of(figure, 1, 2)) {
    for (size_t first = 0; first + count < border.size(); first += 2) {
      const std::span piece(&border[first], count);
      if (is_cut(study, piece)) cv::line(cuts, piece.front(), piece.back(), 255);
    }
  }
  return cuts;
}

}  // namespace facesketch
