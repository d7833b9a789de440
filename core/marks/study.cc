// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/marks/study.h"

#include <array>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "core/base/parallel.h"

namespace facesketch {
namespace {

constexpr double kLieCell = 3;  // points

// The structure tensor: along the edges as a doubled angle, and their energy.
cv::Mat3f tensor_of(const Study& study, cv::Size grid) {
  constexpr float kNoise = 0.01F;
  cv::Mat1f across;
  cv::Mat1f down;
  cv::Scharr(study.light, across, -1, 1, 0, study.point / 16, 0, cv::BORDER_REPLICATE);
  cv::Scharr(study.light, down, -1, 0, 1, study.point / 16, 0, cv::BORDER_REPLICATE);
  cv::Mat3f tensor(study.size);
  parallel_for(tensor.rows, [&](int y) {
    for (int x = 0; x < tensor.cols; ++x) {
      const float dx = across(y, x);
      const float dy = down(y, x);
      // Strong edges count for less than their square, or they would comb the hair beside them.
      const float weight = 1 / (std::sqrt(dx * dx + dy * dy) + kNoise);
      tensor(y, x) = weight * cv::Vec3f(dy * dy - dx * dx, -2 * dx * dy, dx * dx + dy * dy);
    }
  });
  return resized(tensor, grid);
}

// Skin swells from its edges like a cushion, and a nose rises from each face. In cells.
cv::Mat1f relief_of(const Study& study, const cv::Mat1f& skin, const cv::Matx23d& grid_from_sheet) {
  const double eye_cells = kPointsBetweenEyes * study.feature * grid_from_sheet(0, 0);
  cv::Mat1b noses = cv::Mat1b::zeros(skin.size());
  cv::Mat1b ovals = cv::Mat1b::zeros(skin.size());
  for (const FaceParts& face : study.faces) {
    fill_on_face(noses, transformed(grid_from_sheet, face.eyes), {0, 0.5F}, {0.16F, 0.3F});
    Outline oval;
    cv::transform(face.oval, oval, grid_from_sheet);
    fill(ovals, oval, 255);
  }
  return eye_cells *
         (0.4 * blurred(skin, 0.3 * eye_cells) + 0.9 * blurred(shares_of(ovals), 0.45 * eye_cells) +
          0.22 * blurred(shares_of(noses), 0.11 * eye_cells));
}

cv::Mat1f finesse_of(const Study& study, cv::Size grid) {
  constexpr double kFinest = 0.55;
  cv::Mat1f finesse = cv::Mat1f::ones(grid);
  for (const Eyes& head : study.heads) {
    cv::Mat1b shape = cv::Mat1b::zeros(grid);
    fill_on_face(shape, transformed(resizing(study.size, grid), head), {0, 0.2F}, {1.6F, 2.1F});
    finesse.setTo(
        std::clamp(std::sqrt(eye_distance(head) / kPointsBetweenEyes / study.point), kFinest, 1.0),
        shape);
  }
  return blurred(finesse, 2);
}

cv::Vec2f unit_of(const cv::Vec2f& vector) {
  return vector / (std::sqrt(vector.dot(vector)) + 1e-6F);
}

void find_lies(const Scene& scene, Study& study) {
  constexpr float kFaintEnergy = 0.008F;
  const cv::Size grid = scaled(study.size, 1 / (kLieCell * study.point));
  const cv::Mat3f tensor = tensor_of(study, grid);
  const cv::Mat3f near = blurred(tensor, 1.7);
  const cv::Mat3f far = blurred(tensor, 7);
  const cv::Mat1f inside = shares_of(resized(scene.mask, grid));
  const auto share_of = [&](const cv::Mat1b& where) {
    return cv::Mat1f(cv::min(weighted_blur(shares_of(resized(where, grid)), inside, 1.5), 1));
  };
  const cv::Mat1f& hair = study.hair =
      share_of((scene.regions == kHair) | (scene.regions == kBrow));
  const cv::Mat1f& skin = study.skin =
      share_of((scene.regions >= kSkin) & (scene.regions != kBrow));
  const cv::Mat1f relief = relief_of(study, skin, resizing(study.size, grid));
  std::array<cv::Mat1f, 2> slope;
  cv::Sobel(relief, slope[0], -1, 1, 0, 1, 0.5, 0, cv::BORDER_REPLICATE);
  cv::Sobel(relief, slope[1], -1, 0, 1, 1, 0.5, 0, cv::BORDER_REPLICATE);
  const cv::Mat1b tone = blurred(resized(scene.tone, grid), 1.5);
  study.finesse = finesse_of(study, grid);
  study.lies.create(grid);
  parallel_for(grid.height, [&](int y) {
    for (int x = 0; x < grid.width; ++x) {
      const cv::Vec2f own =
          cv::Vec2f(near(y, x)[0], near(y, x)[1]) / (near(y, x)[2] + kFaintEnergy);
      const cv::Vec2f around =
          cv::Vec2f(far(y, x)[0], far(y, x)[1]) / (far(y, x)[2] + kFaintEnergy / 2);
      const auto agreement = static_cast<float>(cv::norm(own));
      // Dark hair shows few strands of its own, so it is combed as the shapes around it run.
      const cv::Vec2f flow =
          unit_of(own + unit_of(around) * 0.3F * (1 - agreement) + around * 0.4F);
      const float in_folds =
          smoothstep(0.5F, 0.72F, (agreement + static_cast<float>(cv::norm(around))) / 2);
      // What is dark and combed on a face is a lock of hair.
      const float on_skin = smoothstep(0.35F, 0.75F, agreement) *
                            std::lerp(0.33F, 0.95F, smoothstep(115, 70, tone(y, x)));
      const float followed =
          hair(y, x) + skin(y, x) * on_skin + std::max(0.F, 1 - hair(y, x) - skin(y, x)) * in_folds;
      study.lies(y, x) = {flow[0] * followed, flow[1] * followed, slope[0](y, x), slope[1](y, x)};
    }
  });
}

cv::Mat1f crisp_parts(const Study& study) {
  const cv::Size size = scaled(study.size, std::min(1.0, 0.4 / study.feature));
  cv::Mat1b parts = cv::Mat1b::zeros(size);
  const cv::Matx23d small_from_sheet = resizing(study.size, size);
  for (const FaceParts& face : study.faces) {
    const Eyes eyes = transformed(small_from_sheet, face.eyes);
    for (const float side : {-0.5F, 0.5F})
      fill_on_face(parts, eyes, {side, -0.01F}, {0.29F, 0.15F});
    fill_on_face(parts,
                 {transformed(small_from_sheet, face.nose_base.front()),
                  transformed(small_from_sheet, face.nose_base.back())},
                 {0, 0.04F}, {0.6F, 0.22F});
    Outline lips;
    cv::transform(face.lips, lips, small_from_sheet);
    fill(parts, lips, 255);
  }
  return resized(blurred(shares_of(parts), 1.5), study.size);
}

}  // namespace

Study study_of(const Scene& scene) {
  // A real point has one size, however small the faces are on the page.
  constexpr double kFewestPoints = 640;  // along the side of a square of the picture's area
  constexpr double kMostPoints = 900;
  constexpr double kLeastPixels = 0.6;  // in a point
  const Layout& layout = scene.layout;
  const double side = std::sqrt(layout.fine.area());
  const double feature = kUnitsBetweenEyes * layout.unit_on(layout.fine) / kPointsBetweenEyes;
  const double point = std::clamp(feature, side / kMostPoints, side / kFewestPoints);
  const double scale = std::max(1.0, kLeastPixels / point);
  Study study{.size = scaled(layout.fine, scale),
              .point = static_cast<float>(scale * point),
              .feature = static_cast<float>(scale * std::clamp(feature, point / 2, 1.5 * point))};
  study.tone = resized(scene.tone, study.size);
  study.mask = shares_of(resized(scene.mask, study.size));
  cv::resize(scene.regions, study.regions, study.size, 0, 0, cv::INTER_NEAREST_EXACT);
  for (const FaceParts& face : scene.faces)
    study.faces.push_back(transformed(resizing(layout.fine, study.size), face));
  study.heads = layout.heads_on(study.size);
  study.crisp = crisp_parts(study);

  // Contrast in proportion to the light, so that dark hair has as many lines as fair.
  constexpr float kBlackLevel = 50;
  cv::Mat1f logarithms(1, 256);
  for (int i = 0; i < 256; ++i) logarithms(i) = std::log(static_cast<float>(i) + kBlackLevel);
  cv::LUT(study.tone, logarithms, study.light);
  study.light = blurred(study.light, std::max(0.6, 0.8 * study.feature));
  find_lies(scene, study);
  return study;
}

}  // namespace facesketch
