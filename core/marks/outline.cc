// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/marks/outline.h"

#include "core/base/opencv.h"
#include "core/marks/noise.h"

namespace facesketch {

namespace {

// Lengths are in points.
constexpr struct {
  float step = 3;
  float piece = 120;  // the side of the cells at whose borders a new stroke starts
  int overlap = 7;    // steps
  float wave = 55;
  float stray = 1.3F;
  float pressure = 0.66F;
  float on_cloth = 0.85F;
  float on_hair = 0.4F;
  float lost = 0.2F;  // the share of strokes that are faint
  float flyaway = 9;
} kOutline;

bool is_on_page(const Study& study, cv::Point2f at) {
  const cv::Point2f margin = cv::Point2f(1, 1) * (3 + study.point);
  const cv::Rect2f shown = study.shown & cv::Rect({}, study.size);
  return at.inside({shown.tl() + margin, shown.br() - margin});
}

// It is wanted most where nothing else tells the figure from the paper, hardly at all on hair, and
// not where the picture merely ends.
float outline_pressure(const Liner& liner, cv::Point2f at, cv::Point2f inward) {
  constexpr Ramp kFirm{0.45F, 0.85F};  // the rise of the mask across it
  constexpr Ramp kPale{90, 190};       // levels
  const Study& study = liner.study;
  if (!is_on_page(study, at)) return 0;
  const float whole = liner.hand.line_art();
  const cv::Point2f depth = inward * (4 * study.point);
  const float firmness = kFirm(sample(study.mask, at + depth) - sample(study.mask, at - depth));
  const float paleness = kPale(nearest(study.tone, at + depth));
  const float hair = study.at(study.hair, at + depth) + study.at(study.short_hair, at + depth);
  const float plain =
      std::lerp(kOutline.pressure, kOutline.on_cloth, study.at(study.cloth, at + depth));
  return std::lerp(firmness * std::lerp(plain, kOutline.on_hair * paleness, hair),
                   kOutline.on_cloth, whole);
}

void add_piece(Liner& liner, const Path& border, cv::Range range, cv::RNG& random) {
  constexpr float kFaint = 0.45F;  // of the pressure
  constexpr float kWavering = 0.35F;
  constexpr float kSteadierOnSkin = 0.8F;
  constexpr float kLeastFlight = 0.3F;
  constexpr float kFlyawayPressure = 0.4F;
  constexpr float kFlyawayWidth = 0.55F;  // points
  constexpr float kRoot = 0.4F;           // of its flight, within the hair
  constexpr float kRise = 1.3F;
  const Study& study = liner.study;
  const float loose = liner.hand.looseness * (liner.hand.medium.unevenness > 0 ? 1 : 0);
  const int seed = random.uniform(0, 64);
  const float lost =
      random.uniform(0.F, 1.F) < kOutline.lost ? std::lerp(kFaint, 1.F, liner.hand.line_art()) : 1;
  const float flight = kOutline.flyaway * random.uniform(kLeastFlight, 1.F);
  const float stray = random.uniform(0.F, 1.F) < 0.5F ? kFlyawayPressure * loose : 0;
  Path piece;
  Path strand;
  std::vector<float> pressures;
  std::vector<float> strays;
  for (int i = range.start; i < range.end; ++i) {
    const cv::Point2f inward = -turned_right(tangent_of(border, i));
    const cv::Point2f inside = border[i] + inward * (kOutline.step * study.point);
    const cv::Point2f place = border[i] / (kOutline.wave * study.point);
    const float free = loose * (1 - kSteadierOnSkin * study.at(study.skin, inside));
    piece.push_back(border[i] + inward * (study.point *
                                          (0.5F + kOutline.stray * free * noise_at(place, seed))));
    pressures.push_back(outline_pressure(liner, border[i], inward) * lost *
                        (1 + kWavering * noise_at(place, seed + 1)));
    const float t = share_along(i - range.start, range.size());
    strand.push_back(border[i] - inward * (study.point * loose * flight * (kRise * t * t - kRoot)));
    strays.push_back(is_on_page(study, border[i])
                         ? stray * study.at(study.hair, inside) * (1 - study.at(study.curl, inside))
                         : 0);
  }
  smooth(pressures, 3);
  smooth(strand, 24);
  liner.add(piece, pressures, study.point);
  liner.add(strand, strays, kFlyawayWidth * study.point);
}

}  // namespace

void add_outline(Liner& liner) {
  constexpr double kStencilSigma = 2.5;  // points
  const Study& study = liner.study;
  const bool whole = liner.hand.medium.technique == Technique::kOutlines;
  const cv::Mat1b figure =
      blurred(levels_of(study.mask), (whole ? kStencilSigma : 1) * study.point) > 127;
  for (const Path& border : borders_of(figure, kOutline.step * study.point, 3)) {
    const int count = static_cast<int>(border.size());
    if (whole) {
      std::vector<float> pressures;
      for (const cv::Point2f& at : border) pressures.push_back(is_on_page(study, at) ? 1 : 0);
      if (count > 30) liner.add_alone(border, pressures, study.point, 4 * study.point);
      continue;
    }
    const auto cell_of = [&](int i) {
      const cv::Point2f place = border[i] / (kOutline.piece * study.point);
      return cv::Point(cvFloor(place.x), cvFloor(place.y));
    };
    for (int first = 0, end = 1; count > 8 && end <= count; ++end) {
      if (end < count && cell_of(end) == cell_of(first)) continue;
      cv::RNG random = random_at(cell_of(first), 1);
      if (end - first > 2)
        add_piece(liner, border,
                  {std::max(0, first - kOutline.overlap), std::min(count, end + kOutline.overlap)},
                  random);
      first = end;
    }
  }
}

void add_part_borders(Liner& liner) {
  constexpr float kReach = 7;  // features
  constexpr float kPressure = 0.6F;
  constexpr size_t kFewestPoints = 24;
  constexpr double kSigma = 2.5;  // features
  constexpr float kWellInside = 0.85F;
  const Study& study = liner.study;
  const float whole = liner.hand.line_art();
  if (whole == 0) return;
  const cv::Mat1f inside = blurred(study.mask, 3 * study.point);
  for (const cv::Mat1b& part : {skin_of(study.regions), cv::Mat1b(study.regions == kHair)}) {
    for (Path border :
         borders_of(blurred(part, kSigma * study.feature) > 127, kOutline.step * study.point, 4)) {
      if (border.size() < kFewestPoints) continue;
      liner.snap(border, kReach * study.feature, false);
      std::vector<float> pressures;
      for (const cv::Point2f& at : border) {
        const bool open =
            is_on_page(study, at) && sample(inside, at) > kWellInside && liner.is_free(at);
        pressures.push_back(open ? whole * kPressure : 0);
      }
      liner.add_alone(border, pressures, study.point, 5 * study.feature);
    }
  }
}

}  // namespace facesketch
