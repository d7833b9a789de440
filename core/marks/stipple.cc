// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/marks/stipple.h"

namespace facesketch {

namespace {

constexpr struct {
  float along = 4.3F;  // points between dots
  float across = 5.1F;
  float bend = 0.25F;       // of the relief
  float smallest = 0.028F;  // shares of the paper: paler skin stays bare
  float apart = 0.5F;       // beyond this the dots grow more slowly, or they would clog
  float largest = 0.8F;
  float least_skin = 0.1F;
  double sigma = 0.22;       // of the way to the next, over which a dot takes its tone
  Ramp lasting{0.1F, 0.9F};  // of the vignette
} kDots;

}  // namespace

Strokes stipple(const Study& study, const Emphasis& emphasis, const Hand& hand,
                const cv::Mat1f& density) {
  const float size = study.point * hand.breadth * hand.line_weight;
  const float along = kDots.along * size;
  const float across = kDots.across * size;
  const cv::Mat1f tone = blurred(density, kDots.sigma * along);
  // The rows lie as the first sitter's eyes do, to the nearest ten degrees.
  const cv::Point2f level =
      study.heads.empty() ? cv::Point2f(1, 0) : study.heads[0].right - study.heads[0].left;
  constexpr float kTenDegrees = CV_PI / 18;
  const cv::Point2f right =
      at_angle(kTenDegrees * std::round(std::atan2(level.y, level.x) / kTenDegrees));
  const cv::Point2f down = turned_right(right);
  const auto bent = [&](cv::Point2f at) {
    return at + down * (kDots.bend * study.cell() * study.at(study.relief, at));
  };

  Strokes dots;
  const float reach = length_of(cv::Point2f(cv::Point(study.size)));
  for (int row = -cvCeil(reach / across); row < cvCeil(reach / across); ++row) {
    for (int column = -cvCeil(reach / along); column < cvCeil(reach / along); ++column) {
      const cv::Point2f flat =
          right * (along * (static_cast<float>(column) + (row % 2 == 0 ? 0 : 0.5F))) +
          down * (across * static_cast<float>(row));
      if (flat.x < 0 || flat.x > static_cast<float>(study.size.width) ||
          flat.y > static_cast<float>(study.size.height) || flat.y < -reach / 4)
        continue;
      const cv::Point2f at = bent(flat);
      const float skin = study.at(study.skin, at);
      if (skin < kDots.least_skin || !cv::Rect2f(study.shown).contains(at)) continue;
      const float vignette = study.at(emphasis.vignette, at);
      float cover = skin * kDots.lasting(vignette) * (1 - std::exp(-sample(tone, at)));
      if (cover < kDots.smallest) continue;
      if (cover > kDots.apart)
        cover = std::lerp(kDots.apart, kDots.largest, (cover - kDots.apart) / (1 - kDots.apart));
      const float room =
          along * length_of(bent(flat + down * (across / 2)) - bent(flat - down * (across / 2)));
      const auto width = static_cast<float>(2 * std::sqrt(cover * room / CV_PI));
      dots.push_back({{{at, width, 1}}, hand.medium.pigment});
    }
  }
  return dots;
}

}  // namespace facesketch
