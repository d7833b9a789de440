// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/revise/masks.h"

#include <opencv2/imgproc.hpp>

#include "core/image/components.h"
#include "core/image/filters.h"
#include "core/revise/look.h"
#include "core/subject/segmentation.h"

namespace facesketch::revise {
namespace {

constexpr float kPartSoftness = 0.03F;

cv::Mat1f mask_through(const Shape& seen, const std::vector<Place>& places, float softness) {
  return kHeadSheet.mask(outline_through(seen, places), softness);
}

// The networks may see nobody in bare lines, so a drawing's matte holds at least a head and neck.
cv::Mat1f drawn_matte(const cv::Mat3b& head, const cv::Mat1f& alpha, const Shape& seen) {
  constexpr float kNobody = 0.3F;  // by the networks
  constexpr float kSomebody = 0.6F;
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
  cv::dilate(ramped(matte, kNobody, kSomebody), matte, disc_of(kOutlineWidth * kHeadSheet.scale));
  return kHeadSheet.blur(matte, kOutlineWidth / 4);
}

// Hair is what is shaded, around the face and above the collar.
void find_drawn_parts(Sitter& sitter, const cv::Mat3b& head) {
  constexpr float kStrokeGap = 0.04F;
  constexpr float kBareTone = 0.2F;  // of the range from paper to ink
  constexpr float kHairTone = 0.42F;
  const Shape& seen = sitter.seen;
  const float paper = lightness(sitter.look.cheeks);
  const float range = std::max(paper - lightness(sitter.look.ink), 1.F);
  const cv::Mat1f shaded = ramped(kHeadSheet.blur((paper - lightness_of(head)) / range, kStrokeGap),
                                  kBareTone, kHairTone);
  const cv::Mat1f bare = mask_through(seen,
                                      {{kGlabella, 0, -0.12F},
                                       {kBrowPeak, 0, -0.1F},
                                       {kBrowTail, 0.08F, -0.1F},
                                       {kFaceSide},
                                       {kBelowEar, 0.1F},
                                       {kNeckSide, 0.1F},
                                       {kShoulder, 1, -0.9F},
                                       {kShoulder, 1, 3}},
                                      kPartSoftness);
  sitter.hair = shaded.mul(1 - bare).mul(sitter.matte);
  const cv::Mat1f head_and_neck = mask_through(seen,
                                               {{kCrown, 0, 0.3F},
                                                {kCrownSide, -0.1F, 0.3F},
                                                {kTemple},
                                                {kFaceSide},
                                                {kJawAngle},
                                                {kNeckSide, -0.05F},
                                                {kBreastbone, 0, -0.3F}},
                                               kPartSoftness);
  sitter.skin = head_and_neck.mul(1 - sitter.hair);
}

// The parts network tells a photo's. Brows and lashes are not hair here.
void take_parts(Sitter& sitter, const cv::Mat3b& parts) {
  constexpr float kUnlikely = 0.25F;
  constexpr float kLikely = 0.75F;
  constexpr double kFaintestHair = 0.05;
  constexpr float kAroundFace = 0.3F;
  const auto sure_of = [&](int part) {
    return ramped(resized(shares_of(channel_of(parts, part)), kHeadSheet.size()), kUnlikely,
                  kLikely);
  };
  const cv::Mat1f features = mask_through(sitter.seen,
                                          {{kGlabella},
                                           {kBrowPeak},
                                           {kBrowTail},
                                           {kCheekbone},
                                           {kMouthCorner, 0.1F},
                                           {kLowerLipBottom}},
                                          kPartSoftness);
  sitter.hair = sure_of(kHairPart).mul(sitter.matte).mul(1 - features);
  // Dark cloth can pass for hair, but does not join the head's.
  const cv::Mat1b found = sitter.hair > kFaintestHair;
  const cv::Mat1b on_head = kHeadSheet.mask(face_of(sitter.seen), 0, kAroundFace) > 0.5;
  sitter.hair.setTo(0, found & ~parts_touching(found, on_head & (sitter.hair > 0.5)));
  sitter.skin = cv::max(sure_of(kSkinPart).mul(sitter.matte), features);
}

}  // namespace

void find_masks(Sitter& sitter, const std::vector<Face>& others) {
  constexpr float kOthersSoftness = 0.05F;
  constexpr float kFaceSoftness = 0.02F;
  constexpr float kSurelyFace = 0.08F;  // within its outline
  const cv::Size2f head_reach(1.3F, 2);
  const cv::Mat3b head = sitter.on(kHeadSheet);
  const Segmentation found = segment(head);
  sitter.matte = sitter.drawn ? drawn_matte(head, found.alpha, sitter.seen) : found.alpha;

  cv::Mat1b taken = cv::Mat1b::zeros(head.size());
  for (const Face& other : others) {
    fill_on_face(taken, transformed(sitter.sheet_from_picture(kHeadSheet), other.eyes), {},
                 head_reach);
  }
  sitter.matte = cv::max(sitter.matte.mul(1 - kHeadSheet.blur(shares_of(taken), kOthersSoftness)),
                         kHeadSheet.mask(face_of(sitter.seen), kFaceSoftness, -kSurelyFace));
  if (sitter.drawn) return find_drawn_parts(sitter, head);
  take_parts(sitter, found.parts);
}

}  // namespace facesketch::revise
