// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/photo/drawn_regions.h"

#include "core/base/opencv.h"
#include "core/image/components.h"
#include "core/image/filters.h"
#include "core/photo/bust.h"
#include "core/subject/skin.h"

namespace facesketch {
namespace {

constexpr double kDarkestSkin = 150;
constexpr double kLightestHair = 205;
constexpr int kDarkestNeck = 95;

// What is joined to the `root` by a way that a disc of that radius can take.
cv::Mat1b rooted(const cv::Mat1b& where, const cv::Mat1b& root, double radius) {
  cv::Mat1b joined;
  cv::dilate(parts_touching(opened(where, radius), root), joined, disc_of(radius));
  return joined;
}

void correct_around(const FaceParts& face, const Bust& bust, const cv::Mat1b& grey,
                    cv::Mat1b& regions) {
  const cv::Matx23d face_from_sheet = transform_between(face.eyes, {{-0.5F, 0}, {0.5F, 0}});
  const cv::Point2f left = transformed(face_from_sheet, face.jaw.front());
  const cv::Point2f right = transformed(face_from_sheet, face.jaw.back());
  const cv::Point2f chin = transformed(face_from_sheet, face.jaw[face.jaw.size() / 2]);
  const auto shape = [&](cv::Point2f centre, cv::Size2f half_axes) {
    cv::Mat1b filled = cv::Mat1b::zeros(regions.size());
    fill_on_face(filled, face.eyes, centre, half_axes);
    return filled;
  };
  const cv::Mat1b& oval = bust.oval;
  const cv::Mat1b light = grey > kDarkestSkin;
  const cv::Mat1b around = (regions != kBlank) & ~oval;

  const double hair_level = percentile(grey, 0.5, regions == kHair);
  // Hair that is drawn in lines is as light as shaded skin.
  const cv::Mat1b hairy =
      grey < std::clamp(std::lerp(hair_level, 255, 0.4), kDarkestSkin, kLightestHair);
  const cv::Mat1b beside_jaw =
      shape({left.x - 0.15F, 1.2F}, {0.2F, 0.25F}) | shape({right.x + 0.15F, 1.2F}, {0.2F, 0.25F});
  const bool long_hair =
      3 * cv::countNonZero(beside_jaw & (regions == kHair) & hairy) > cv::countNonZero(beside_jaw);
  const cv::Mat1b below = around & shape({0, 7.2F}, {12, 6});
  const cv::Mat1b within_reach = long_hair ? below : shape({0, 0.4F}, {2, chin.y - 0.1F});
  const double seam = 0.05 * eye_distance(face.eyes);
  regions.setTo(kOther, below & ~(within_reach & opened(hairy & (regions == kHair), seam)));
  const cv::Mat1b ears = shape({left.x - 0.08F, 0.35F}, {0.3F, 0.55F}) |
                         shape({right.x + 0.08F, 0.35F}, {0.3F, 0.55F});
  // Beside the face, what is neither ear nor neck is hair; so is a dark lock that falls over the
  // brow.
  const cv::Mat1b beside = around & shape({0, chin.y / 2 - 0.3F}, {3, chin.y / 2 + 0.1F});
  regions.setTo(kHair, beside & (regions == kSkin) & ~shape({0, -0.9F}, {1.7F, 1}));
  regions.setTo(kHair, around & ~light & (regions == kSkin) & shape({0, -1.5F}, {3, 1.8F}));
  if (long_hair) {
    regions.setTo(kHair, around & ((hairy & shape({0, chin.y - 0.75F}, {2.4F, 0.85F})) |
                                   shape({0, chin.y - 1}, {2.4F, 0.6F})));
  }
  const double lightest_lock = std::lerp(hair_level, cheek_level(grey, face.eyes), 0.55);
  const cv::Mat1b locks = (grey < lightest_lock) & (regions == kSkin) &
                          ~shape({0, 0.9F}, {1, 1.35F}) & shape({0, -0.5F}, {2, 1.3F});
  regions.setTo(kHair, parts_touching(locks | (regions == kHair), regions == kHair) & locks);
  // A light patch that hair all but surrounds is its sheen.
  const cv::Mat1b crown = shape({0, -1.7F}, {2, 1.2F});
  regions.setTo(kHair,
                crown & (regions == kSkin) & ~rooted(regions >= kSkin, oval & ~crown, 3 * seam));
  // Below the ears, what hangs from neither the head nor the chin is the line of a jaw or a collar.
  const cv::Mat1b stray =
      around & shape({0, 6.8F}, {12, 6}) & (regions == kHair) &
      ~rooted(regions == kHair, crown | shape(chin, {0.5F, 0.3F}), (long_hair ? 1.5 : 2.5) * seam);
  regions.setTo(kOther, stray);
  regions.setTo(kSkin, stray & shape({(left.x + right.x) / 2, 0.5F},
                                     {(right.x - left.x) / 2 + 0.15F, chin.y - 0.35F}));
  // A beard or a dark collar hides the neck.
  const cv::Mat1b hidden =
      (grey < kDarkestNeck) & ((shape({chin.x, chin.y}, {0.7F, 0.5F}) & (regions == kHair)) |
                               shape({0, chin.y + 3.15F}, {12, 3}));
  regions.setTo(kSkin, around & ((bust.neck & ~hidden) | (ears & light)));
  // The mesh takes a lower lip that is left white for teeth. Below this gap, in eye distances, the
  // sitter's mouth was more often closed than open.
  constexpr double kLeastGap = 0.15;
  if (mouth_gap(face) < kLeastGap * eye_distance(face.eyes))
    regions.setTo(kLips, oval & (regions >= kMouth));
}

// For each pixel, the number of the face that it is nearest to.
cv::Mat1i owners_of(const std::vector<FaceParts>& faces, cv::Size size) {
  cv::Mat1i owners = cv::Mat1i::zeros(size);
  cv::Mat1f least(size, INFINITY);
  for (int i = 0; faces.size() > 1 && i < std::ssize(faces); ++i) {
    cv::Mat1b outside(size, 255);
    fill(outside, faces[i].oval, 0);
    cv::Mat1f distance;
    cv::distanceTransform(outside, distance, cv::DIST_L2, 3);
    owners.setTo(i, distance < least);
    least = cv::min(cv::Mat(least), cv::Mat(distance));
  }
  return owners;
}

}  // namespace

void correct_drawn_regions(Scene& scene) {
  const double unit = scene.layout.unit_on(scene.mask.size());
  const cv::Mat1b grey = blurred(scene.grey, 2.5 * unit);
  const cv::Mat1i owners = owners_of(scene.faces, grey.size());
  cv::Mat1b corrected = scene.regions.clone();
  for (int i = 0; i < std::ssize(scene.faces); ++i) {
    const FaceParts& face = scene.faces[i];
    const cv::Mat1b own = owners == i;
    cv::Mat1b regions = scene.regions & own;
    const Bust bust = bust_of(face, regions.size());
    cv::Mat1b body = bust.neck | bust.shoulders;
    // The drawing's own shoulders may lie higher, with bare paper in between.
    const cv::Rect head = cv::boundingRect(bust.oval);
    cv::Mat1b above_mouth = cv::Mat1b::zeros(body.size());
    above_mouth.rowRange(0, std::max(1, head.br().y - head.height / 4)) = 255;
    cv::Mat1b bare;
    cv::erode(~body & (scene.mask < 128), bare, disc_of(2 * unit));
    cv::Mat1b holes;
    cv::dilate(bare & ~parts_touching(bare, above_mouth), holes, disc_of(4 * unit));
    body = (body | holes) & own;
    regions.setTo(kOther, body & (scene.mask < 128));
    scene.mask = cv::Mat1b(scene.mask | body);
    correct_around(face, bust, grey, regions);
    regions.copyTo(corrected, own);
  }
  scene.regions = corrected;
}

}  // namespace facesketch
