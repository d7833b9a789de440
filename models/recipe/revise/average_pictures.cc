// SPDX-License-Identifier: GPL-3.0-or-later
// A cohort's average skin, with its lines kept (Tiddeman, Burt and Perrett, 2001), and its bust.
#include <opencv2/imgproc.hpp>

#include "core/image/filters.h"
#include "core/image/picture_file.h"
#include "core/revise/flow.h"
#include "core/revise/spline.h"
#include "models/recipe/revise/member.h"

namespace facesketch::revise {
namespace {

// The bands, by the blur that ends each. Those up to kLastLineBand get their strength back.
constexpr std::array<float, 5> kBandEnds = {0.008F, 0.016F, 0.032F, 0.07F, 0.2F};
constexpr size_t kLastLineBand = 2;
constexpr float kNeighbourhood = 0.07F;
constexpr float kMostBoost = 3.5F;
constexpr float kKeptStrength = 0.7F;  // the generators overdo skin
constexpr float kKeptLighting = 0.6F;
constexpr float kOutlier = 1.8F;
constexpr float kFewBare = 0.2F;
constexpr float kManyBare = 0.6F;
constexpr int kFlowRounds = 2;

struct Skin {
  cv::Mat1f log;     // of the ratio to the cheeks
  cv::Mat1f weight;  // 0 under hair and cloth
};

cv::Mat mirrored(const cv::Mat& values) {
  cv::Mat flipped;
  cv::flip(values, flipped, 1);
  return flipped;
}

cv::Mat in_usual_shape(const cv::Mat& picture, const cv::Matx23d& frame_from_picture,
                       const Member& member, const Shape& usual, const Sheet& sheet) {
  const Sheet upright{kHeadSheet.area, sheet.scale};
  return bent(warp(picture, chained(upright.from_frame(), frame_from_picture), upright.size()),
              upright, mesh_shape(member.face), usual, sheet);
}

template <typename Values>
cv::Mat1f weighted_mean(const std::vector<Skin>& skins, const Values& values_of) {
  constexpr double kLeastWeight = 0.01;
  cv::Mat1f sum = cv::Mat1f::zeros(kSkinSheet.size());
  cv::Mat1f weights = sum.clone();
  for (const Skin& skin : skins) {
    const cv::Mat1f weight = skin.weight + kLeastWeight;
    sum += values_of(skin).mul(weight);
    weights += weight;
  }
  return sum / weights;
}

// Optical flow brings each face's folds onto those of the mean, which sharpens it.
void align(std::vector<Skin>& skins, const cv::Mat1f& face) {
  constexpr float kLighting = 0.06F;
  constexpr float kFlowSmoothness = 0.02F;
  constexpr double kContrast = 250;
  const auto pattern = [](const cv::Mat1f& log) {
    cv::Mat1b levels;
    cv::Mat(log - kSkinSheet.blur(log, kLighting)).convertTo(levels, CV_8U, kContrast, 128);
    return levels;
  };
  const std::vector<Skin> unmoved = skins;
  for (int round = 0; round < kFlowRounds; ++round) {
    const cv::Mat1b mean = pattern(weighted_mean(skins, [](const Skin& s) { return s.log; }));
    for (size_t i = 0; i < skins.size(); ++i) {
      cv::Mat2f flow =
          kSkinSheet.blur(flow_between(mean, pattern(unmoved[i].log)), kFlowSmoothness);
      for (int pixel = 0; pixel < static_cast<int>(flow.total()); ++pixel)
        flow(pixel) *= face(pixel);
      skins[i] = {drawn_along(unmoved[i].log, flow),
                  cv::max(drawn_along(unmoved[i].weight, flow), 0)};
    }
  }
}

// Lines stay lopsided, as real ones are. All that is broader is the same on both sides. Where few
// faces have bare skin nothing is kept, or one of them would show.
cv::Mat1f average_skin(const std::vector<Skin>& skins, const cv::Mat1f& face) {
  cv::Mat1f bare = cv::Mat1f::zeros(kSkinSheet.size());
  for (const Skin& skin : skins) bare += skin.weight / static_cast<double>(skins.size());
  bare = ramped(bare, kFewBare, kManyBare);
  const auto smoothed = [](const Skin& skin, float sigma) -> cv::Mat1f {
    return sigma == 0 ? skin.log
                      : cv::Mat1f(weighted_blur(skin.log, skin.weight, sigma * kSkinSheet.scale));
  };
  const cv::Mat1f lighting =
      weighted_mean(skins, [&](const Skin& skin) { return smoothed(skin, kBandEnds.back()); });
  cv::Mat1f sum =
      kSkinSheet.blur(lighting + mirrored(lighting), kNeighbourhood) * (kKeptLighting / 2);
  for (size_t i = 0; i < kBandEnds.size(); ++i) {
    std::vector<Skin> bands;
    bands.reserve(skins.size());
    for (const Skin& skin : skins) {
      bands.push_back({smoothed(skin, i == 0 ? 0 : kBandEnds[i - 1]) - smoothed(skin, kBandEnds[i]),
                       skin.weight});
    }
    const auto strength = [&](const auto& values_of) {
      return weighted_mean(bands, [&](const Skin& band) { return cv::Mat1f(values_of(band.log)); });
    };
    // A strand of hair or the edge of a shadow counts for no more than a line does.
    const cv::Mat1f typical =
        kSkinSheet.blur(strength([](const cv::Mat& band) { return cv::abs(band); }), kBandEnds[i]);
    const cv::Mat1f limit = kOutlier * typical;
    const cv::Mat1f own = strength([&](const cv::Mat& band) {
                            return cv::min(cv::max(band, cv::Mat(-limit)), cv::Mat(limit));
                          }).mul(bare);
    if (i > kLastLineBand) {
      sum += (own + mirrored(own)) / 2;
      continue;
    }
    const cv::Mat1f boost = kKeptStrength * kSkinSheet.blur(typical, kNeighbourhood) /
                            (kSkinSheet.blur(cv::abs(own), kNeighbourhood) + 1e-5);
    sum += own.mul(1 + face.mul(cv::min(cv::max(boost, 1), kMostBoost) - 1));
  }
  return sum;
}

}  // namespace

void average_pictures(const std::vector<Member>& members, const Shape& usual, Cohort& cohort) {
  constexpr float kUnsureEdge = 0.03F;
  const cv::Mat1f features = kSkinSheet.mask(jaw_of(usual), 0.03F, -0.2F);
  const cv::Mat1b cheeks = features > 0.5;
  std::vector<Skin> skins;
  cv::Mat3f bust = cv::Mat3f::zeros(kBustSheet.size());
  for (const Member& member : members) {
    const cv::Mat3b photo = read_picture(member.photo);
    const cv::Mat3b labels = read_picture(member.parts);
    const cv::Matx23d from_photo = transform_between(member.face.eyes, kFrameEyes);
    const cv::Matx23d from_labels = chained(from_photo, resizing(labels.size(), photo.size()));
    bust += cv::Mat3f(in_usual_shape(labels, from_labels, member, usual, kBustSheet));

    Skin& skin = skins.emplace_back();
    cv::log(cv::Mat1f(in_usual_shape(grey_of(photo), from_photo, member, usual, kSkinSheet)) +
                kBlackLevel,
            skin.log);
    skin.log -= cv::mean(skin.log, cheeks);
    cv::Mat1b is_skin =
        channel_of(in_usual_shape(labels, from_labels, member, usual, kSkinSheet), 0);
    cv::erode(is_skin, is_skin, disc_of(kUnsureEdge * kSkinSheet.scale));
    cv::pow(cv::max(shares_of(is_skin), features), 3, skin.weight);
  }
  const cv::Mat1f face = kSkinSheet.mask(face_of(with_outer_sites(usual)), 0.06F, -0.1F);
  align(skins, face);
  average_skin(skins, face).convertTo(cohort.skin, CV_8U, kBytesPerLog, kCheekByte);
  cv::Mat(bust + mirrored(bust))
      .convertTo(cohort.bust, CV_8U, 0.5 / static_cast<double>(members.size()));
}

}  // namespace facesketch::revise
