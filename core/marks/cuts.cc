// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/marks/cuts.h"

#include <span>
#include "core/base/opencv.h"
#include "core/image/warp.h"

namespace facesketch {

namespace {

// In eye distances.
constexpr struct {
  float shortest_foot = 1;
  float shortest_top = 1.3F;
  float shortest_side = 2.4F;   // long hair and dresses hang straight for less
  float level_within = 0.05F;   // how far the foot of a figure strays from a straight line
  float ruled_within = 0.012F;  // its top and its sides are seldom quite straight
  float least_body = 0.9F;      // behind a cut, which a forearm does not have
  float bust_from = 2.2F;       // below the eyes, where no chest ends of itself
  float bust_to = 5.5F;
  float bust_half_width = 2.8F;
} kCut;

constexpr float kSquare = 0.02F;  // the sine of the slope of a ruled edge

bool is_on_a_chest(const Study& study, cv::Point2f cell) {
  return study.at(study.cloth, cell * study.cell()) > 0.5F &&
         std::ranges::any_of(study.heads, [&](const Eyes& head) {
           const cv::Point2f at = (cell * study.cell() - between(head)) / eye_distance(head);
           return std::abs(at.x) < kCut.bust_half_width && at.y > kCut.bust_from &&
                  at.y < kCut.bust_to;
         });
}

// A piece of the figure's border, in cells.
struct Piece {
  cv::Point2f middle;
  cv::Point2f inward;
  float stray;  // from its chord, in eye distances
};

Piece piece_of(const Study& study, std::span<const cv::Point2f> points) {
  const cv::Point2f chord = points.back() - points.front();
  const cv::Point2f inward = -turned_right(chord) / (length_of(chord) + 1e-6F);
  float stray = 0;
  for (const cv::Point2f& at : points)
    stray = std::max(stray, std::abs((at - points.front()).dot(inward)));
  return {points[points.size() / 2], inward, stray / study.eye_cells()};
}

// Whether there is a body behind it, away from the sheet's edges.
bool bounds_a_body(const Study& study, const Piece& piece) {
  const cv::Point2f depth = piece.inward * (kCut.least_body * study.eye_cells());
  return piece.middle.inside({{1, 1}, cv::Point2f(cv::Point(study.grid)) - cv::Point2f(2, 2)}) &&
         sample(study.figure, piece.middle + depth) > 0.5F &&
         sample(study.figure, piece.middle + depth / 2) > 0.5F;
}

bool cuts_the_foot(const Study& study, const Piece& piece) {
  constexpr float kLevel = 0.3F;  // the sine of its slope
  constexpr float kUpward = 0.8F;
  if (piece.inward.y < -kUpward &&
      is_on_a_chest(study, piece.middle + piece.inward * (study.eye_cells() / 8)))
    return true;
  return piece.inward.y < 0 && std::abs(piece.inward.x) < kLevel && piece.stray < kCut.level_within;
}

bool cuts_the_top(const Study& /*study*/, const Piece& piece) {
  return piece.inward.y > 0 && std::abs(piece.inward.x) < kSquare &&
         piece.stray < kCut.ruled_within;
}

bool cuts_a_side(const Study& /*study*/, const Piece& piece) {
  return std::abs(piece.inward.y) < kSquare && piece.stray < kCut.ruled_within;
}

}  // namespace

cv::Mat1b find_cuts(const Study& study) {
  const cv::Mat1b figure = study.figure > 0.5F;
  const cv::Rect shown =
      pixels_in(transformed(resizing(study.size, study.grid), cv::Rect2d(study.shown)));
  const cv::Rect within = (shown + cv::Point(2, 2) - cv::Size(4, 4)) & cv::Rect({}, study.grid);
  cv::Mat1b cuts = figure.clone();
  if (!within.empty()) cuts(within) = 0;

  for (const Path& border : borders_of(figure, 1, 2)) {
    for (const auto& [shortest, is_cut] : {std::pair(kCut.shortest_foot, &cuts_the_foot),
                                           std::pair(kCut.shortest_top, &cuts_the_top),
                                           std::pair(kCut.shortest_side, &cuts_a_side)}) {
      const size_t count = std::max(4, cvRound(shortest * study.eye_cells()));
      for (size_t first = 0; first + count < border.size(); first += 2) {
        const std::span points(&border[first], count);
        const Piece piece = piece_of(study, points);
        if (is_cut(study, piece) && bounds_a_body(study, piece))
          cv::line(cuts, points.front(), points.back(), 255);
      }
    }
  }
  return cuts;
}

}  // namespace facesketch
