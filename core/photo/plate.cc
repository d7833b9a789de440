// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/photo/plate.h"

#include <algorithm>
#include <cmath>

#include "core/base/opencv.h"
#include "core/image/components.h"
#include "core/image/filters.h"
#include "core/image/warp.h"
#include "core/subject/segmentation.h"

namespace facesketch {
namespace {

// In eye distances from the point between the eyes: room for a top hat, and down to the waist.
const cv::Rect2f kFurthest(-4.6F, -4.4F, 9.2F, 12.4F);
// The network needs to see this much, even where the sheet has ended.
const cv::Rect2f kNearest(-1.6F, -1.7F, 3.2F, 4);
constexpr int kSideStep = 32;
constexpr int kMapStep = 8;  // pixels of a plate for each one of its territory's map

Eyes level_eyes(cv::Point2f middle, float distance) {
  const cv::Point2f half(distance / 2, 0);
  return {middle - half, middle + half};
}

// The part of the sheet that is worked on, in pixels of the plate from between the eyes.
cv::Rect extent_of(const Eyes& eyes, cv::Size sheet) {
  const auto in_pixels = [](const cv::Rect2f& part) {
    return cv::Rect(part.tl() * kPlateEyeDistance, part.br() * kPlateEyeDistance);
  };
  const cv::Point margin(4, 4);
  const cv::Rect whole =
      pixels_in(transformed(transform_between(eyes, level_eyes({}, kPlateEyeDistance)),
                            cv::Rect2d({}, cv::Size2d(sheet))));
  const cv::Rect needed =
      (cv::Rect(whole.tl() - margin, whole.br() + margin) & in_pixels(kFurthest)) |
      in_pixels(kNearest);
  const cv::Size size(cv::alignSize(needed.width, kSideStep),
                      cv::alignSize(needed.height, kSideStep));
  return {needed.tl() - cv::Point(size - needed.size()) / 2, size};
}

// About how far a place is from a person, in that person's eye distances. A head counts for more
// than a body, so that nobody's shoulders cover a neighbour's face.
float distance_from(const Eyes& eyes, cv::Point2f place) {
  constexpr float kHeadRadius = 1.7F;
  constexpr float kHeadAspect = 0.75F;
  const cv::Point2f across = eyes.right - eyes.left;
  const cv::Point2f offset = (place - between(eyes)) / across.dot(across);
  const float x = offset.dot(across);
  const auto y = static_cast<float>(across.cross(offset));
  const float from_head = std::hypot(x, kHeadAspect * y) - kHeadRadius;
  const float from_body = 0.5F * std::hypot(x, y - std::clamp(y, 3.F, 8.F));
  return std::min(from_head, from_body);
}

cv::Mat1b territory_of(const Plate& plate, const std::vector<Eyes>& rivals, cv::Size size) {
  constexpr float kFade = 0.6F;  // eye distances
  constexpr Ramp kOverlap{0.25F, 0.1F};
  cv::Mat1b map(size / kMapStep);
  for (int y = 0; y < map.rows; ++y) {
    for (int x = 0; x < map.cols; ++x) {
      const cv::Point2f place = (cv::Point2f(cv::Point(x, y)) + cv::Point2f(0.5, 0.5)) * kMapStep;
      const cv::Point2f at = (place - between(plate.eyes)) / kPlateEyeDistance;
      float share = smoothstep(0, kFade,
                               std::min({kFurthest.br().x - std::abs(at.x), at.y - kFurthest.y,
                                         kFurthest.br().y - at.y}));
      // Neighbours overlap a little, so that no backdrop shows between them.
      for (const Eyes& rival : rivals) {
        share *= kOverlap(distance_from(plate.eyes, place) - distance_from(rival, place));
      }
      map(y, x) = to_level(255 * share);
    }
  }
  return resized(map, size);
}

// The recipe's hands are levelled in the same way.
cv::Mat1f levelled(const cv::Mat1b& marks, const Eyes& eyes) {
  constexpr double kDarkestShare = 0.01;
  constexpr int kLeastDepth = 64;
  constexpr double kDarkest = 1.1;
  cv::Mat1b head = cv::Mat1b::zeros(marks.size());
  fill_on_face(head, eyes, {0, 0.25F}, {1.7F, 2.1F});
  const int depth = std::max(kLeastDepth, percentile(marks, 1 - kDarkestShare, head));
  cv::Mat1f darkness;
  marks.convertTo(darkness, CV_32F, 1.0 / depth);
  return cv::min(darkness, kDarkest);
}

// The edge of a sheet, or a frame round the sitter, would become part of the shoulders that it runs
// past. It starts above the eyes and ends below the chin, and does not touch the head or chest.
void erase_frames(cv::Mat1f& darkness, const Eyes& eyes) {
  constexpr double kMarked = 0.3;
  const auto row_at = [&](float below) {
    return std::clamp(cvRound(on_face(eyes, {0, below}).y), 0, darkness.rows - 1);
  };
  const cv::Mat1b marks = darkness > kMarked;
  cv::Mat1b zones = cv::Mat1b::zeros(marks.size());
  zones.row(row_at(-1)) = 255;
  cv::Mat1b frames = parts_touching(marks, zones);
  zones = 0;
  zones.row(row_at(2)) = 255;
  frames = parts_touching(frames, zones);
  zones = 0;
  fill_on_face(zones, eyes, {0, 0.4F}, {1.6F, 2.3F});
  cv::dilate(frames & ~parts_touching(frames, zones), frames, cv::Mat1b::ones(7, 7));
  darkness.setTo(0, frames);
}

// The photo network takes a dark background for hair. The matting network knows such portraits
// better, as they are much like photos.
void erase_background(const cv::Mat1b& on_sheet, Plate& plate) {
  constexpr double kToned = 0.12;
  constexpr double kLeastShare = 0.6;  // of what lies around the head
  constexpr double kScale = 0.45;
  constexpr double kMaybeFigure = 0.3;
  const Eyes& eyes = plate.eyes;
  cv::Mat1f& darkness = plate.darkness;
  cv::Mat1b around = cv::Mat1b::zeros(darkness.size());
  cv::Mat1b head = around.clone();
  fill_on_face(around, eyes, {0, -1}, {3.6F, 2.6F});
  fill_on_face(head, eyes, {0, 0}, {2.1F, 2.6F});
  if (cv::mean(blurred(darkness, 2) > kToned, around & ~head & on_sheet)[0] < 255 * kLeastShare)
    return;
  cv::Mat3b picture;
  cv::cvtColor(resized(~levels_of(darkness), on_matte_grid(scaled(darkness.size(), kScale))),
               picture, cv::COLOR_GRAY2RGB);
  cv::Mat1b figure = resized(segment(picture).alpha, darkness.size()) > kMaybeFigure;
  fill_on_face(figure, eyes, {0, 0.3F}, {1.1F, 1.6F});
  plate.add_brushed(figure);
  cv::dilate(figure, figure, disc_of(2));
  darkness = darkness.mul(blurred(shares_of(figure), 1));
}

// Where the mesh has them, and under the eyes too unless the head is turned or squat.
cv::Mat1b cheeks_on(const Face& face, cv::Size size) {
  cv::Mat1b cheeks = cv::Mat1b::zeros(size);
  constexpr int kChin = 152;
  constexpr float kShortestFace = 1.62F * kPlateEyeDistance;  // from the eyes to the chin
  if (face.landmarks.empty() ||
      (frontality(face) > 0.5F && face.landmarks[kChin].y - face.eyes.left.y > kShortestFace)) {
    for (const float side : {-0.55F, 0.55F})
      fill_on_face(cheeks, face.eyes, {side, 0.57F}, {0.17F, 0.17F});
  }
  if (face.landmarks.empty()) return cheeks;
  const std::vector<cv::Point2f>& at = face.landmarks;
  fill(cheeks, {at[117], at[118], at[101], at[205], at[50]}, 255);
  fill(cheeks, {at[346], at[347], at[330], at[425], at[280]}, 255);
  return cheeks;
}

void fill_hull(cv::Mat1b& sheet, const Outline& points, int level) {
  Outline hull;
  cv::convexHull(points, hull);
  fill(sheet, hull, level);
}

void mark_face(const Face& face, Plate& plate) {
  constexpr double kClearance = 0.1;  // eye distances, of bare skin from the features
  plate.face = cv::Mat1b::zeros(plate.darkness.size());
  for (cv::Mat1b* part : {&plate.eyes_and_brows, &plate.nose, &plate.lips})
    *part = plate.face.clone();
  if (face.landmarks.empty()) return fill_on_face(plate.face, face.eyes, {0, 0.4F}, {1, 1.35F});
  const std::vector<cv::Point2f>& at = face.landmarks;
  fill_hull(plate.face, at, 255);
  fill_hull(plate.nose, {at[168], at[129], at[98], at[2], at[327], at[358]}, 255);
  fill_hull(plate.eyes_and_brows, {at[70], at[105], at[107], at[133], at[145], at[33]}, 255);
  fill_hull(plate.eyes_and_brows, {at[300], at[334], at[336], at[362], at[374], at[263]}, 255);
  fill_hull(plate.lips,
            {at[61], at[39], at[37], at[267], at[269], at[291], at[321], at[405], at[17], at[181],
             at[91]},
            255);
  cv::erode(plate.face & ~(plate.eyes_and_brows | plate.nose | plate.lips), plate.featureless,
            disc_of(kClearance * kPlateEyeDistance));
  constexpr double kParted = 0.05 * kPlateEyeDistance;
  if (cv::norm(at[13] - at[14]) > kParted)
    fill_hull(plate.lips, {at[78], at[81], at[13], at[311], at[308], at[402], at[14], at[178]}, 0);
}

Plate plate_of(const Scene& scene, const cv::Mat1b& marks, const Face& face,
               std::vector<Eyes> rivals) {
  const Eyes& eyes = face.eyes;
  const cv::Rect extent = extent_of(eyes, marks.size());
  const cv::Size size = extent.size();
  const Eyes placed = level_eyes(-extent.tl(), kPlateEyeDistance);
  Plate plate{transform_between(eyes, placed), placed};
  const Face moved = transformed(plate.from_sheet, std::vector{face})[0];
  plate.cheeks = cheeks_on(moved, size);
  for (Eyes& rival : rivals) rival = transformed(plate.from_sheet, rival);
  plate.territory = territory_of(plate, rivals, size);
  const cv::Mat1b on_sheet = coverage(marks.size(), plate.from_sheet, size);
  plate.darkness = levelled(
      sharply_warped(marks, plate.from_sheet, size) & on_sheet & (plate.territory > 0), placed);
  if (!scene.brushed_parts.empty())
    plate.brushed = warp(scene.brushed_parts, plate.from_sheet, size);
  mark_face(moved, plate);
  erase_frames(plate.darkness, placed);
  erase_background(on_sheet, plate);
  return plate;
}

}  // namespace

void Plate::add_brushed(cv::Mat1b& mask) const {
  constexpr int kFaintest = 14;  // half the grey of a stroke of hair, which is blue
  if (!brushed.empty()) mask.setTo(255, grey_of(brushed) > kFaintest);
}

cv::Mat sharply_warped(const cv::Mat& source, const cv::Matx23d& result_from_source,
                       cv::Size size) {
  constexpr double kLeastScale = 0.8;  // that does not alias
  if (scale_of(result_from_source) < kLeastScale) return warp(source, result_from_source, size);
  cv::Mat result;
  cv::warpAffine(source, result, result_from_source, size, cv::INTER_CUBIC, cv::BORDER_REPLICATE);
  return result;
}

std::vector<Plate> plates_of(const Scene& scene) {
  const Layout& layout = scene.layout;
  const std::vector<Eyes> everyone = layout.everyone_on(layout.fine);
  // As in training, a face is placed by its own eyes. A profile has only its head's.
  std::vector<Face> shown = transformed(resizing(layout.picture, layout.fine), layout.cast.faces);
  for (size_t i = 0; i < layout.cast.profiles.size(); ++i)
    shown.push_back({everyone[shown.size()], {}});
  const cv::Mat1b marks = ~grey_of(scene.colour);
  std::vector<Plate> plates;
  for (int i = 0; i < std::ssize(shown); ++i) {
    std::vector<Eyes> rivals = everyone;
    rivals.erase(rivals.begin() + i);
    plates.push_back(plate_of(scene, marks, shown[i], rivals));
  }
  std::ranges::stable_sort(plates, {}, [](const Plate& plate) {
    return transformed(inverted(plate.from_sheet), between(plate.eyes)).y;
  });
  return plates;
}

}  // namespace facesketch
