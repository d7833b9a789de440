// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/subject/missed_heads.h"

#include "core/base/opencv.h"
#include "core/face/detector.h"
#include "core/image/filters.h"
#include "core/image/warp.h"

namespace facesketch {

namespace {

// `side` is that of the face, from brows to chin.
Eyes eyes_of_disc(cv::Point2f centre, double side) {
  constexpr float kEyesPerSide = 0.42F;
  const auto distance = static_cast<float>(kEyesPerSide * side);
  const cv::Point2f middle = centre - cv::Point2f(0, distance / 2);
  return {middle - cv::Point2f(distance / 2, 0), middle + cv::Point2f(distance / 2, 0)};
}

// The mean of a plane of the survey over an ellipse on a head, which is in the source.
cv::Scalar mean_on(const Survey& survey, const cv::Mat& plane, const Eyes& head, cv::Point2f centre,
                   cv::Size2f half_axes) {
  cv::Mat1b shape = cv::Mat1b::zeros(plane.size());
  fill_on_face(
      shape,
      transformed(chained(resizing(survey.picture.size(), plane.size()), survey.from_source), head),
      centre, half_axes);
  return cv::mean(plane, shape);
}

}  // namespace

bool is_human(const Survey& survey, const Eyes& eyes) {
  constexpr double kLeastFace = 0.55;
  constexpr double kLeastSkin = 0.6;
  const auto on_face = [&](const cv::Mat& plane) {
    return mean_on(survey, plane, eyes, {0, 0.5F}, {0.6F, 0.7F});
  };
  return on_face(survey.seen.face)[0] > kLeastFace &&
         on_face(survey.seen.parts)[kSkinPart] > 255 * kLeastSkin;
}

// A hand or a knee is a disc of skin too, but has no hair or hat above it, and is not as large.
std::vector<Eyes> missed_heads(const Survey& survey, const std::vector<Eyes>& known) {
  constexpr int kFewestPixels = 24;
  constexpr double kLeastRoundness = 0.5;
  constexpr double kLeastMatte = 0.6;
  constexpr double kLeastHair = 0.12;
  constexpr float kSure = 0.93F;
  constexpr double kLeastSize = 0.4;  // of the smallest known head
  constexpr double kApart = 1.8;      // eye distances
  constexpr float kLeastFace = 0.4F;
  const Segmentation& seen = survey.seen;
  const cv::Matx23d source_from_map =
      chained(inverted(survey.from_source), resizing(seen.face.size(), survey.picture.size()));
  cv::Mat1i labels;
  cv::Mat1i sizes;
  cv::Mat1d centres;
  const int count =
      cv::connectedComponentsWithStats(seen.face > kLeastFace, labels, sizes, centres);
  double smallest = known.empty() ? 0 : INFINITY;
  for (const Eyes& head : known) smallest = std::min(smallest, eye_distance(head));
  std::vector<Eyes> found;
  for (int i = 1; i < count; ++i) {
    const int area = sizes(i, cv::CC_STAT_AREA);
    const int longest = std::max(sizes(i, cv::CC_STAT_WIDTH), sizes(i, cv::CC_STAT_HEIGHT));
    if (area < kFewestPixels || area < kLeastRoundness * longest * longest) continue;
    const Eyes head = transformed(source_from_map,
                                  eyes_of_disc(cv::Point2d(centres(i, 0), centres(i, 1)), longest));
    const auto near = [&](const Eyes& other) {
      return cv::norm(between(other) - between(head)) <
             kApart * std::max(eye_distance(other), eye_distance(head));
    };
    if (std::ranges::any_of(known, near) || eye_distance(head) < kLeastSize * smallest) continue;
    const bool sure = cv::countNonZero((labels == i) & (seen.face > kSure)) > area / 4;
    const bool hair =
        mean_on(survey, seen.parts, head, {0, -0.7F}, {1.5F, 1.1F})[kHairPart] > 255 * kLeastHair;
    const bool in_matte =
        mean_on(survey, seen.alpha, head, {0, 0.5F}, {0.7F, 0.8F})[0] > kLeastMatte;
    if (is_human(survey, head) && in_matte && (hair || (sure && known.empty())))
      found.push_back(head);
  }
  return found;
}

std::optional<Eyes> animal_head(const Survey& survey, const cv::Mat1b& matte, cv::Size source) {
  constexpr double kClothed = 0.45;  // the least share of someone who is seen from behind
  constexpr float kThick = 0.5F;     // a head, beside the body
  constexpr double kLeastShare = 0.01;
  const cv::Size size = survey.picture.size();
  const cv::Mat1b figure =
      warp(matte, chained(survey.from_source, resizing(matte.size(), source)), size) > 127;
  const cv::Scalar parts = cv::mean(resized(survey.seen.parts, size), figure);
  if (cv::countNonZero(figure) < kLeastShare * size.area() ||
      (survey.shows_someone() && parts[kClothPart] > 255 * kClothed))
    return std::nullopt;
  const cv::Matx23d source_from_survey = inverted(survey.from_source);

  // The detector often half believes in a cat or a dog.
  const Square whole{cv::Point2f(cv::Point(size)) / 2, 1.0 * std::max(size.width, size.height)};
  for (const Proposal& proposal : propose_faces(survey.picture, whole)) {
    const cv::Point centre = proposal.box.centre;
    if (centre.inside({{}, size}) && figure(centre) != 0)
      return transformed(source_from_survey, eyes_of_disc(centre, proposal.box.side));
  }

  // Otherwise it is the topmost part that is thick.
  cv::Mat1b outside;
  cv::copyMakeBorder(~figure, outside, 1, 1, 1, 1, cv::BORDER_CONSTANT, 255);
  const cv::Mat1f depth = distance_to(outside);
  double deepest = 0;
  cv::minMaxLoc(depth, nullptr, &deepest);
  const int top = cv::boundingRect(depth >= kThick * deepest).y;
  cv::Point centre;
  double radius = 0;
  cv::minMaxLoc(depth.rowRange(0, std::min(depth.rows, top + cvCeil(deepest / 3))), nullptr,
                &radius, nullptr, &centre);
  return transformed(source_from_survey, eyes_of_disc(centre, 2 * radius));
}

}  // namespace facesketch
