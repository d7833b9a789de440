// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/specimen/copied_drawing.h"

#include <opencv2/imgproc.hpp>

#include "core/base/parallel.h"
#include "core/marks/colouring.h"
#include "core/marks/contours.h"
#include "core/marks/orientation.h"
#include "core/marks/painter.h"
#include "core/marks/shading.h"
#include "core/marks/streamline.h"
#include "core/specimen/collage.h"

namespace facesketch {
namespace {

// Marks keep their size on the face, unless that would enlarge them into blurs.
cv::Size sheet_for(const Study& study, const Layout& layout, const Specimen& specimen,
                   const Hand& hand) {
  constexpr double kLargestPixel = 1.45;  // points
  const double photo_pixel = static_cast<double>(study.size.width) / layout.picture.width;
  const double pixel = std::min(kPointsBetweenEyes * study.point / specimen.eye_distance,
                                std::max(kLargestPixel * study.point, photo_pixel));
  return scaled(study.size, 1 / (pixel * hand.breadth *
                                 std::sqrt(std::max(0.5F, hand.line_weight)) * kCollageBlock)) *
         kCollageBlock;
}

// From 255 times the share of paper that a pencil would leave bare to the specimen's levels. It is
// the same for every sitter, so dark skin stays darker than pale.
cv::Mat1f level_table(const Palette& palette, bool tones_are_the_artists) {
  constexpr float kPaleSkin = 0.86F;
  constexpr float kBlackHair = 0.11F;
  const float highlight =
      std::max(palette.highlight, palette.paper - 0.06F * (palette.paper - palette.darkest));
  const float range = highlight - palette.darkest;
  const float skin = std::clamp(palette.skin, highlight - 0.3F * range, highlight - 0.07F * range);
  cv::Mat1f table(1, 256);
  for (int i = 0; i < 256; ++i) {
    const float bare = static_cast<float>(i) / 255;
    table(i) = bare > kPaleSkin
                   ? std::lerp(skin, highlight, (bare - kPaleSkin) / (1 - kPaleSkin))
                   : std::max(0.8F * palette.darkest,
                              std::lerp(palette.darkest, skin,
                                        (bare - kBlackHair) / (kPaleSkin - kBlackHair)));
    if (tones_are_the_artists) table(i) = std::pow(bare, 1.05F) * palette.paper;
  }
  return table;
}

// Many artists only hint at hair. This is how much of its density is kept.
cv::Mat1f emphasis_like(const Palette& palette, const Study& study) {
  constexpr float kUsualHair = 0.85F;  // of the range
  constexpr float kLeastKept = 0.6F;
  const float kept =
      std::clamp((palette.paper - palette.hair) / (kUsualHair * (palette.paper - palette.darkest)),
                 kLeastKept, 1.F);
  return study.on_sheet(1 - study.hair * (1 - kept));
}

GuideSheets wanted_sheets(const Study& study, const Emphasis& emphasis, const Hand& hand,
                          const cv::Mat1f& grey, const cv::Mat1b& figure, cv::Size size) {
  constexpr float kHatched = 0.6F;  // how plainly shading that follows nothing should lean
  const auto levels = [&](const cv::Mat1f& shares) {
    return cv::Mat1b(resized(levels_of(shares), size));
  };
  const cv::Mat1f hair = study.hair + study.short_hair;
  const cv::Mat2f flow = for_pixels<cv::Vec2f>(
      [lean = doubled(at_angle(hand.angle))](const cv::Vec2f& way, const cv::Vec2f& brushed,
                                             float combed) {
        const float coherence = std::sqrt(way.dot(way));
        const float followed =
            std::max({combed, smoothstep(0.5F, 0.72F, coherence), std::sqrt(brushed.dot(brushed))});
        return way * (followed / (coherence + 1e-6F)) + lean * (kHatched * (1 - followed));
      },
      combing_of(study, emphasis), emphasis.direction, hair);
  return {resized(grey, size), resized(figure, size), levels(study.skin), levels(hair),
          resized(flow, size)};
}

// The change that gives a collage back the sitter's broad shading, and at the eyes and mouth nearly
// the very tones.
cv::Mat1f likeness_for(const cv::Mat1f& collaged, const cv::Mat1f& wanted, const Study& study,
                       float freedom) {
  const cv::Mat1f gap = wanted - collaged;
  const cv::Mat1f broad =
      std::lerp(1.F, 0.4F, freedom) * blurred(gap, std::lerp(1.5F, 9.F, freedom) * study.feature);
  const cv::Mat1f fine = wanted - blurred(wanted, 2 * study.feature);
  const cv::Mat1f exact =
      blurred(gap, std::lerp(0.6F, 2.4F, freedom) * study.feature) + 0.45 * fine;
  const cv::Mat1f near = std::lerp(1.F, 0.75F, freedom) * study.on_sheet(study.features);
  return (broad + 0.8 * (1 - freedom) * (1 - freedom) * fine).mul(1 - near) + exact.mul(near);
}

// An estimate that was learned from the artist has their lines and shading already. This change
// leaves of the collage only its grain, most in the darks.
cv::Mat1f grain_for(const cv::Mat1f& collaged, const cv::Mat1f& wanted, const Study& study,
                    float freedom) {
  constexpr double kInLights = 0.2;
  constexpr double kMoreInDarks = 3.9;
  // Few artists' drawings have dark skin to copy, and a stray line there reads as a scar.
  constexpr double kMostOnSkin = 2.5;  // levels
  cv::Mat1f grain = collaged - blurred(collaged, 2.2 * study.feature);
  const cv::Mat1f excess = grain - cv::min(cv::max(grain, -kMostOnSkin), kMostOnSkin);
  grain -= excess.mul(cv::max(resized(study.skin, study.size) * 2 - 1, 0));
  const cv::Mat1f share = kInLights + kMoreInDarks * cv::min(cv::max((230 - wanted) / 120, 0), 1);
  return wanted - collaged +
         grain.mul(share).mul(1 - 0.5 * study.on_sheet(study.features), freedom);
}

// Changes the grey levels through the specimen's own colours, and clears the paper around the
// figure.
void mend(const cv::Mat1f& changes, const cv::Mat1b& figure, const Study& study,
          const MarkLibrary& library, const cv::Mat1b& grey, cv::Mat3b& marks) {
  constexpr float kTint = 9;  // levels from the usual colour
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
      const float bruise =
          smoothstep(3, 12, own[2] - own[0]) * std::min(1.F, static_cast<float>(skin(y, x)) / 160);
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
    cv::Scalar gain;
    for (int c = 0; c < 3; ++c)
      gain[c] = medium.paper[c] / std::max<double>(1, library.specimen.paper[c]);
    if (gain != cv::Scalar(1, 1, 1)) cv::multiply(marks, gain, marks);
    return;
  }
  cv::Mat3b table(1, 256);
  const float range = std::max(1.F, palette.paper - 0.8F * palette.darkest);
  for (int i = 0; i < 256; ++i) {
    const float cover = std::clamp((palette.paper - static_cast<float>(i)) / range, 0.F, 1.F);
    table(i) = cv::Vec3f(medium.paper) * (1 - cover) + cv::Vec3f(medium.pigment) * cover;
  }
  cv::cvtColor(grey_of(marks), marks, cv::COLOR_GRAY2RGB);
  cv::LUT(marks, table, marks);
}

}  // namespace

Drawing plan_copied_drawing(const Scene& scene, const Study& study, const Estimate& estimate,
                            Hand hand, const std::vector<TouchUp>& touch_ups,
                            const MarkLibrary& library, const Copying& copying) {
  constexpr float kPlainlyWhite = 14;  // levels above the paper
  constexpr float kRubbed = 0.45F;     // of the tone, under the marks
  const auto freedom = static_cast<float>(copying.freedom);
  const bool artists = hand.tones == Tones::kArtists;
  const Palette& palette = library.palette;
  hand.medium = {.name = hand.medium.name,
                 .label = hand.medium.label,
                 .paper = hand.medium.paper,
                 .pigment = hand.medium.pigment,
                 .skin_depth = 1.1F,
                 .tooth = 0.5F,
                 .tooth_size = 0.55F,
                 .swell = 0.3F,
                 .line_width = 1.6F,
                 .line_opacity = 0.8F,
                 .line_softness = 0.4F,
                 .passes = {}};
  const Emphasis emphasis = emphasis_of(study, hand, touch_ups);
  const cv::Mat1f presence = study.on_sheet(emphasis.presence);
  const cv::Mat1f density =
      shading_of(scene, study, estimate, emphasis, hand).density.mul(presence.mul(presence));
  Drawing drawing{.hand = hand, .sheet = study.size, .point = study.point};
  drawing.contours = plan_contours(study, emphasis, hand);

  // The lines are drawn partly by the specimen's marks, and partly over them.
  const cv::Mat1f lines = cover_of(drawing.contours, study.size);
  const float over = std::lerp(1.F, 0.4F, freedom);
  for (Stroke& stroke : drawing.contours) {
    for (StrokePoint& point : stroke.points) point.opacity *= over;
  }
  const cv::Mat1b shaded =
      bare_levels(artists ? density : cv::Mat1f(density.mul(emphasis_like(palette, study))));
  const float in_marks = artists ? 0.1F : 0.55F;
  const cv::Mat1b bare = cv::Mat1f(cv::Mat1f(shaded).mul(1 - in_marks * lines));
  const cv::Mat1b figure =
      cv::max(cv::Mat(levels_of(study.mask.mul(presence))), cv::Mat(~bare * 8));
  cv::Mat1f wanted;
  cv::LUT(bare, level_table(palette, artists), wanted);
  if (!artists && palette.white > palette.paper + kPlainlyWhite) {
    const cv::Mat1f lights = cv::min(heightening_of(scene, study, cv::Mat1f::zeros(study.size)), 1);
    wanted += cv::Mat1f(palette.white - wanted).mul(lights.mul(1 - lines));
  }
  wanted = palette.paper + cv::Mat1f(wanted - palette.paper).mul(shares_of(figure));

  cv::Mat3b marks = collage(library,
                            wanted_sheets(study, emphasis, hand, wanted, figure,
                                          sheet_for(study, scene.layout, library.specimen, hand)),
                            artists ? CollageUse::kGrain : CollageUse::kMarks);
  const cv::Mat1b grey = grey_of(marks);
  const auto change_for = artists ? grain_for : likeness_for;
  mend(change_for(cv::Mat1b(resized(grey, study.size)), wanted, study, freedom),
       blurred(figure, 1.5 * study.point) * 3, study, library, grey, marks);
  recolour(library, hand.medium, copying.own_pigment, marks);
  if (hand.is_grey() && (palette.grey || !copying.own_pigment)) {
    drawing.copied = {grey_of(marks)};
  } else {
    cv::split(marks, drawing.copied);
  }
  drawing.detailed = 255 - kRubbed * ~shaded;
  drawing.soft = blurred(drawing.detailed, 2.5 * study.feature);
  return drawing;
}

}  // namespace facesketch
