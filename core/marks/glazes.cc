// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/marks/glazes.h"

#include <span>
#include "core/base/opencv.h"
#include "core/base/parallel.h"
#include "core/base/vectorised.h"
#include "core/marks/noise.h"

namespace facesketch {

namespace {

// A glaze covers all that is denser than its level, and adds its own density.
struct Glaze {
  float level;
  float density;
};
constexpr std::array kGlazes = {Glaze{0.13F, 0.17F}, Glaze{0.28F, 0.17F}, Glaze{0.5F, 0.27F},
                                Glaze{0.86F, 0.44F}, Glaze{1.45F, 0.7F}};
constexpr size_t kFirstGlazes = 2;

// Lengths are in points.
constexpr struct {
  double brush = 2.8;     // shapes that are smaller are left out
  float wander = 0.22F;   // of the levels
  float dry_edge = 0.6F;  // how far it is blurred
  float wet_edge = 16;
  float rim = 2.2F;  // where pigment gathers as a wash dries
  float rim_depth = 0.9F;
  float turbulence = 0.27F;
  float lights = 0.5F;
  float bloom = 0.36F;
  float on_features = 0.8F;  // the share of the photo's own tones
  float on_skin = 0.12F;
} kWash;

// Water that ran back into a drying wash: pale within, and with a dark, frilled rim.
cv::Mat1f blooms_on(cv::Size sheet, float point) {
  constexpr float kFrills = 0.13F;
  constexpr float kFineFrills = 0.06F;
  constexpr float kShore = 0.55F;  // the level of the noise at its rim
  constexpr float kRim = 0.7F;
  constexpr float kPaler = 1.7F;
  constexpr float kRecovered = 0.5F;
  constexpr Ramp kOutside{-0.07F, 0};
  constexpr Ramp kInside{0, 0.05F};
  constexpr Ramp kMiddle{0.1F, 0.6F};
  const auto noise = [&](float cell, int seed) {
    return noise_on(sheet, cv::Size2f(cell, cell) * point, seed, 0.5F);
  };
  return for_pixels(
      [=](float broad, float frill, float fine) {
        const float depth = broad + kFrills * frill + kFineFrills * fine - kShore;
        return kOutside(depth) * (kRim - kPaler * kInside(depth) + kRecovered * kMiddle(depth));
      },
      noise(95, 11), noise(17, 12), noise(6, 13));
}

FACESKETCH_VECTORISED cv::Mat1f glazed(std::span<const Glaze> glazes, const cv::Mat1f& tone,
                                       const cv::Mat1f& slope, const cv::Mat1f& wetness) {
  constexpr Ramp kDamp{0, 0.7F};
  cv::Mat1f sum = cv::Mat1f::zeros(tone.size());
  float side = -1;
  for (const Glaze& glaze : glazes) {
    side = -side;  // where one glaze was wet, the next is dry
    sum = for_pixels(
        [=](float before, float own, float steepness, float wet) {
          const float damp = kDamp(side * wet);
          const float inside = (own - glaze.level) / steepness;  // points from its edge
          const float edge = kWash.dry_edge + kWash.wet_edge * damp * damp;
          const float rim = kWash.rim / (kWash.rim + std::max(inside, 0.F));
          return before + glaze.density * smoothstep(-edge, edge, inside) *
                              (1 + kWash.rim_depth * (1 - damp) * rim * rim);
        },
        sum, tone, slope, wetness);
  }
  return sum;
}

}  // namespace

Glazes lay_glazes(const Study& study, const Emphasis& emphasis, const Hand& hand,
                  const cv::Mat1f& density, cv::Size page) {
  constexpr float kWantedPixels = 1.3F;  // in a point
  constexpr double kLeastSlope = 0.0012;
  constexpr Ramp kLasting{0.15F, 0.75F};  // of the vignette
  constexpr Ramp kLight{0.8F, 0.45F};     // of the density around
  constexpr Ramp kWithin{0.85F, 1};       // of the figure
  constexpr float kRoughness = 0.02F;
  constexpr float kRoughCell = 3.5F;  // points
  constexpr double kWetness = 1.3;
  // What skin takes off the turbulence and the blooms.
  constexpr float kCalmer = 0.4F;
  constexpr float kFewerBlooms = 0.7F;
  const float zoom =
      std::clamp(static_cast<float>(page.width) / static_cast<float>(study.size.width), 1.F,
                 std::max(1.F, kWantedPixels / study.point));
  const cv::Size size = scaled(study.size, zoom);
  const float point = study.point * zoom;
  const auto spread = [&](const cv::Mat1f& sheet) { return cv::Mat1f(resized(sheet, size)); };
  const float cell = study.point / study.cell();
  const auto noise = [&](float side, int seed) {
    return noise_on(study.grid, cv::Size2f(side, side) * cell, seed, 1);
  };

  // The brush is freest away from the face.
  const cv::Mat1f freedom = hand.looseness * (1 - 0.5F * study.skin);
  // What is lighter than all around it is left as bare paper, even on dark skin.
  const cv::Mat1f broad_tone = blurred(study.on_grid(density), 1);
  const cv::Mat1f gain = for_pixels(
      [=](float vignette, float free, float broad, float fine, float own, float around) {
        return kLasting(vignette) * (1 + kWash.wander * free * (broad + 0.5F * fine)) *
               (1 - kWash.lights * kLight(own / (around + 1e-3F)));
      },
      emphasis.vignette, freedom, noise(60, 3), noise(16, 4), broad_tone,
      cv::Mat1f(weighted_blur(broad_tone, study.figure, study.eye_cells() / 5)));
  cv::Mat1b shapes;
  cv::medianBlur(levels_of(cv::Mat1f(density / 3)), shapes, 5);
  const cv::Mat1f exact = spread(density);
  const cv::Mat1f plain =
      spread(blurred(cv::Mat1f(density + 3 * shares_of(shapes)) / 2, kWash.brush * study.feature));
  const cv::Mat1f tone = for_pixels(
      [](float own, float factor, float rough) { return own * factor * (1 + kRoughness * rough); },
      plain, spread(gain), noise_on(size, cv::Size2f(kRoughCell, kRoughCell) * point, 5));
  std::array<cv::Mat1f, 2> slopes;
  cv::Sobel(tone, slopes[0], -1, 1, 0, 1, point / 2);
  cv::Sobel(tone, slopes[1], -1, 0, 1, 1, point / 2);
  cv::Mat1f slope;
  cv::magnitude(slopes[0], slopes[1], slope);
  slope += kLeastSlope;
  // Within the outline only, or the figure would have a halo.
  const cv::Mat1f wetness = spread(
      cv::Mat1f(noise(75, 6) * kWetness)
          .mul(for_pixels(
              [=](float figure, float cloth) { return std::max(kWithin(figure), 0.5F * cloth); },
              cv::Mat1f(blurred(study.figure, 3)), study.cloth)));
  const cv::Mat1f pigment =
      spread(1 + kWash.turbulence *
                     cv::Mat1f(noise(110, 7) + 0.5 * noise(25, 8)).mul(1 - kCalmer * study.skin)) +
      kWash.bloom * blooms_on(size, point).mul(spread(freedom.mul(1 - kFewerBlooms * study.skin)));

  std::array<cv::Mat1f, 2> washes;
  parallel_for(2, [&](int i) {
    const std::span all(kGlazes.begin(), kGlazes.end());
    washes[i] =
        glazed(i == 0 ? all.first(kFirstGlazes) : all.subspan(kFirstGlazes), tone, slope, wetness)
            .mul(pigment);
  });
  const cv::Mat1f faithful = spread(
      cv::Mat1f(
          cv::min(hand.detail *
                      (kWash.on_features * study.features +
                       kWash.on_skin * (study.skin + 2 * study.short_hair).mul(1 - study.features)),
                  1))
          .mul(emphasis.vignette));
  return {washes[0],
          for_pixels([](float first, float rest, float own,
                        float share) { return first + rest + share * (own - first - rest); },
                     washes[0], washes[1], exact, faithful)};
}

cv::Mat3b mingled(const cv::Mat3b& pigments, const Study& study) {
  constexpr float kWarmth = 0.2F;  // of red, and half as much less of blue
  constexpr float kRose = 0.12F;
  constexpr double kSpread = 1.3;  // cells
  const auto noise = [&](float side, int seed) {
    return noise_on(study.grid, cv::Size2f(side, side) * (study.point / study.cell()), seed, 2);
  };
  const cv::Mat3f small = cv::Mat3b(resized(pigments, study.grid));
  const cv::Mat3b broad = for_pixels<cv::Vec3b>(
      [](const cv::Vec3f& own, float warm, float rose) {
        // Black is mixed from blue and brown.
        const cv::Vec3f lifted = own + cv::Vec3f(14, 9, 16) + cv::Vec3f(10, 0, -10) * warm;
        return cv::Vec3b(lifted.mul(
            {1 + kWarmth * warm, 1 - kRose * rose, 1 - kWarmth * warm / 2 + kRose * rose}));
      },
      cv::Mat3f(weighted_blur(small, study.figure.mul(study.figure), kSpread)), noise(70, 14),
      noise(50, 15));
  return mixed(pigments, resized(levels_of(study.features), pigments.size()),
               resized(broad, pigments.size()));
}

}  // namespace facesketch
