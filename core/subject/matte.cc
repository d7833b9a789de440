// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/subject/matte.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "core/image/components.h"
#include "core/image/filters.h"
#include "core/image/guided.h"
#include "core/subject/segmentation.h"

namespace facesketch {
namespace {

constexpr double kNetworkPixels = 200'000;

cv::Size network_size(cv::Size part, double scale) {
  const auto side = [&](int length) {
    constexpr int kLeastCells = 4;
    constexpr int kMostCells = 80;
    return kMatteGrid * std::clamp(cvRound(length * scale / kMatteGrid), kLeastCells, kMostCells);
  };
  return {side(part.width), side(part.height)};
}

// Adds what only the coarse network is sure of, where that is thick and joins a person: a shoulder,
// a bouquet, a dog. Around a head it is more often the wall.
void add_solid_parts(const cv::Mat1f& probability, const std::vector<Eyes>& heads,
                     cv::Mat1f& alpha) {
  constexpr float kSure = 0.9F;
  const double thickness = std::sqrt(static_cast<double>(alpha.total())) / 34;
  const cv::Mat1b solid = opened(probability > kSure, thickness / 3);
  cv::Mat1b missed = opened(solid & (alpha < 0.7F), thickness);
  cv::Mat1b halo = cv::Mat1b::zeros(alpha.size());
  for (const Eyes& eyes : heads) fill_on_face(halo, eyes, {0, -0.6F}, {3.2F, 2.8F});
  missed = parts_where(missed, halo & (alpha < 0.03F),
                       [](int area, int overlap) { return overlap < area / 4; });
  // Thin parts, such as legs, come with the thick ones that they hang from.
  const cv::Mat1b rest = opened((probability > 0.7F) & (alpha < 0.7F) & ~halo, thickness / 6);
  cv::Mat1b added =
      parts_where(rest | missed, missed, [](int area, int overlap) { return overlap > area / 4; });
  cv::dilate(added, added, disc_of(thickness / 3));
  alpha = cv::max(alpha, blurred(shares_of(added & (probability > 0.6F)), 1));
}

// Fills the `faces`. Clears what is neither joined to a head nor large enough to be someone seen
// from behind, and the haze that the network leaves where it is unsure.
void tidy(const std::vector<Eyes>& faces, const std::vector<Eyes>& heads, cv::Mat1f& alpha) {
  constexpr double kLeastShare = 0.06;  // of all the people
  alpha.setTo(1, faces_of(faces, alpha.size()));
  const cv::Mat1b firm = alpha > 0.5F;
  const double least = kLeastShare * cv::countNonZero(firm);
  cv::Mat1b people = parts_touching(firm, faces_of(heads, alpha.size()));
  people |= parts_where(firm, alpha > 0.95F, [&](int, int overlap) { return overlap > least; });
  cv::Mat1f distance;
  cv::distanceTransform(~people, distance, cv::DIST_L2, 3);
  const auto reach = static_cast<float>(std::sqrt(static_cast<double>(alpha.total())) / 25);
  // Hair is soft over a few pixels. Broad half-tones are doubt, which is settled one way or the
  // other.
  const cv::Mat1f broad = blurred(alpha, reach / 4);
  for (int i = 0; i < static_cast<int>(alpha.total()); ++i) {
    const float settled = alpha(i) + 1.2F * (broad(i) - 0.5F) * std::min(alpha(i), 1 - alpha(i));
    alpha(i) = smoothstep(0.03F, 0.9F, settled) * smoothstep(reach, reach / 2, distance(i));
  }
}

// Without a head to go by, the networks must agree that there is someone.
bool shows_someone(const cv::Mat1f& alpha, const cv::Mat1f& probability) {
  constexpr double kLeastAgreement = 0.6;
  constexpr double kLeastShare = 0.01;
  const int both = cv::countNonZero((alpha > 0.9F) & (probability > 0.5F));
  const int either = cv::countNonZero((alpha > 0.3F) | (probability > 0.5F));
  return both > kLeastAgreement * either && both > kLeastShare * static_cast<double>(alpha.total());
}

cv::Mat1b sharpened(const cv::Mat1f& alpha, const cv::Mat3b& sheet) {
  return guided_upsample(alpha, sheet, /*radius=*/1, /*ridge=*/40);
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

// Adds the person with this head, who is too small to be seen in the whole picture.
void look_closer(const cv::Mat3b& sheet, const Eyes& head, cv::Mat1b& matte) {
  constexpr double kEyePixels = 18;
  const auto distance = static_cast<float>(eye_distance(head));
  const cv::Rect part =
      cv::Rect({}, sheet.size()) &
      cv::Rect(between(head) - cv::Point2f(6, 4) * distance, cv::Size2f(12, 13) * distance);
  if (part.empty()) return;
  const cv::Mat3b small = resized(sheet(part), network_size(part.size(), kEyePixels / distance));
  const cv::Point2f corner = part.tl();
  const std::vector heads = {transformed(resizing(part.size(), small.size()),
                                         Eyes{head.left - corner, head.right - corner})};
  cv::Mat1f alpha = person_alpha(small);
  tidy(heads, heads, alpha);
  alpha = alpha.mul(window_of(part, sheet.size(), small.size()));
  cv::Mat known = matte(part);
  const cv::Mat closer = sharpened(alpha, sheet(part));
  cv::max(known, closer, known);
}

// Whether the matte leaves a head without hair or shoulders.
bool misses(const cv::Mat1b& matte, const Eyes& head) {
  constexpr double kLeastCover = 205;
  const Eyes in_crop{{8, 16}, {16, 16}};
  const cv::Mat1b crop = warp(matte, transform_between(head, in_crop), {24, 48});
  cv::Mat1b bust = cv::Mat1b::zeros(crop.size());
  fill_on_face(bust, in_crop, {0, 1.1F}, {0.85F, 2.5F});
  return cv::mean(crop, bust)[0] < kLeastCover;
}

}  // namespace

cv::Mat1b find_matte(const cv::Mat3b& sheet, const Layout& layout) {
  constexpr double kSmallHead = 1.0 / 20;  // the eye distance, as a share of the longer side
  constexpr int kMostCloserLooks = 8;
  const double scale =
      std::min(1.0, std::sqrt(kNetworkPixels / static_cast<double>(sheet.total())));
  const cv::Mat3b small = resized(sheet, network_size(sheet.size(), scale));
  const std::vector<Eyes> heads = layout.everyone_on(small.size());
  cv::Mat1f alpha = person_alpha(small);
  const cv::Mat1f probability = person_probability(small);
  if (heads.empty() && !shows_someone(alpha, probability)) return {};
  add_solid_parts(probability, heads, alpha);
  std::vector<Eyes> faces = layout.faces_on(small.size());
  for (int i = static_cast<int>(faces.size()) - 1; i >= 0; --i) {
    if (frontality(layout.cast.faces[i]) < 1) faces.erase(faces.begin() + i);
  }
  tidy(faces, heads, alpha);
  cv::Mat1b matte = sharpened(alpha, sheet);

  int looks = 0;
  for (const Eyes& head : layout.heads_on(sheet.size())) {
    if (eye_distance(head) > kSmallHead * std::max(sheet.cols, sheet.rows) || !misses(matte, head))
      continue;
    if (++looks <= kMostCloserLooks) look_closer(sheet, head, matte);
  }
  return matte;
}

}  // namespace facesketch
