// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/revise/masks.h"

#include <opencv2/imgproc.hpp>

#include "core/image/components.h"
#include "core/image/filters.h"
#include "core/revise/look.h"
#include "core/subject/segmentation.h"

namespace facesketch::revise {
namespace {

cv::Mat1f ramped(cv::Mat1f values, float from, float to) {
  for (float& value : values) value = smoothstep(from, to, value);
  return values;
}

cv::Mat1f mask_through(const Shape& seen, const std::vector<Place>& places, float softness) {
  return kHeadSheet.mask(outline_through(seen, places), softness);
}

// The networks may see nobody in bare lines, so a drawing's matte holds at least a head and neck.
cv::Mat1f drawn_matte(const cv::Mat3b& head, const cv::Mat1f& alpha, const Shape& seen) {
  constexpr float kOutlineWidth = 0.08F;
  const cv::Mat1f usual = mask_through(seen,
                                       {{kCrown},
                                        {kCrownSide},
                                        {kSkullCorner},
                                        {kSkullSide},
                                        {kEarRim, 0.05F},
                                        {kEarLobe, 0.05F},
                                        {kNeckSide, 0.05F},
                                        {kNeckBase}},
                                       0);
  cv::Mat1f matte = cv::max(cv::max(alpha, person_probability(head)), usual);
  cv::dilate(ramped(matte, 0.3F, 0.6F), matte, disc_of(kOutlineWidth * kHeadSheet.scale));
  return kHeadSheet.blur(matte, kOutlineWidth / 4);
}

// Hair is what is shaded, around the face and above the collar.
void find_drawn_parts(Sitter& sitter, const cv::Mat3b& head) {
  const Shape& seen = sitter.seen;
  const float paper = lightness(sitter.look.cheeks);
  const float range = std::max(paper - lightness(sitter.look.ink), 1.F);
  const cv::Mat1f shaded =
      ramped(kHeadSheet.blur((paper - lightness_of(head)) / range, 0.04F), 0.2F, 0.42F);
  const cv::Mat1f bare = mask_through(seen,
                                      {{kGlabella, 0, -0.12F},
                                       {kBrowPeak, 0, -0.1F},
                                       {kBrowTail, 0.08F, -0.1F},
                                       {kFaceSide},
                                       {kBelowEar, 0.1F},
                                       {kNeckSide, 0.1F},
                                       {kShoulder, 1, -0.9F},
                                       {kShoulder, 1, 3}},
                                      0.03F);
  sitter.hair = shaded.mul(1 - bare).mul(sitter.matte);
  const cv::Mat1f head_and_neck = mask_through(seen,
                                               {{kCrown, 0, 0.3F},
                                                {kCrownSide, -0.1F, 0.3F},
                                                {kTemple},
                                                {kFaceSide},
                                                {kJawAngle},
                                                {kNeckSide, -0.05F},
                                                {kBreastbone, 0, -0.3F}},
                                               0.03F);
  sitter.skin = head_and_neck.mul(1 - sitter.hair);
}

// The parts network tells a photo's. Brows and lashes are not hair here.
void take_parts(Sitter& sitter, const cv::Mat3f& parts) {
  std::vector<cv::Mat> shares;
  cv::split(resized(parts, kHeadSheet.size()), shares);
  const cv::Mat1f features = mask_through(sitter.seen,
                                          {{kGlabella},
                                           {kBrowPeak},
                                           {kBrowTail},
                                           {kCheekbone},
                                           {kMouthCorner, 0.1F},
                                           {kLowerLipBottom}},
                                          0.03F);
  sitter.hair = ramped(shares[kHairPart], 0.25F, 0.75F).mul(sitter.matte).mul(1 - features);
  // Dark cloth can pass for hair, but does not join the head's.
  const cv::Mat1b found = sitter.hair > 0.05;
  const cv::Mat1b on_head = kHeadSheet.mask(face_of(sitter.seen), 0, 0.3F) > 0.5;
  sitter.hair.setTo(0, found & ~parts_touching(found, on_head & (sitter.hair > 0.5)));
  sitter.skin = cv::max(ramped(shares[kSkinPart], 0.25F, 0.75F).mul(sitter.matte), features);
}

}  // namespace

void find_masks(Sitter& sitter, const std::vector<Face>& others) {
  const cv::Size2f head_reach(1.3F, 2);
  const cv::Mat3b head = sitter.on(kHeadSheet);
  const Segmentation found = segment(head);
  sitter.matte = sitter.drawn ? drawn_matte(head, found.alpha, sitter.seen) : found.alpha;
  const cv::Matx23d sheet_from_picture =
      chained(kHeadSheet.from_frame(), inverted(sitter.from_frame()));
  cv::Mat1b taken = cv::Mat1b::zeros(head.size());
  for (const Face& other : others) {
    fill_on_face(taken, transformed(sheet_from_picture, other.eyes), {}, head_reach);
  }
  sitter.matte = cv::max(sitter.matte.mul(1 - kHeadSheet.blur(shares_of(taken), 0.05F)),
                         kHeadSheet.mask(face_of(sitter.seen), 0.02F, -0.08F));
  if (sitter.drawn) return find_drawn_parts(sitter, head);
  take_parts(sitter, found.parts);
}

}  // namespace facesketch::revise
