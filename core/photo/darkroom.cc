// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/photo/darkroom.h"

#include <array>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "core/image/components.h"
#include "core/image/filters.h"
#include "core/net/network.h"
#include "core/subject/segmentation.h"

namespace facesketch {
namespace {

constexpr int kCell = 4;  // the inputs hold the pixels of each square of this side as planes
constexpr int kPlanes = 16;
enum GuidePlane { kAcross, kDown, kDescription, kStrokes = 7, kNoise = 10 };
enum OutputPlane { kShade = 0, kMatte = 4, kMaterialLogits = 8, kTint = 14 };

// A network's input or output, as planes that share its memory.
struct Planes {
  cv::Mat blob;
  cv::Size size;

  explicit Planes(cv::Size cells)
      : blob(std::vector{1, kPlanes, cells.height, cells.width}, CV_32F, 0.0), size(cells) {}
  Planes(cv::Mat values, cv::Size cells) : blob(std::move(values)), size(cells) {}

  cv::Mat1f operator[](int plane) {
    return {size.height, size.width, blob.ptr<float>() + std::ptrdiff_t{plane} * size.area()};
  }
};

// This and the next scale their numbers as the recipe does.
cv::Mat in_cells(const cv::Mat1f& darkness) {
  Planes cells(darkness.size() / kCell);
  for (int i = 0; i < kPlanes; ++i) {
    cv::Mat1f plane = cells[i];
    for (int y = 0; y < plane.rows; ++y) {
      const float* row = darkness[kCell * y + i / kCell] + i % kCell;
      for (int x = 0; x < plane.cols; ++x, row += kCell) plane(y, x) = 3 * *row - 0.7F;
    }
  }
  return cells.blob;
}

cv::Mat guide_for(const Plate& plate, float skin, float hair, const PhotoOptions& options) {
  constexpr int kOldest = 85;  // that it was trained on
  Planes guide(plate.darkness.size() / kCell);
  const auto from_eyes = [](int cell, float origin) {
    return (kCell * (static_cast<float>(cell) + 0.5F) - 0.5F - origin) / kPlateEyeDistance;
  };
  const cv::Point2f origin = between(plate.eyes);
  for (int x = 0; x < guide.size.width; ++x)
    guide[kAcross].col(x) = std::min(std::abs(from_eyes(x, origin.x)), 2.6F) - 1;
  for (int y = 0; y < guide.size.height; ++y)
    guide[kDown].row(y) = std::clamp(from_eyes(y, origin.y), -2.6F, 4.2F) / 1.5F - 0.4F;

  const bool aged = options.age > 0;
  int plane = kDescription;
  for (const double value :
       {3 * std::log(skin / 255 + kDarkOffset) + 1.5,
        1.5 * std::log(hair / 255 + kDarkOffset) + 1.8,
        aged ? (std::min(options.age, kOldest) - 35) / 18.0 : 0, aged ? 1.0 : 0,
        options.sex == Sex::kUnknown ? 0
        : options.sex == Sex::kMale  ? 1.0
                                     : -1}) {
    guide[plane++].setTo(value);
  }
  if (!plate.brushed.empty()) {
    std::array<cv::Mat, 3> strokes;
    cv::split(resized(plate.brushed, guide.size), strokes.data());
    for (int i = 0; i < 3; ++i) strokes.at(i).convertTo(guide[kStrokes + i], CV_32F, 2.0 / 255);
  }
  cv::RNG random(1);
  for (plane = kNoise; plane < kPlanes; ++plane) random.fill(guide[plane], cv::RNG::NORMAL, 0, 0.5);
  return guide.blob;
}

// Four planes hold the pixels of each square of two.
cv::Mat1f unfolded(Planes& output, int first) {
  cv::Mat1f sheet(output.size * 2);
  for (int i = 0; i < 4; ++i) {
    const cv::Mat1f plane = output[first + i];
    for (int y = 0; y < plane.rows; ++y) {
      for (int x = 0; x < plane.cols; ++x) sheet(2 * y + i / 2, 2 * x + i % 2) = plane(y, x);
    }
  }
  return sheet;
}

// A pale collar or shirt is drawn just as skin is. In doubt, the shoulders are clothed.
void doubt_bare_shoulders(const Eyes& eyes, cv::Mat1f& skin_logits) {
  constexpr float kDoubt = 3;
  constexpr Ramp kBelowChin{1.5F, 2};  // eye distances
  constexpr Ramp kBesideNeck{0.6F, 1.1F};
  for (int y = 0; y < skin_logits.rows; ++y) {
    for (int x = 0; x < skin_logits.cols; ++x) {
      const cv::Point2f at = (cv::Point2f(cv::Point(x, y) * 2) - between(eyes)) / kPlateEyeDistance;
      skin_logits(y, x) -= kDoubt * kBelowChin(at.y) * kBesideNeck(std::abs(at.x));
    }
  }
}

// They were labelled as only mostly plain. Between them lie the rims of glasses, which would swell.
void favour_teeth_and_eyes(const Eyes& eyes, cv::Mat1f& plain_logits) {
  constexpr float kFavour = 1;
  constexpr Ramp kBelowEyes{0.1F, 0.2F};  // eye distances
  constexpr Ramp kAboveMouth{0.85F, 0.7F};
  for (int y = 0; y < plain_logits.rows; ++y) {
    const float down = (static_cast<float>(2 * y) - between(eyes).y) / kPlateEyeDistance;
    const float on_cheeks = kBelowEyes(down) * kAboveMouth(down);
    plain_logits.row(y) += kFavour * (1 - 2 * on_cheeks);
  }
}

// Above the eyes there is hair or a hat, and not patches of both. Nor is a hat partly skin.
void settle_crown(const Plate& plate, const cv::Mat1b& figure, std::vector<cv::Mat1f>& shares) {
  constexpr double kReach = 7;              // pixels of the output
  constexpr float kLeastUnderAHat = 0.15F;  // the share of cloth
  constexpr float kDoubt = 0.25F;
  constexpr float kOwnSay = 0.3F;
  // The share of the crown that is cloth, less a part of the share that is hair.
  constexpr float kNoHat = 0.27F;
  constexpr float kHat = 0.33F;
  constexpr double kAgainstAHat = 0.15;
  cv::Mat1f& hair = shares[kHairMaterial];
  cv::Mat1f& cloth = shares[kClothMaterial];
  cv::Mat1f& skin = shares[kSkinMaterial];
  const int rows = cvRound(between(plate.eyes).y / 2);
  const cv::Mat1f beside_face = 1 - blurred(shares_of(resampled(plate.face, hair.size())), 2);
  const cv::Range crown(0, rows - cvRound(0.25 * kPlateEyeDistance));
  const cv::Mat1b head = figure & (beside_face > 0.5);
  const double worn =
      cv::mean(cv::Mat1f(cloth - kAgainstAHat * hair).rowRange(crown), head.rowRange(crown))[0];
  const float hatted = smoothstep(kNoHat, kHat, static_cast<float>(worn));
  // A little cloth is a highlight in the hair. A hat gets what is in doubt.
  const float least = std::lerp(1.F, kLeastUnderAHat, hatted);
  const cv::Mat1f either = hair + cloth + 1e-6;
  const cv::Mat1f hat = weighted_blur(cloth / either, either, kReach);
  for (int y = 0; y < rows; ++y) {
    const float settled = smoothstep(0, kReach, static_cast<float>(rows - y));
    const float on_crown = hatted * smoothstep(0, kReach, static_cast<float>(crown.end - y));
    for (int x = 0; x < hair.cols; ++x) {
      const float own = cloth(y, x) / either(y, x);
      const float wanted =
          smoothstep(least, least + kDoubt, (1 - kOwnSay) * hat(y, x) + kOwnSay * own);
      const float covered = on_crown * beside_face(y, x) * skin(y, x);
      hair(y, x) = either(y, x) * (1 - std::lerp(own, wanted, settled));
      cloth(y, x) = either(y, x) - hair(y, x) + covered;
      skin(y, x) -= covered;
    }
  }
}

void make_shares(std::vector<cv::Mat1f>& odds) {
  cv::Mat1f total(odds[0].size(), 1e-30F);
  for (const cv::Mat1f& own : odds) total += own;
  for (cv::Mat1f& own : odds) own /= total;
}

// What the strokes add to the odds of each material. They outweigh whatever the network believes.
std::vector<cv::Mat1f> brushed_odds(const Plate& plate, const std::vector<cv::Mat1f>& shares) {
  constexpr double kBrushLogit = 20;
  if (plate.brushed.empty()) return {};
  std::vector<cv::Mat1b> strokes;
  cv::split(blurred(resized(plate.brushed, shares[0].size()), 1), strokes);
  std::vector<cv::Mat1f> odds;
  // Skin, hair, beard and cloth, in the order of the materials.
  for (const Part stroke : {kSkinPart, kHairPart, kHairPart, kClothPart}) {
    cv::Mat1f factor;
    cv::exp(kBrushLogit * shares_of(strokes[stroke]), factor);
    odds.emplace_back(shares[odds.size()].mul(factor - 1));
  }
  return odds;
}

cv::Mat materials_in(Planes& output, const Plate& plate) {
  constexpr double kMostLogit = 60;
  constexpr double kDecisiveness = 1.4;  // a collar that is partly skin looks like neither
  std::vector<cv::Mat1f> shares(kMaterials);
  for (int i = 0; i < kMaterials; ++i) shares[i] = kDecisiveness * 3 * output[kMaterialLogits + i];
  favour_teeth_and_eyes(plate.eyes, shares[kPlainMaterial]);
  doubt_bare_shoulders(plate.eyes, shares[kSkinMaterial]);
  for (cv::Mat1f& share : shares) cv::exp(cv::min(share, kMostLogit), share);
  make_shares(shares);
  const std::vector<cv::Mat1f> brushed = brushed_odds(plate, shares);
  settle_crown(plate, output[kMatte] > 0, shares);
  for (size_t i = 0; i < brushed.size(); ++i) shares[i] += brushed[i];
  if (!brushed.empty()) make_shares(shares);
  cv::Mat materials;
  cv::merge(shares, materials);
  return materials;
}

// Whatever does not hang on the head is left out, such as handwriting that was taken for hair.
cv::Mat1f matte_from(const cv::Mat1f& logits, const Plate& plate) {
  constexpr Ramp kShoulders{1, 1.9F};  // eye distances below the eyes
  constexpr double kSoftness = 0.9;    // pixels
  constexpr double kHaze = 0.2;
  cv::Mat1f matte;
  cv::exp(cv::min(-4 * logits, 30), matte);
  matte = 1 / (1 + matte);
  // Where the drawing ends the network is unsure of the shoulders, and they would be a haze.
  const cv::Mat1f firm = shares_of(blurred(blurred(matte, 4) > 0.5, kSoftness));
  const float eyes = between(plate.eyes).y;
  for (int y = std::max(0, cvRound(eyes)); y < matte.rows; ++y) {
    const float below = kShoulders((static_cast<float>(y) - eyes) / kPlateEyeDistance);
    cv::addWeighted(matte.row(y), 1 - below, firm.row(y), below, 0, matte.row(y));
  }
  cv::Mat1b face = cv::Mat1b::zeros(matte.size());
  fill_on_face(face, plate.eyes, {0, 0.3F}, {0.45F, 0.8F});
  plate.add_brushed(face);
  matte = cv::max(cv::Mat(matte), cv::Mat(shares_of(blurred(face, 1))));
  cv::Mat1b figure = parts_touching(opened(matte > 0.5, 3), face);
  cv::dilate(figure, figure, cv::Mat1b::ones(11, 11));
  return cv::max((1 + kHaze) * matte - kHaze, 0)
      .mul(shares_of(cv::min(blurred(figure, 2), cv::Mat(plate.territory))));
}

}  // namespace

cv::Mat1f Negative::share_of(Material material) const {
  cv::Mat1f share;
  cv::extractChannel(materials, share, material);
  return share.mul(matte);
}

cv::Mat1f Negative::relief(const cv::Mat1f& where, double finest, double broadest) const {
  const cv::Mat1f weights = where + 1e-3;
  return where.mul(weighted_blur(shade, weights, finest) - weighted_blur(shade, weights, broadest));
}

Negative negative_of(const Plate& plate, float skin, float hair, const PhotoOptions& options) {
  static Network network("photo.onnx", 0);
  const cv::Size size = plate.darkness.size();
  const Blobs inputs{{"drawing", in_cells(plate.darkness)},
                     {"guide", guide_for(plate, skin, hair, options)}};
  Planes output(network.run(inputs).at(0), size / 2);
  cv::Mat tint;
  cv::merge(std::vector<cv::Mat>{0.1 * output[kTint], 0.1 * output[kTint + 1]}, tint);
  const auto enlarged = [&](const cv::Mat& half) {
    cv::Mat whole;
    cv::resize(half, whole, size, 0, 0, cv::INTER_LINEAR);
    return whole;
  };
  return {enlarged(materials_in(output, plate)), 0.5 * unfolded(output, kShade), enlarged(tint),
          matte_from(unfolded(output, kMatte), plate)};
}

}  // namespace facesketch
