// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/specimen/copied_drawing.h"

#include "core/marks/colouring.h"
#include "core/marks/contours.h"
#include "core/marks/orientation.h"
#include "core/marks/painter.h"
#include "core/marks/shading.h"
#include "core/marks/streamline.h"
#include "core/specimen/collage.h"
#include "core/specimen/mending.h"

namespace facesketch {
namespace {

// Marks keep their size on the face, unless that would enlarge them into blurs.
cv::Size sheet_for(const Study& study, const Layout& layout, const Specimen& specimen,
                   const Hand& hand) {
  constexpr double kLargestPixel = 1.45;  // points
  constexpr float kLeastLineWeight = 0.5F;
  const double photo_pixel = static_cast<double>(study.size.width) / layout.picture.width;
  const double pixel = std::min(kPointsBetweenEyes * study.point / specimen.eye_distance,
                                std::max(kLargestPixel * study.point, photo_pixel));
  return scaled(study.size,
                1 / (pixel * hand.breadth *
                     std::sqrt(std::max(kLeastLineWeight, hand.line_weight)) * kCollageBlock)) *
         kCollageBlock;
}

// From 255 times the share of paper that a pencil would leave bare to the specimen's levels. It is
// the same for every sitter, so dark skin stays darker than pale.
cv::Mat1f level_table(const Palette& palette, bool tones_are_the_artists) {
  constexpr float kPaleSkin = 0.86F;
  constexpr float kBlackHair = 0.11F;
  constexpr float kDullestHighlight = 0.06F;  // these three of the range, from its light end
  constexpr float kLightestSkin = 0.07F;
  constexpr float kDarkestSkin = 0.3F;
  constexpr float kArtistsGamma = 1.05F;
  const float highlight = std::max(
      palette.highlight, palette.paper - kDullestHighlight * (palette.paper - palette.darkest));
  const float range = highlight - palette.darkest;
  const float skin =
      std::clamp(palette.skin, highlight - kDarkestSkin * range, highlight - kLightestSkin * range);
  cv::Mat1f table(1, 256);
  for (int i = 0; i < 256; ++i) {
    const float bare = static_cast<float>(i) / 255;
    table(i) = bare > kPaleSkin
                   ? std::lerp(skin, highlight, (bare - kPaleSkin) / (1 - kPaleSkin))
                   : std::max(palette.deepest(),
                              std::lerp(palette.darkest, skin,
                                        (bare - kBlackHair) / (kPaleSkin - kBlackHair)));
    if (tones_are_the_artists) table(i) = std::pow(bare, kArtistsGamma) * palette.paper;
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
  constexpr float kIncoherent = 0.5F;
  constexpr float kCoherent = 0.72F;
  const auto levels = [&](const cv::Mat1f& shares) {
    return cv::Mat1b(resized(levels_of(shares), size));
  };
  const cv::Mat1f hair = study.hair + study.short_hair;
  const cv::Mat2f flow = for_pixels<cv::Vec2f>(
      [lean = doubled(at_angle(hand.angle))](const cv::Vec2f& way, const cv::Vec2f& brushed,
                                             float combed) {
        const float coherence = std::sqrt(way.dot(way));
        const float followed = std::max({combed, smoothstep(kIncoherent, kCoherent, coherence),
                                         std::sqrt(brushed.dot(brushed))});
        return way * (followed / (coherence + 1e-6F)) + lean * (kHatched * (1 - followed));
      },
      combing_of(study, emphasis), emphasis.direction, hair);
  return {resized(grey, size), resized(figure, size), levels(study.skin), levels(hair),
          resized(flow, size)};
}

}  // namespace

Drawing plan_copied_drawing(const Scene& scene, const Study& study, const Estimate& estimate,
                            Hand hand, const std::vector<TouchUp>& touch_ups,
                            const MarkLibrary& library, const Copying& copying) {
  constexpr float kPlainlyWhite = 14;   // levels above the paper
  constexpr float kRubbed = 0.45F;      // of the tone, under the marks
  constexpr float kFreestLines = 0.4F;  // of their opacity
  constexpr float kLinesInMarks = 0.55F;
  constexpr float kLinesInGrain = 0.1F;
  constexpr double kFigureBlur = 1.5;  // points
  constexpr double kRubbedBlur = 2.5;  // in the study's feature size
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
  const cv::Mat1f vignette = study.on_sheet(emphasis.vignette);
  const cv::Mat1f density =
      shading_of(scene, study, estimate, emphasis, hand).density.mul(vignette.mul(vignette));
  Drawing drawing{.hand = hand, .sheet = study.size, .point = study.point};
  drawing.contours = plan_contours(study, emphasis, hand);

  // The lines are drawn partly by the specimen's marks, and partly over them.
  const cv::Mat1f lines = cover_of(drawing.contours, study.size);
  const float over = std::lerp(1.F, kFreestLines, freedom);
  for (Stroke& stroke : drawing.contours) {
    for (StrokePoint& point : stroke.points) point.opacity *= over;
  }
  const cv::Mat1b shaded =
      bare_levels(artists ? density : cv::Mat1f(density.mul(emphasis_like(palette, study))));
  const float in_marks = artists ? kLinesInGrain : kLinesInMarks;
  const cv::Mat1b bare = cv::Mat1f(cv::Mat1f(shaded).mul(1 - in_marks * lines));
  const cv::Mat1b figure =
      cv::max(cv::Mat(levels_of(study.mask.mul(vignette))), cv::Mat(~bare * 8));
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
       blurred(figure, kFigureBlur * study.point) * 3, study, library, grey, marks);
  recolour(library, hand.medium, copying.own_pigment, marks);
  if (hand.is_grey() && (palette.grey || !copying.own_pigment)) {
    drawing.copied = {grey_of(marks)};
  } else {
    cv::split(marks, drawing.copied);
  }
  drawing.detailed = 255 - kRubbed * ~shaded;
  drawing.soft = blurred(drawing.detailed, kRubbedBlur * study.feature);
  return drawing;
}

}  // namespace facesketch
