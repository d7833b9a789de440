// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/revise/glasses.h"

namespace facesketch::revise {
namespace {

const SheetRange kGlassesSheet{{-1.7F, -0.6F, 3.4F, 1.3F}, 100, 500};
constexpr float kLensDepth = 0.25F;  // before the eyes

// A lens is a superellipse, in eye distances.
struct Frames {
  cv::Size2f half;
  float squareness;
  float taper;  // towards its foot
  float rim;
  float tint;
};

// In the order of Glasses, after kNone.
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
  constexpr float kBelowEyes = 0.06F;
  constexpr float kOutsideEyes = 0.02F;
  constexpr float kWrap = 0.3F;          // how the front curves back round the face
  constexpr float kHingeHeight = 0.35F;  // of half a lens
  constexpr float kBridgeHeight = 0.3F;
  constexpr float kRoundAtHinge = 0.94F;  // of its width, that a round lens has there
  constexpr float kRoundAtBridge = 0.95F;
  constexpr float kHingeLength = 0.06F;
  constexpr float kAboveEar = 0.03F;
  constexpr float kShortestArm = 0.02F;
  constexpr float kArch = 0.035F;
  const Shape frontal = sitter.pose.frontal(seen, population().depths);
  const cv::Point2f left = Half{frontal, -1}.eye();
  const cv::Point2f right = Half{frontal, 1}.eye();
  const cv::Point2f middle((right.x - left.x) / 2, (left.y + right.y) / 2 + kBelowEyes);
  const float centre =
      std::max((left.x + right.x) / 2 + kOutsideEyes, frames.half.width + kLeastBridge);
  const auto place = [&](int side, float out, float down) {
    return sitter.pose.seen(middle + cv::Point2f(static_cast<float>(side) * out, down),
                            kLensDepth * (1 - kWrap * out * out));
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
    const float height = -kHingeHeight * frames.half.height;
    const float edge = centre + frames.half.width * (frames.squareness > 2 ? 1 : kRoundAtHinge);
    const cv::Point2f hinge = place(side, edge + kHingeLength, height);
    const cv::Point2f ear = seen[site_index(kEarTopRoot, side)] +
                            cv::Point2f(kAboveEar * static_cast<float>(side), -kAboveEar);
    Path& arm = spectacles.bars.emplace_back(Path{place(side, edge, height), hinge});
    // The further arm is behind the head.
    if ((ear.x - hinge.x) * static_cast<float>(side) > kShortestArm) arm.push_back(ear);
  }
  const float gap = centre - frames.half.width * (frames.squareness > 2 ? 1 : kRoundAtBridge);
  Path& bridge = spectacles.bars.emplace_back();
  for (int i = -4; i <= 4; ++i) {
    const float along = static_cast<float>(i) / 4;
    bridge.push_back(
        place(1, gap * along, -kBridgeHeight * frames.half.height - kArch * (1 - along * along)));
  }
  return spectacles;
}

// One line along all of the frames.
struct Wire {
  cv::Point2f shift{};
  float width;
  float opacity;
};

Strokes wire_of(const Spectacles& spectacles, const Wire& wire, const cv::Vec3f& colour) {
  Strokes strokes;
  for (const std::vector<Path>* paths : {&spectacles.bars, &spectacles.lenses}) {
    for (Path path : *paths) {
      for (cv::Point2f& point : path) point += wire.shift;
      strokes.push_back(even(path, wire.width, wire.opacity, colour));
    }
  }
  return strokes;
}

void draw_glasses(Glaze& glaze, const Sheet& sheet, const Spectacles& spectacles,
                  const Frames& frames, const cv::Mat1f& lenses, const Look& look) {
  constexpr double kErased = 0.85;  // behind dark lenses
  constexpr double kShaded = 0.55;
  constexpr float kHatchGap = 0.022F;
  constexpr float kHatchWidth = 0.017F;
  if (frames.tint > 0.5F) {
    glaze.cover(lenses * kErased, look.cheeks);
    glaze.cover(on_tooth(lenses * kShaded, sheet), look.ink);
    Strokes hatching;
    cv::RNG random;
    for (int i = 0; i < cvRound(sheet.area.width / kHatchGap); ++i) {
      const float x =
          sheet.area.x + kHatchGap * (static_cast<float>(i) + random.uniform(-0.3F, 0.3F));
      hatching.push_back(tapered(resampled({{x + 0.3F, -0.45F}, {x - 0.3F, 0.6F}}, 0.1F),
                                 kHatchWidth, random.uniform(0.5F, 0.9F), look.ink));
    }
    glaze.paint(hatching, lenses, true);
  }
  const Wire first_try{.shift = {0.006F, 0.007F}, .width = 0.012F, .opacity = 0.45F};
  const Wire firm_line{.width = 0.75F * frames.rim, .opacity = 0.8F};
  for (const Wire& wire : {first_try, firm_line})
    glaze.paint(wire_of(spectacles, wire, look.ink), {}, true);
}

// The shadow falls away from the lighter cheek, and the lenses mirror a little of the light.
void photograph_glasses(Glaze& glaze, const Sheet& sheet, const Spectacles& spectacles,
                        const Frames& frames, const cv::Mat1f& lenses, const Sitter& sitter) {
  constexpr float kDimmestLight = 90;
  constexpr float kLightFromCheeks = 0.8F;
  constexpr float kLensCentre = 0.52F;
  constexpr float kSheen = 0.14F;
  constexpr float kSheenShift = 0.15F;
  constexpr float kSheenCurve = 0.7F;
  const Look& look = sitter.look;
  const cv::Mat3b cheeks = sitter.on({{-0.8F, 0.3F, 1.6F, 0.4F}, 10});
  const double left = cv::mean(cheeks.colRange(0, cheeks.cols / 2))[1];
  const double right = cv::mean(cheeks.colRange(cheeks.cols / 2, cheeks.cols))[1];
  const auto from_left =
      static_cast<float>(std::clamp(4 * (left - right) / (left + right + 1), -1.0, 1.0));
  const cv::Vec3f light =
      cv::Vec3f::all(std::min(255.F, kDimmestLight + kLightFromCheeks * lightness(look.cheeks)));
  const cv::Vec3f black = (look.ink + cv::Vec3f::all(lightness(look.ink))) / 2;

  Strokes shadow =
      wire_of(spectacles,
              {.shift = {0.04F * from_left, 0.055F}, .width = frames.rim + 0.05F, .opacity = 0.2F},
              look.ink);
  for (Stroke& stroke : shadow) stroke.softness = 0.9F;
  glaze.paint(shadow, sheet.taken_from(kHeadSheet, sitter.skin), false);
  glaze.cover(lenses * frames.tint, black);
  cv::Mat1f sheen(sheet.size());
  for (int y = 0; y < sheen.rows; ++y) {
    for (int x = 0; x < sheen.cols; ++x) {
      const cv::Point2f point = sheet.in_frame(cv::Point(x, y));
      const float across = point.x - std::copysign(kLensCentre, point.x) + kSheenShift * from_left;
      sheen(y, x) =
          kSheen * lenses(y, x) * smoothstep(0.2F, -0.3F, point.y + kSheenCurve * across * across);
    }
  }
  glaze.cover(sheen, light);
  glaze.paint(wire_of(spectacles, {.width = frames.rim, .opacity = 0.97F}, black), {}, false);
  Strokes glints = wire_of(
      spectacles, {.shift = {0, -0.2F * frames.rim}, .width = 0.25F * frames.rim, .opacity = 0.45F},
      light);
  for (Stroke& stroke : glints) {
    for (StrokePoint& point : stroke.points)
      point.opacity *= std::pow(std::sin(5 * point.at.x + 3 * point.at.y + from_left), 4.F);
  }
  glaze.paint(glints, {}, false);
}

}  // namespace

Glaze worn_glasses(const Sitter& sitter, const Shape& seen, Glasses glasses) {
  const Frames& frames = kFrames.at(static_cast<size_t>(glasses) - 1);
  const Sheet sheet = sitter.sheet(kGlassesSheet);
  const Spectacles spectacles = spectacles_on(sitter, seen, frames);
  constexpr float kEdge = 0.005F;
  const cv::Mat1f lenses =
      sheet.mask(spectacles.lenses[0], kEdge) + sheet.mask(spectacles.lenses[1], kEdge);
  Glaze glaze(sheet);
  if (sitter.drawn) {
    draw_glasses(glaze, sheet, spectacles, frames, lenses, sitter.look);
  } else {
    photograph_glasses(glaze, sheet, spectacles, frames, lenses, sitter);
  }
  return glaze;
}

}  // namespace facesketch::revise
