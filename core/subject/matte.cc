// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/subject/matte.h"

#include "core/base/opencv.h"
#include "core/base/parallel.h"
#include "core/image/components.h"
#include "core/image/filters.h"
#include "core/image/guided.h"
#include "core/image/warp.h"

namespace facesketch {

namespace {

// Levels of the matte.
constexpr float kClear = 0.03F;
constexpr float kFaint = 0.1F;
constexpr float kLacking = 0.7F;  // below this, a part of a person is missed
constexpr float kOpaque = 0.9F;

// Adds what only the coarse network is sure of, where that is thick and joins a person: a shoulder,
// a bouquet, a dog. Around a head it is more often the wall.
void add_solid_parts(const cv::Mat1f& probability, const std::vector<Eyes>& heads,
                     cv::Mat1f& alpha) {
  constexpr float kSure = 0.9F;
  constexpr float kLikely = 0.7F;
  constexpr float kPossible = 0.6F;
  const double thickness = std::sqrt(static_cast<double>(alpha.total())) / 34;
  const cv::Mat1b solid = opened(probability > kSure, thickness / 3);
  cv::Mat1b missed = opened(solid & (alpha < kLacking), thickness);
  cv::Mat1b halo = cv::Mat1b::zeros(alpha.size());
  for (const Eyes& eyes : heads) fill_on_face(halo, eyes, {0, -0.6F}, {3.2F, 2.8F});
  missed = parts_where(missed, halo & (alpha < kClear),
                       [](int area, int overlap) { return overlap < area / 4; });
  // Thin parts, such as legs, come with the thick ones that they hang from.
  const cv::Mat1b rest =
      opened((probability > kLikely) & (alpha < kLacking) & ~halo, thickness / 6);
  cv::Mat1b added =
      parts_where(rest | missed, missed, [](int area, int overlap) { return overlap > area / 4; });
  cv::dilate(added, added, disc_of(thickness / 3));
  alpha = cv::max(alpha, blurred(shares_of(added & (probability > kPossible)), 1));
}

// Near a head the parts network knows what a person is. What it is sure is none goes, such as a
// headrest, and what is plainly worn comes in, such as the brim of a hat.
void mend_around_heads(const Segmentation& seen, const cv::Mat1f& solid,
                       const std::vector<Eyes>& heads, cv::Mat1f& alpha) {
  constexpr float kNobody = 0.3F;
  constexpr float kSomebody = 0.96F;
  constexpr double kThinnest = 0.09;  // eye distances
  constexpr float kDoubtful = 0.8F;   // of the matte, away from the heads
  const cv::Mat1f person = resized(seen.person, alpha.size());
  cv::Mat1b near = cv::Mat1b::zeros(alpha.size());
  double thickness = INFINITY;
  for (const Eyes& head : heads) {
    fill_on_face(near, head, {0, -0.2F}, {3.4F, 3.2F});
    thickness = std::min(thickness, kThinnest * eye_distance(head));
  }
  if (heads.empty()) return;
  // Loose hairs are thin, and stay.
  cv::Mat1b scraps =
      opened((near | (alpha < kDoubtful)) & (person < kNobody) & (alpha > kFaint), thickness);
  cv::dilate(scraps, scraps, disc_of(2 * thickness));
  scraps = parts_touching(scraps, alpha < kFaint);
  alpha = alpha.mul(1 - blurred(shares_of(scraps & (person < 2 * kNobody)), 1));
  const cv::Mat1b worn =
      opened(near & (person > kSomebody) & (solid > 0.5F) & (alpha < kLacking), thickness);
  cv::Mat1b added;
  cv::dilate(worn, added, disc_of(2 * thickness));
  alpha = cv::max(alpha, blurred(shares_of(added & (person > kSomebody)), 1));
}

// Fills the `faces`. Clears what is neither joined to a head nor large enough to be someone seen
// from behind, and the haze that the network leaves where it is unsure.
void tidy(const std::vector<Eyes>& faces, const std::vector<Eyes>& heads, cv::Mat1f& alpha) {
  constexpr double kLeastShare = 0.06;  // of all the people
  constexpr float kCore = 0.95F;
  constexpr float kSettling = 1.2F;
  alpha.setTo(1, faces_of(faces, alpha.size()));
  const cv::Mat1b firm = alpha > 0.5F;
  const double least = kLeastShare * cv::countNonZero(firm);
  cv::Mat1b people = parts_touching(firm, faces_of(heads, alpha.size()));
  people |= parts_where(firm, alpha > kCore, [&](int, int overlap) { return overlap > least; });
  cv::Mat1f distance;
  cv::distanceTransform(~people, distance, cv::DIST_L2, 3);
  const auto reach = static_cast<float>(std::sqrt(static_cast<double>(alpha.total())) / 25);
  // Hair is soft over a few pixels. Broad half-tones are doubt, which is settled one way or the
  // other.
  const cv::Mat1f broad = blurred(alpha, reach / 4);
  for (int i = 0; i < static_cast<int>(alpha.total()); ++i) {
    const float settled =
        alpha(i) + kSettling * (broad(i) - 0.5F) * std::min(alpha(i), 1 - alpha(i));
    alpha(i) = smoothstep(kClear, kOpaque, settled) * smoothstep(reach, reach / 2, distance(i));
  }
}

// A straight side of the part that is not the sheet's would cut through a body, so it fades.
cv::Mat1f window_of(const cv::Rect& part, cv::Size sheet, cv::Size size) {
  const int margin = size.width / 12;
  const cv::Point first(part.x > 0 ? margin : 0, part.y > 0 ? margin : 0);
  const cv::Point last(part.br().x < sheet.width ? margin : 0,
                       part.br().y < sheet.height ? margin : 0);
  cv::Mat1f window = cv::Mat1f::zeros(size);
  window(cv::Rect(first, cv::Point(size) - last) & cv::Rect({}, size)) = 1;
  return blurred(window, margin / 2.5);
}

// Whether the matte leaves a head without hair or shoulders.
bool misses(const cv::Mat1f& matte, const Eyes& head) {
  constexpr double kLeastCover = 0.8;
  const Eyes in_crop{{8, 16}, {16, 16}};
  const cv::Mat1f crop = warp(matte, transform_between(head, in_crop), {24, 48});
  cv::Mat1b bust = cv::Mat1b::zeros(crop.size());
  fill_on_face(bust, in_crop, {0, 1.1F}, {0.85F, 2.5F});
  return cv::mean(crop, bust)[0] < kLeastCover;
}

// Someone who fills the picture would look no different alone, and leaves no room for a pet.
bool fills(const Eyes& head, cv::Size picture) {
  constexpr double kEyeDistances = 8;
  return kEyeDistances * eye_distance(head) > std::max(picture.width, picture.height);
}

// Whether the matte has all that the parts network takes for a person, but for slivers.
bool agrees(const Segmentation& seen) {
  constexpr double kSliver = 0.02;  // its radius, as a share of the picture's side
  const cv::Mat1b missed =
      (seen.person > 0.5F) & (resized(seen.alpha, seen.person.size()) < kLacking);
  cv::Mat1b thick;
  cv::erode(missed, thick, disc_of(kSliver * std::sqrt(missed.total())), {-1, -1}, 1,
            cv::BORDER_CONSTANT, 0);
  return cv::countNonZero(thick) == 0;
}

std::vector<Eyes> moved(const cv::Matx23d& to_from, std::vector<Eyes> heads) {
  for (Eyes& head : heads) head = transformed(to_from, head);
  return heads;
}

// A dim person is lit as the networks expect.
cv::Mat3b well_lit(const cv::Mat3b& picture, const Eyes& head) {
  constexpr double kLit = 190;
  constexpr double kMostGain = 5;
  constexpr double kHighlights = 0.98;
  const int lightest = percentile(grey_of(picture), kHighlights, faces_of({head}, picture.size()));
  return picture * std::clamp(kLit / std::max(lightest, 1), 1.0, kMostGain);
}

// `head` is one of `heads`, on the survey.
Cutout look_closer(const cv::Mat3b& source, const Survey& survey, const Eyes& head,
                   const std::vector<Eyes>& heads, double eye_pixels) {
  constexpr float kSure = 0.9F;
  const cv::Rect2d around(-4, -3.2, 8, 9.6);  // eye distances
  const double distance = eye_distance(head);
  const cv::Rect part =
      cv::Rect({}, survey.picture.size()) &
      pixels_in({cv::Point2d(between(head)) + around.tl() * distance, around.size() * distance});
  const cv::Size size = on_matte_grid(scaled(part.size(), eye_pixels / distance));
  const cv::Matx23d from_survey = chained(resizing(part.size(), size), shifting(-part.tl()));
  const cv::Matx23d from_source = chained(from_survey, survey.from_source);
  const Eyes own = transformed(from_survey, head);
  Segmentation seen = segment(well_lit(warp(source, from_source, size), own));
  cv::Mat1b bust = cv::Mat1b::zeros(size);
  fill_on_face(bust, own, {0, -0.1F}, {2.1F, 2.4F});
  const cv::Mat1f claim = blurred(shares_of(bust), eye_distance(own) / 4);
  if (misses(seen.alpha, own)) {
    fill_on_face(bust, own, {0, 3.2F}, {2.6F, 2});
    const cv::Mat1b person = bust & (resized(seen.person, size) > kSure);
    seen.alpha = cv::max(seen.alpha, blurred(shares_of(person), 1));
  }
  mend_around_heads(seen, cv::Mat1f::zeros(size), {own}, seen.alpha);
  tidy({}, moved(from_survey, heads), seen.alpha);
  const cv::Mat1f window = window_of(part, survey.picture.size(), size);
  return {from_source, seen.alpha.mul(window), seen.parts, claim.mul(window)};
}

// Where a cutout lies on a sheet.
struct Overlap {
  Overlap(const Cutout& cutout, cv::Size sheet, const cv::Matx23d& sheet_from_source)
      : own(cutout.alpha.size()),
        sheet_from_cutout(chained(sheet_from_source, inverted(cutout.from_source))),
        whole(pixels_in(transformed(sheet_from_cutout, cv::Rect2d({}, cv::Size2d(own))))),
        box(whole & cv::Rect({}, sheet)) {}

  // One of its planes within the box, at its own resolution.
  [[nodiscard]] cv::Mat of(const cv::Mat& plane) const {
    const cv::Matx23d from_plane = chained(sheet_from_cutout, resizing(plane.size(), own));
    const bool upright = from_plane(0, 0) > 0 && from_plane(1, 1) > 0;
    if (box == whole && upright && plane.cols <= box.width) return plane;
    const cv::Size size = scaled(box.size(), std::min(1.0, 1 / scale_of(from_plane)));
    return warp(
        plane, chained(resizing(box.size(), size), chained(shifting(-box.tl()), from_plane)), size);
  }

  cv::Size own;
  cv::Matx23d sheet_from_cutout;
  cv::Rect whole;
  cv::Rect box;
};

}  // namespace

bool Survey::shows_someone() const {
  constexpr double kLeastAgreement = 0.6;
  constexpr double kLeastShare = 0.01;
  constexpr float kHinted = 0.3F;
  const int both = cv::countNonZero((seen.alpha > kOpaque) & (solid > 0.5F));
  const int either = cv::countNonZero((seen.alpha > kHinted) | (solid > 0.5F));
  return both > kLeastAgreement * either && both > kLeastShare * static_cast<double>(solid.total());
}

Survey survey_of(const cv::Mat3b& source, const Turn& to_upright, const std::vector<Face>& faces) {
  constexpr double kNetworkPixels = 200'000;
  constexpr double kEnoughEyePixels = 32;
  constexpr double kLeastScale = 0.62;  // that the matte's upsampling nearly makes up for
  double smallest = faces.empty() ? kEnoughEyePixels : INFINITY;
  for (const Face& face : faces) smallest = std::min(smallest, eye_distance(head_of(face)));
  const cv::Size upright = to_upright.turned_size();
  const cv::Size enough =
      scaled(upright, std::clamp(kEnoughEyePixels / smallest, kLeastScale, 1.0));
  const cv::Mat3b picture =
      resized(to_upright(source), on_matte_grid(at_most(enough, kNetworkPixels)));
  const Segmentation seen = segment(picture);
  const bool settled = faces.size() == 1 && fills(faces[0].eyes, upright) && agrees(seen);
  return {chained(resizing(upright, picture.size()), to_upright.transform()), picture, seen,
          settled ? seen.alpha : person_probability(picture)};
}

std::vector<Cutout> cut_out(const cv::Mat3b& source, const Survey& survey,
                            const std::vector<Eyes>& heads, const std::vector<Eyes>& faces) {
  constexpr double kSmallHead = 15;  // pixels of the survey between the eyes
  constexpr double kClosest = 30;
  constexpr double kFurthest = 16;
  const std::vector<Eyes> all = moved(survey.from_source, heads);
  cv::Mat1f alpha = survey.seen.alpha.clone();
  add_solid_parts(survey.solid, all, alpha);
  mend_around_heads(survey.seen, survey.solid, all, alpha);
  tidy(moved(survey.from_source, faces), all, alpha);

  std::vector<Eyes> hard = all;
  std::erase_if(hard, [&](const Eyes& head) {
    return !cv::Rect2f({}, alpha.size()).contains(between(head)) ||
           (eye_distance(head) > kSmallHead && (fills(head, alpha.size()) || !misses(alpha, head)));
  });
  const double eye_pixels =
      std::clamp(2 * kClosest / std::sqrt(static_cast<double>(hard.size())), kFurthest, kClosest);
  std::vector<Cutout> cutouts(1 + hard.size());
  cutouts[0] = {survey.from_source, alpha, survey.seen.parts};
  parallel_for(static_cast<int>(hard.size()), [&](int i) {
    cutouts[1 + i] = look_closer(source, survey, hard[i], all, eye_pixels);
  });
  return cutouts;
}

cv::Mat1b matte_on(const cv::Mat3b& sheet, const cv::Matx23d& sheet_from_source,
                   const std::vector<Cutout>& cutouts) {
  cv::Mat1b whole = cv::Mat1b::zeros(sheet.size());
  cv::Mat1b closer = cv::Mat1b::zeros(sheet.size());
  for (const Cutout& cutout : cutouts) {
    const Overlap overlap(cutout, sheet.size(), sheet_from_source);
    const cv::Rect& box = overlap.box;
    if (box.empty()) continue;
    const cv::Mat sharp = guided_upsample(overlap.of(cutout.alpha), sheet(box), /*radius=*/1);
    if (cutout.claim.empty()) {
      sharp.copyTo(whole(box));
      continue;
    }
    const cv::Mat claim = resized(levels_of(overlap.of(cutout.claim)), box.size());
    cv::multiply(whole(box), ~claim, whole(box), 1.0 / 255);
    cv::Mat known = closer(box);
    cv::max(known, sharp, known);
  }
  return cv::max(cv::Mat(whole), cv::Mat(closer));
}

cv::Mat3b parts_on(cv::Size sheet, const cv::Matx23d& sheet_from_source,
                   const std::vector<Cutout>& cutouts) {
  cv::Mat3b parts(sheet, {0, 255, 0});
  for (const Cutout& cutout : cutouts) {
    const Overlap overlap(cutout, sheet, sheet_from_source);
    const cv::Rect& box = overlap.box;
    if (box.empty()) continue;
    cv::Mat own = resized(overlap.of(cutout.parts), box.size());
    if (!cutout.claim.empty())
      own = mixed(own, resized(levels_of(overlap.of(cutout.claim)), box.size()), parts(box));
    own.copyTo(parts(box));
  }
  return parts;
}

}  // namespace facesketch
