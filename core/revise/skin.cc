// SPDX-License-Identifier: GPL-3.0-or-later
// Ageing skin by the difference between two averages, band by band (Tiddeman, Burt and Perrett,
// 2001). It multiplies the picture, so the person's own marks and the photo's grain stay.
#include <opencv2/imgproc.hpp>

#include "core/revise/ageing.h"
#include "core/revise/look.h"
#include "core/revise/reshape.h"
#include "core/revise/spline.h"

namespace facesketch::revise {
namespace {

// Between two blurs, in eye distances.
struct Band {
  float from;
  float to;
  float strength;
};

// Folds lie alike in everyone, so two averages can be subtracted. Lines do not: they are added, or
// the person's own are faded, by how much stronger or weaker they are at the new age.
constexpr std::array<Band, 2> kFoldBands = {{{0.03F, 0.07F, 1.1F}, {0.07F, 0.2F, 0.65F}}};
constexpr std::array<Band, 2> kLineBands = {{{0, 0.012F, 1.25F}, {0.012F, 0.03F, 1.25F}}};
constexpr float kBandNeighbourhood = 0.06F;

cv::Mat1f band_of(const cv::Mat1f& values, const Sheet& sheet, const Band& band) {
  return sheet.blur(values, band.from) - sheet.blur(values, band.to);
}

cv::Mat1f strength_of(const cv::Mat1f& band) {
  return kSkinSheet.blur(cv::abs(band), kBandNeighbourhood) + 1e-3;
}

// Bare skin, away from the features and the outline, where no two faces agree.
cv::Mat1f ageing_skin(const Sitter& sitter, const Sheet& sheet) {
  constexpr double kLipsSpared = 0.8;
  constexpr double kBrowsSpared = 0.8;
  constexpr double kNoseSpared = 0.7;
  constexpr double kUnsureEdge = 0.03;
  const Shape& seen = sitter.seen;
  cv::Mat1f features = sheet.mask(lips_of(seen), 0.015F) * kLipsSpared;
  for (const int side : {-1, 1}) {
    const Half half{seen, side};
    features +=
        sheet.mask(eye_of(half), 0.015F, 0.025F) +
        sheet.mask(brow_of(half), 0.03F, 0.02F) * kBrowsSpared +
        sheet.mask(line_through(half, {{kNoseTip}, {kNoseWing, -0.05F}, {kNostril}, {kNoseBase}}),
                   0.025F, 0.02F) *
            kNoseSpared;
  }
  const cv::Mat1f face = sheet.mask(face_of(seen), 0.04F);
  cv::Mat1f skin;
  cv::erode(sheet.taken_from(kHeadSheet, sitter.skin), skin, disc_of(kUnsureEdge * sheet.scale));
  return cv::Mat1f(sheet.blur(skin, kUnsureEdge))
      .mul(cv::max(1 - features, 0))
      .mul(cv::abs(2 * face - 1));
}

// Near 0 on moles and other spots, which are dark across both of their axes.
cv::Mat1f off_spots(const cv::Mat1f& log, const Sheet& sheet) {
  constexpr float kSpotSize = 0.016F;
  constexpr float kFaintestSpot = 0.008F;
  const float pixels = kSpotSize * sheet.scale;
  const cv::Mat1f soft = sheet.blur(log, kSpotSize) * (pixels * pixels / 4);
  std::array<cv::Mat1f, 3> second;  // xx, xy and yy
  for (int i = 0; i < 3; ++i) cv::Sobel(soft, second[i], CV_32F, 2 - i, i);
  cv::Mat1f spread;
  cv::magnitude((second[0] - second[2]) / 2, second[1], spread);
  cv::Mat1f off = ramped((second[0] + second[2]) / 2 - spread, 2 * kFaintestSpot, kFaintestSpot);
  cv::erode(off, off, disc_of(1.5 * pixels));
  return sheet.blur(off, kSpotSize / 2);
}

struct Relief {
  cv::Mat1f added;  // logarithms, as all of these are
  cv::Mat1f faded;
};

Relief relief_of(const Sitter& sitter, const Revision& revision, const Sheet& sheet) {
  constexpr float kYoungFolds = 0.6F;
  constexpr float kFoldsFrom = 25;  // years
  constexpr float kFullFolds = 55;
  const Population& all = population();
  const cv::Mat1f before = all.log_skin_at(revision.age_before(), revision.sex);
  const cv::Mat1f after = all.log_skin_at(revision.age_after(), revision.sex);
  const bool older = revision.age_after() > revision.age_before();
  const auto on_sitter = [&](const cv::Mat1f& values) -> cv::Mat1f {
    return bent(values, kSkinSheet, with_outer_sites(all.usual),
                with_outer_sites(mesh_of(sitter.seen)), sheet);
  };
  cv::Mat1f own;
  cv::log(lightness_of(sitter.on(sheet)) + kBlackLevel, own);

  // Young adults differ from children by their make-up and stubble as much as by their folds.
  const float fold_share =
      kYoungFolds +
      (older ? (1 - kYoungFolds) *
                   smoothstep(kFoldsFrom, kFullFolds, static_cast<float>(revision.age_after()))
             : 0);
  cv::Mat1f added = cv::Mat1f::zeros(before.size());
  cv::Mat1f faded = cv::Mat1f::zeros(sheet.size());
  for (const Band& band : kFoldBands) {
    added += band_of(after - before, kSkinSheet, band) * (band.strength * fold_share);
  }
  for (const Band& band : kLineBands) {
    const cv::Mat1f lines = band_of(after, kSkinSheet, band);
    const cv::Mat1f had = strength_of(band_of(before, kSkinSheet, band)) / strength_of(lines);
    if (!older) {
      const Band wider{band.from, band.from == 0 ? band.to : kFoldBands[0].to, 1};
      faded -= band_of(own, sheet, wider).mul(on_sitter(cv::max(1 - 1 / had.mul(had), 0)));
    } else if (!sitter.drawn) {
      cv::Mat1f lacking;
      cv::sqrt(cv::max(1 - had.mul(had), 0), lacking);
      added += lines.mul(lacking) * band.strength;
    }
  }
  return {on_sitter(added), older ? faded : cv::Mat1f(faded.mul(off_spots(own, sheet)))};
}

// The averages keep little of the long lines, which lie differently in everyone. Each is a groove
// with a lit lower edge, and wavers.
cv::Mat1f creases(const Sitter& sitter, const Revision& revision, const Sheet& sheet) {
  constexpr float kGroove = 0.005F;
  constexpr float kSlope = 0.018F;
  constexpr float kLitEdge = 0.022F;
  constexpr float kDepth = 0.3F;
  constexpr double kSlopeDepth = 1.7;
  constexpr double kWaver = 0.35;
  constexpr float kWaverLength = 0.12F;
  const cv::Mat1f lines = Glaze(sheet)
                              .paint(drawn_wrinkles(sitter, revision), {}, false)
                              .mul(cv::max(1 + kWaver * sheet.noise(kWaverLength, 4), 0));
  const cv::Mat1f slope = sheet.blur(lines, kSlope);
  const cv::Mat1f lit = warp(slope, shifting({0, kLitEdge * sheet.scale}), slope.size());
  return (kSlopeDepth * (lit - slope) - sheet.blur(lines, kGroove)) * kDepth;
}

// A child's brows darken as it grows: the hairs that it has, and a little between them.
cv::Mat1f coarser_brows(const Sitter& sitter, const Revision& revision, const Sheet& sheet) {
  constexpr float kDarker = 0.25F;
  constexpr float kSoftness = 0.025F;
  constexpr float kSurroundings = 0.08F;
  constexpr double kDarkestHair = 0.3;  // below its surroundings
  constexpr double kBetweenHairs = 0.5;
  constexpr double kOnHairs = 5;
  const cv::Mat1f grey = lightness_of(sitter.on(sheet)) + 10;
  const cv::Mat1f hairs =
      cv::min(cv::max(1 - grey / sheet.blur(grey, kSurroundings), 0), kDarkestHair);
  return sitter.brows_on(sheet, kSoftness).mul(kBetweenHairs + kOnHairs * hairs) *
         (-kDarker * growth_of(revision));
}

// How much lighter each pixel can get before its red is cut off, which would turn it green.
cv::Mat1f headroom(const cv::Mat3b& picture) {
  cv::Mat1f room;
  cv::log(256 / (cv::Mat1f(channel_of(picture, 0)) + 1), room);
  return room;
}

// Skin in shadow is more saturated, and lights gain less than shadows lose.
cv::Mat3f gain_for(const cv::Mat1f& log, const cv::Vec3f& cheeks) {
  constexpr float kSaturation = 0.5F;
  const cv::Vec3f depth =
      cv::Vec3f::all(1 + kSaturation) - cheeks * (kSaturation / (lightness(cheeks) + 1));
  std::vector<cv::Mat> channels(3);
  for (int c = 0; c < 3; ++c) cv::exp(log * depth[c], channels[c]);
  cv::Mat3f gain;
  cv::merge(channels, gain);
  return gain;
}

}  // namespace

Glaze aged_skin(const Sitter& sitter, const Revision& revision) {
  constexpr float kLights = 0.7F;
  constexpr double kErasing = 4;
  constexpr float kDrawnShading = 0.9F;
  constexpr float kFaintestShading = 0.015F;
  const Sheet sheet = sitter.sheet({kSkinSheet.area, kSkinSheet.scale, 2 * kSkinSheet.scale});
  const auto [added, faded] = relief_of(sitter, revision, sheet);
  const cv::Mat1f skin = ageing_skin(sitter, sheet);
  Glaze glaze(sheet);
  if (!sitter.drawn) {
    const cv::Mat1f log =
        cv::min(cv::min(added, cv::Mat(added * kLights)) + faded + creases(sitter, revision, sheet),
                headroom(sitter.on(sheet)));
    glaze.multiply(
        gain_for(log.mul(skin) + coarser_brows(sitter, revision, sheet), sitter.look.cheeks));
    return glaze;
  }
  // The eraser first, and then the pencil.
  glaze.cover(cv::Mat1f(cv::min(cv::max(faded * kErasing, 0), 1)).mul(skin), sitter.look.cheeks);
  const cv::Mat1f shading = cv::min(cv::max(-added * kDrawnShading - kFaintestShading, 0), 1);
  glaze.cover(on_tooth(shading.mul(skin), sheet), sitter.look.ink);
  glaze.paint(drawn_wrinkles(sitter, revision), sheet.taken_from(kHeadSheet, sitter.skin), true);
  return glaze;
}

}  // namespace facesketch::revise
