// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/specimen/mending.h"

#include <opencv2/imgproc.hpp>

#include "core/base/parallel.h"
#include "core/image/filters.h"
#include "core/specimen/specimen.h"

namespace facesketch {
namespace {

// A number at the least freedom and at the most.
struct ByFreedom {
  float faithful;
  float free;

  [[nodiscard]] float at(float freedom) const { return std::lerp(faithful, free, freedom); }
};

}  // namespace

cv::Mat1f likeness_for(const cv::Mat1f& collaged, const cv::Mat1f& wanted, const Study& study,
                       float freedom) {
  // Blurs are in the study's feature size.
  constexpr ByFreedom kBroadShare{1, 0.4F};
  constexpr ByFreedom kBroadBlur{1.5F, 9};
  constexpr ByFreedom kExactShare{1, 0.75F};
  constexpr ByFreedom kExactBlur{0.6F, 2.4F};
  constexpr float kFineBlur = 2;
  constexpr double kFineAtFeatures = 0.45;
  constexpr double kFineElsewhere = 0.8;
  const cv::Mat1f gap = wanted - collaged;
  const cv::Mat1f broad =
      kBroadShare.at(freedom) * blurred(gap, kBroadBlur.at(freedom) * study.feature);
  const cv::Mat1f fine = wanted - blurred(wanted, kFineBlur * study.feature);
  const cv::Mat1f exact =
      blurred(gap, kExactBlur.at(freedom) * study.feature) + kFineAtFeatures * fine;
  const cv::Mat1f near = kExactShare.at(freedom) * study.on_sheet(study.features);
  return (broad + kFineElsewhere * (1 - freedom) * (1 - freedom) * fine).mul(1 - near) +
         exact.mul(near);
}

cv::Mat1f grain_for(const cv::Mat1f& collaged, const cv::Mat1f& wanted, const Study& study,
                    float freedom) {
  constexpr double kGrainBlur = 2.2;
  constexpr double kLightsFrom = 230;  // levels
  constexpr double kDownToDarks = 120;
  constexpr double kLessAtFeatures = 0.5;
  constexpr double kInLights = 0.2;
  constexpr double kMoreInDarks = 3.9;
  // Few artists' drawings have dark skin to copy, and a stray line there reads as a scar.
  constexpr double kMostOnSkin = 2.5;  // levels
  cv::Mat1f grain = collaged - blurred(collaged, kGrainBlur * study.feature);
  const cv::Mat1f excess = grain - cv::min(cv::max(grain, -kMostOnSkin), kMostOnSkin);
  grain -= excess.mul(cv::max(resized(study.skin, study.size) * 2 - 1, 0));
  const cv::Mat1f share =
      kInLights + kMoreInDarks * cv::min(cv::max((kLightsFrom - wanted) / kDownToDarks, 0), 1);
  return wanted - collaged +
         grain.mul(share).mul(1 - kLessAtFeatures * study.on_sheet(study.features), freedom);
}

void mend(const cv::Mat1f& changes, const cv::Mat1b& figure, const Study& study,
          const MarkLibrary& library, const cv::Mat1b& grey, cv::Mat3b& marks) {
  constexpr float kTint = 9;  // levels from the usual colour
  constexpr float kHardlyBlue = 3;
  constexpr float kPlainlyBlue = 12;
  constexpr float kSurelySkin = 160;
  const std::array<cv::Vec3f, 256>& colours = library.palette.colours;
  const cv::Mat1f change = resized(changes, marks.size());
  const cv::Mat1b kept = resized(figure, marks.size());
  const cv::Mat1b skin = resized(levels_of(study.skin), marks.size());
  const cv::Vec3f paper = library.specimen.paper;
  parallel_for(marks.rows, [&](int y) {
    for (int x = 0; x < marks.cols; ++x) {
      const int level = cv::saturate_cast<uint8_t>(static_cast<float>(grey(y, x)) + change(y, x));
      const cv::Vec3f own = cv::Vec3f(marks(y, x)) - colours[grey(y, x)];
      // Dark skin borrows from whatever is as dark, but a blue coat on a cheek is a bruise. And a
      // block of colour from another place means nothing anywhere.
      const float bruise = smoothstep(kHardlyBlue, kPlainlyBlue, own[2] - own[0]) *
                           std::min(1.F, static_cast<float>(skin(y, x)) / kSurelySkin);
      const float block = smoothstep(kTint, 2 * kTint, std::sqrt(own.dot(own)));
      const cv::Vec3f colour = colours[level] + own * ((1 - bruise) * (1 - block));
      marks(y, x) = paper + (colour - paper) * (static_cast<float>(kept(y, x)) / 255);
    }
  });
}

void recolour(const MarkLibrary& library, const Medium& medium, bool own_pigment,
              cv::Mat3b& marks) {
  const Palette& palette = library.palette;
  if (own_pigment) {
    const cv::Scalar gain = gain_to_paper(library.specimen, medium.paper);
    if (gain != cv::Scalar(1, 1, 1)) cv::multiply(marks, gain, marks);
    return;
  }
  cv::Mat3b table(1, 256);
  const float range = std::max(1.F, palette.paper - palette.deepest());
  for (int i = 0; i < 256; ++i) {
    const float cover = std::clamp((palette.paper - static_cast<float>(i)) / range, 0.F, 1.F);
    table(i) = cv::Vec3f(medium.paper) * (1 - cover) + cv::Vec3f(medium.pigment) * cover;
  }
  cv::cvtColor(grey_of(marks), marks, cv::COLOR_GRAY2RGB);
  cv::LUT(marks, table, marks);
}

}  // namespace facesketch
