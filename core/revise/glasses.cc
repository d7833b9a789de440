// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/revise/glasses.h"

#include <opencv2/imgproc.hpp>

namespace facesketch::revise {
namespace {

const cv::Rect2f kGlassesArea(-1.7F, -0.6F, 3.4F, 1.3F);
constexpr float kLensDepth = 0.25F;  // before the eyes

// A lens is a superellipse, in eye distances.
struct Frames {
  cv::Size2f half;
  float squareness;
  float taper;  // towards its foot
  float rim;
  float tint;
};

const std::array<Frames, 3> kFrames = {{
    {.half = {0.36F, 0.335F}, .squareness = 2, .taper = 0, .rim = 0.026F, .tint = 0.04F},
    {.half = {0.4F, 0.26F}, .squareness = 4.2F, .taper = 0.07F, .rim = 0.046F, .tint = 0.04F},
    {.half = {0.42F, 0.32F}, .squareness = 3, .taper = 0.13F, .rim = 0.046F, .tint = 0.93F},
}};

struct Spectacles {
  std::vector<Path> lenses;
  std::vector<Path> bars;  // the bridge and the arms
};

Spectacles spectacles_on(const Sitter& sitter, const Shape& seen, const Frames& frames) {
  constexpr int kLensPoints = 64;
  constexpr float kLeastBridge = 0.11F;  // half of it
  const Shape frontal = sitter.pose.frontal(seen, population().depths);
  const cv::Point2f left = Half{frontal, -1}.eye();
  const cv::Point2f right = Half{frontal, 1}.eye();
  const cv::Point2f middle((right.x - left.x) / 2, (left.y + right.y) / 2 + 0.06F);
  const float centre = std::max((left.x + right.x) / 2 + 0.02F, frames.half.width + kLeastBridge);
  const auto place = [&](int side, float out, float down) {
    return sitter.pose.seen(middle + cv::Point2f(static_cast<float>(side) * out, down),
                            kLensDepth * (1 - 0.3F * out * out));
  };
  Spectacles spectacles;
  for (const int side : {-1, 1}) {
    Path& lens = spectacles.lenses.emplace_back();
    for (int i = 0; i <= kLensPoints; ++i) {
      const float angle = 2 * static_cast<float>(CV_PI) * static_cast<float>(i) / kLensPoints;
      const auto squared_off = [&](float value) {
        return std::copysign(std::pow(std::abs(value), 2 / frames.squareness), value);
      };
      const float down = squared_off(std::sin(angle));
      const float out = squared_off(std::cos(angle)) * (1 - frames.taper * (down + 0.5F));
      lens.push_back(place(side, centre + frames.half.width * out, frames.half.height * down));
    }
    const float height = -0.35F * frames.half.height;
    const float edge = centre + frames.half.width * (frames.squareness > 2 ? 1 : 0.94F);
    const cv::Point2f hinge = place(side, edge + 0.06F, height);
    const cv::Point2f ear =
        seen[site_index(kEarTopRoot, side)] + cv::Point2f(0.03F * static_cast<float>(side), -0.03F);
    Path& arm = spectacles.bars.emplace_back(Path{place(side, edge, height), hinge});
    // The further arm is behind the head.
    if ((ear.x - hinge.x) * static_cast<float>(side) > 0.02F) arm.push_back(ear);
  }
  const float gap = centre - frames.half.width * (frames.squareness > 2 ? 1 : 0.95F);
  Path& bridge = spectacles.bars.emplace_back();
  for (int i = -4; i <= 4; ++i) {
    const float along = static_cast<float>(i) / 4;
    bridge.push_back(
        place(1, gap * along, -0.3F * frames.half.height - 0.035F * (1 - along * along)));
  }
  return spectacles;
}

Strokes wire_of(const Spectacles& spectacles, cv::Point2f shift, float width, float opacity,
                const cv::Vec3f& colour) {
  Strokes strokes;
  for (const std::vector<Path>* paths : {&spectacles.bars, &spectacles.lenses}) {
    for (Path path : *paths) {
      for (cv::Point2f& point : path) point += shift;
      strokes.push_back(even(path, width, opacity, colour));
    }
  }
  return strokes;
}

void draw_glasses(Glaze& glaze, const Sheet& sheet, const Spectacles& spectacles,
                  const Frames& frames, const cv::Mat1f& lenses, const Look& look) {
  constexpr float kHatchGap = 0.022F;
  if (frames.tint > 0.5F) {
    glaze.cover(lenses * 0.85, look.cheeks);
    glaze.cover(on_tooth(lenses * 0.55, sheet), look.ink);
    Strokes hatching;
    cv::RNG random;
    for (int i = 0; i < cvRound(sheet.area.width / kHatchGap); ++i) {
      const float x =
          sheet.area.x + kHatchGap * (static_cast<float>(i) + random.uniform(-0.3F, 0.3F));
      hatching.push_back(tapered(resampled({{x + 0.3F, -0.45F}, {x - 0.3F, 0.6F}}, 0.1F), 0.017F,
                                 random.uniform(0.5F, 0.9F), look.ink));
    }
    glaze.paint(hatching, lenses, true);
  }
  glaze.paint(wire_of(spectacles, {0.006F, 0.007F}, 0.012F, 0.45F, look.ink), {}, true);
  glaze.paint(wire_of(spectacles, {}, 0.75F * frames.rim, 0.8F, look.ink), {}, true);
}

// The shadow falls away from the lighter cheek, and the lenses mirror a little of the light.
void photograph_glasses(Glaze& glaze, const Sheet& sheet, const Spectacles& spectacles,
                        const Frames& frames, const cv::Mat1f& lenses, const Sitter& sitter) {
  const Look& look = sitter.look;
  const cv::Mat3b cheeks = sitter.on({{-0.8F, 0.3F, 1.6F, 0.4F}, 10});
  const double left = cv::mean(cheeks.colRange(0, cheeks.cols / 2))[1];
  const double right = cv::mean(cheeks.colRange(cheeks.cols / 2, cheeks.cols))[1];
  const auto from_left =
      static_cast<float>(std::clamp(4 * (left - right) / (left + right + 1), -1.0, 1.0));
  const cv::Vec3f light = cv::Vec3f::all(std::min(255.F, 90 + 0.8F * lightness(look.cheeks)));
  const cv::Vec3f black = (look.ink + cv::Vec3f::all(lightness(look.ink))) / 2;

  Strokes shadow =
      wire_of(spectacles, {0.04F * from_left, 0.055F}, frames.rim + 0.05F, 0.2F, look.ink);
  for (Stroke& stroke : shadow) stroke.softness = 0.9F;
  glaze.paint(shadow, sheet.taken_from(kHeadSheet, sitter.skin), false);
  glaze.cover(lenses * frames.tint, black);
  cv::Mat1f sheen(sheet.size());
  for (int y = 0; y < sheen.rows; ++y) {
    for (int x = 0; x < sheen.cols; ++x) {
      const cv::Point2f point = sheet.in_frame(cv::Point(x, y));
      const float across = point.x - std::copysign(0.52F, point.x) + 0.15F * from_left;
      sheen(y, x) =
          0.14F * lenses(y, x) * smoothstep(0.2F, -0.3F, point.y + 0.7F * across * across);
    }
  }
  glaze.cover(sheen, light);
  glaze.paint(wire_of(spectacles, {}, frames.rim, 0.97F, black), {}, false);
  Strokes glints = wire_of(spectacles, {0, -0.2F * frames.rim}, 0.25F * frames.rim, 0.45F, light);
  for (Stroke& stroke : glints) {
    for (StrokePoint& point : stroke.points)
      point.opacity *= std::pow(std::sin(5 * point.at.x + 3 * point.at.y + from_left), 4.F);
  }
  glaze.paint(glints, {}, false);
}

}  // namespace

Glaze worn_glasses(const Sitter& sitter, const Shape& seen, Glasses glasses) {
  const Frames& frames = kFrames.at(static_cast<size_t>(glasses) - 1);
  const Sheet sheet = sitter.sheet(kGlassesArea, 100, 500);
  const Spectacles spectacles = spectacles_on(sitter, seen, frames);
  const cv::Mat1f lenses =
      sheet.mask(spectacles.lenses[0], 0.005F) + sheet.mask(spectacles.lenses[1], 0.005F);
  Glaze glaze(sheet);
  if (sitter.drawn) {
    draw_glasses(glaze, sheet, spectacles, frames, lenses, sitter.look);
  } else {
    photograph_glasses(glaze, sheet, spectacles, frames, lenses, sitter);
  }
  return glaze;
}

}  // namespace facesketch::revise
