// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/subject/levels.h"

#include "core/image/filters.h"
#include "core/image/warp.h"
#include "core/subject/skin.h"

namespace facesketch {

namespace {

// Nearly a gain up to the skin's level, so that shadows keep their depth, then a shoulder. It takes
// `skin` to `cheeks`.
float tone_curve(float grey, float skin, float cheeks) {
  constexpr float kCurvature = 0.25F;
  constexpr float kStraightShare = 0.5F;
  constexpr float kDarkestSkin = 0.1F;
  constexpr float kPalestSkin = 0.94F;
  skin = std::clamp(skin, kDarkestSkin, kPalestSkin);
  const float power = std::pow(skin / cheeks, kCurvature);
  if (grey <= skin) return cheeks * std::pow(grey / skin, power);
  const float slope = power * cheeks / skin * (1 - skin) / (1 - cheeks);
  const float above = (grey - skin) / (1 - skin);
  // The straight part keeps the folds of white clothes on a dark sitter.
  return cheeks +
         (1 - cheeks) * std::lerp(above * slope / (1 + (slope - 1) * above), above, kStraightShare);
}

// A row for each level of the cheeks.
const cv::Mat1b& tone_curves() {
  static const cv::Mat1b curves = levels_of(for_places({256, 256}, [](cv::Point2f at) {
    return tone_curve(at.x / 255, at.y / 255, kLevelledCheeks);
  }));
  return curves;
}

// Grey levels, at the scale of the frame.
struct HeadTones {
  float darkest;
  float lightest;  // on the face
  float cheeks;
};

HeadTones tones_of(const cv::Mat3b& picture, const Eyes& head) {
  constexpr double kGlintShare = 0.995;
  constexpr double kPupilShare = 0.004;
  const Eyes eyes{{45, 90}, {95, 90}};
  const cv::Mat1b grey = grey_of(warp(picture, transform_between(head, eyes), {140, 190}));
  cv::Mat1b shape = cv::Mat1b::zeros(grey.size());
  fill_on_face(shape, eyes, {0, 0.35F}, {0.8F, 1.05F});
  const int lightest = percentile(grey, kGlintShare, shape);
  fill_on_face(shape, eyes, {0, 0}, {1.15F, 1.7F});
  return {static_cast<float>(percentile(grey, kPupilShare, shape)), static_cast<float>(lightest),
          static_cast<float>(cheek_level(grey, eyes))};
}

// However dark the skin, a well lit face has highlights, teeth or whites of eyes. A face with
// nothing light in it is in poor light, even if there is a bright window behind it.
float white_for(float lightest_on_face, float lightest) {
  constexpr float kDimFace = 105;
  constexpr float kLitFace = 165;
  constexpr float kDimShareOfWhite = 0.86F;
  constexpr float kLitAllowance = 0.24F;
  constexpr float kHeadroom = 1.15F;
  constexpr float kLeastWhite = 48;
  const float share =
      kDimShareOfWhite - kLitAllowance * smoothstep(kDimFace, kLitFace, lightest_on_face);
  return std::clamp(std::min(kHeadroom * lightest, lightest_on_face / share), kLeastWhite, 255.F);
}

}  // namespace

std::vector<Levels> measure_levels(const cv::Mat3b& picture, const cv::Mat3b& overview,
                                   const std::vector<Eyes>& heads) {
  constexpr double kWhiteShare = 0.998;
  constexpr double kBlackShare = 0.003;
  constexpr float kHazeRemoved = 0.7F;
  // Every head has something black in it, unless the print has faded.
  constexpr float kFresh = 45;
  constexpr float kFaded = 90;
  constexpr float kFootroom = 0.1F;  // of a faded print's range
  constexpr float kHeadroom = 0.12F;
  // The others in the picture tell a little of how a face was lit.
  constexpr float kOwnLight = 0.7F;
  const cv::Mat1b grey = grey_of(overview);
  const auto lightest = static_cast<float>(percentile(grey, kWhiteShare));
  const float haze = kHazeRemoved * static_cast<float>(percentile(grey, kBlackShare));
  if (heads.empty()) {
    const float white = white_for(lightest, lightest);
    return {{std::min(haze, white / 2), white}};
  }
  std::vector<HeadTones> tones;
  for (const Eyes& head : heads) tones.push_back(tones_of(picture, head));
  const float shared =
      white_for(std::ranges::max(tones, {}, &HeadTones::lightest).lightest, lightest);
  std::vector<Levels> all;
  for (const HeadTones& own : tones) {
    const float wear = smoothstep(kFresh, kFaded, own.darkest);
    const float range = std::max(own.lightest - own.darkest, kFresh);
    const float lit = std::lerp(shared, white_for(own.lightest, lightest), kOwnLight);
    const float white = std::lerp(lit, own.darkest + (1 + kHeadroom) * range, wear);
    const float black = std::lerp(std::min(haze, lit / 2), own.darkest - kFootroom * range, wear);
    all.push_back(
        {black, white, std::clamp(255 * (own.cheeks - black) / (white - black), 0.F, 255.F), wear});
  }
  return all;
}

cv::Mat1f by_nearest_head(const std::vector<float>& values, const std::vector<Eyes>& heads,
                          cv::Size sheet) {
  constexpr double kCells = 6000;
  constexpr float kBodyNearness = 0.55F;  // what is below a head is nearer to it
  if (heads.size() < 2) return cv::Mat1f::ones(1, 1) * (values.empty() ? 0 : values[0]);
  const cv::Size grid = at_most(sheet, kCells);
  const cv::Matx23d sheet_from_grid = resizing(grid, sheet);
  return for_places(grid, [&](cv::Point2f cell) {
    const cv::Point2f place = transformed(sheet_from_grid, cell);
    double sum = 0;
    double total = 0;
    for (size_t i = 0; i < heads.size(); ++i) {
      cv::Point2f gap = (place - between(heads[i])) / eye_distance(heads[i]);
      if (gap.y > 0) gap.y *= kBodyNearness;
      const double squared = 0.01 + gap.dot(gap);
      const double weight = 1 / (squared * squared * squared * squared * squared);
      sum += weight * values[i];
      total += weight;
    }
    return static_cast<float>(sum / total);
  });
}

LevelFields fields_of(const std::vector<Levels>& levels, const std::vector<Eyes>& heads,
                      cv::Size sheet) {
  const auto field = [&](float Levels::*member) {
    std::vector<float> values;
    values.reserve(levels.size());
    for (const Levels& own : levels) values.push_back(own.*member);
    return by_nearest_head(values, heads, sheet);
  };
  return {field(&Levels::black), field(&Levels::white), field(&Levels::cheeks),
          field(&Levels::wear)};
}

cv::Mat1b levelled(const cv::Mat1b& grey, const LevelFields& fields) {
  const cv::Mat1b& curves = tone_curves();
  const auto level = [&curves](uint8_t own, float black, float white, float cheeks) {
    return curves(to_level(cheeks),
                  to_level(255 * (static_cast<float>(own) - black) / (white - black)));
  };
  if (fields.black.total() > 1) {
    const auto spread = [&](const cv::Mat1f& field) {
      return cv::Mat1f(resized(field, grey.size()));
    };
    return for_pixels<uint8_t>(level, grey, spread(fields.black), spread(fields.white),
                               spread(fields.cheeks));
  }
  cv::Mat1b table(1, 256);
  for (int i = 0; i < 256; ++i)
    table(i) = level(i, fields.black(0), fields.white(0), fields.cheeks(0));
  cv::Mat1b result;
  cv::LUT(grey, table, result);
  return result;
}

cv::Mat1b relit(const cv::Mat1b& grey, float from, float to) {
  cv::Mat1b result;
  cv::LUT(grey,
          levels_of(for_places({256, 1},
                               [&](cv::Point2f at) { return tone_curve(at.x / 255, from, to); })),
          result);
  return result;
}

cv::Mat1f skin_shading(const cv::Mat1b& tone, const cv::Mat1b& cheeks) {
  constexpr float kPalestShaded = 0.74F;
  constexpr float kSkinRange = 0.5F;
  constexpr float kHighlight = 0.6F;
  constexpr float kMostShading = 0.36F;
  return for_pixels(
      [](float level, float skin) {
        const float darkness = std::clamp((kPalestShaded - skin / 255) / kSkinRange, 0.F, 1.F);
        // Highlights, teeth and the whites of the eyes stay paper.
        return 1 - kMostShading * darkness * (1 - smoothstep(kHighlight, 1, level / 255));
      },
      tone, cheeks);
}

}  // namespace facesketch
