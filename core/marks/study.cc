// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/marks/study.h"

#include "core/base/opencv.h"
#include "core/base/parallel.h"
#include "core/image/relief.h"
#include "core/image/warp.h"
#include "core/marks/cuts.h"
#include "core/marks/orientation.h"
#include "core/subject/segmentation.h"

namespace facesketch {

namespace {

constexpr double kGridCell = 3;     // points
constexpr double kLeastCell = 1.6;  // pixels of the fine sheet

// Sigmas are in cells.
constexpr struct {
  float knee = 0.01F;  // or strong edges would comb the hair beside them
  float noise = 8e-5F;
  double near = 2;
  double far = 7;
  float borrowed = 0.55F;  // dark hair shows few strands, so it is combed as what is around it runs
  double curl_scale = 4;
  double curl_reach = 26;
  float straight = 0.36F;  // coherence
  float curly = 0.24F;
} kFlow;

constexpr struct {
  Swelling skin{0.4, 0.3};
  Swelling face{0.9, 0.45};
  Swelling nose{0.2, 0.11};
  Swelling cheeks{0.14, 0.16};
  Swelling sockets{-0.07, 0.1};
} kRelief;

void fill_outline(const Outline& outline, const Study& study, cv::Mat1b& cells) {
  Outline small;
  cv::transform(outline, small, resizing(study.size, cells.size()));
  fill(cells, small, 255);
}

Eyes on_grid(const Study& study, const Eyes& eyes) {
  return transformed(resizing(study.size, study.grid), eyes);
}

// Skin swells from its edges like a cushion, and each face has its nose, cheeks and sockets.
cv::Mat1f relief_of(const Study& study) {
  std::array<cv::Mat1b, 4> shapes;
  for (cv::Mat1b& shape : shapes) shape = cv::Mat1b::zeros(study.grid);
  auto& [ovals, noses, cheeks, sockets] = shapes;
  for (const FaceParts& face : study.faces) {
    const Eyes eyes = on_grid(study, face.eyes);
    fill_outline(face.oval, study, ovals);
    fill_outline({between(face.eyes), face.nose_base.front(), face.nose_base.back()}, study, noses);
    for (const float side : {-1.F, 1.F}) {
      fill_on_face(cheeks, eyes, {0.6F * side, 0.55F}, {0.25F, 0.22F});
      fill_on_face(sockets, eyes, {0.5F * side, -0.02F}, {0.3F, 0.17F});
    }
  }
  const double eyes = study.eye_cells();
  return swollen(study.skin.mul(study.figure), kRelief.skin, eyes) +
         swollen(shares_of(ovals), kRelief.face, eyes) +
         swollen(shares_of(noses), kRelief.nose, eyes) +
         swollen(shares_of(cheeks), kRelief.cheeks, eyes) +
         swollen(shares_of(sockets), kRelief.sockets, eyes);
}

cv::Mat1f features_of(const Study& study) {
  cv::Mat1b cells = cv::Mat1b::zeros(study.grid);
  for (const FaceParts& face : study.faces) {
    for (const float side : {-0.5F, 0.5F})
      fill_on_face(cells, on_grid(study, face.eyes), {side, -0.01F}, {0.29F, 0.15F});
    fill_on_face(cells, on_grid(study, {face.nose_base.front(), face.nose_base.back()}), {0, 0.04F},
                 {0.6F, 0.22F});
    fill_outline(face.lips, study, cells);
  }
  return blurred(shares_of(cells), study.eye_cells() / 40);
}

// A child's chin is nearer to the eyes, beside the size of the irises, which hardly grow.
cv::Mat1f youth_of(const Study& study) {
  constexpr float kAdult = 17.5F;  // radii of an iris
  constexpr float kChild = 15;
  std::vector<float> youths;
  std::vector<Eyes> faces;
  for (const FaceParts& face : study.faces) {
    const float radius = std::max(face.sides[0].iris_radius, face.sides[1].iris_radius);
    const float chin = length_of(face.jaw[face.jaw.size() / 2] - between(face.eyes)) -
                       static_cast<float>(mouth_gap(face));
    youths.push_back(smoothstep(kAdult, kChild, chin / radius));
    faces.push_back(face.eyes);
  }
  return study.on_grid(by_nearest_head(youths, faces, study.size));
}

void find_shares(const Scene& scene, Study& study) {
  constexpr double kSoftness = 1.1;  // cells
  constexpr float kSmooth = 0.008F;
  constexpr float kRough = 0.018F;
  constexpr float kShaven = 150;  // levels of the tone
  constexpr float kBearded = 105;
  constexpr double kGrain = 1.2;  // half cells
  constexpr double kPatch = 1.5;  // cells, over which roughness and tone are taken
  const auto share_of = [&](const cv::Mat1b& where) {
    return cv::Mat1f(cv::min(
        weighted_blur(shares_of(resampled(where, study.grid)), study.figure, kSoftness), 1));
  };
  const cv::Mat1f skin = share_of(skin_of(scene.regions) & (scene.regions != kBrow));
  study.hair = share_of(scene.regions == kHair);
  // What is broad, dark and rough on a face is a beard.
  const cv::Mat1f light = resampled(study.light, study.grid * 2);
  const cv::Mat1f roughness =
      blurred(study.on_grid(cv::abs(light - blurred(light, kGrain))), kPatch);
  cv::Mat1f beard = for_pixels(
      [](float share, float features, float rough, float tone) {
        return share * (1 - features) * smoothstep(kSmooth, kRough, rough) *
               smoothstep(kShaven, kBearded, tone);
      },
      skin, study.features, roughness,
      cv::Mat1b(blurred(resampled(study.tone, study.grid), kPatch)));
  cv::morphologyEx(beard, beard, cv::MORPH_OPEN, disc_of(std::max(2.F, study.eye_cells() / 14)));
  study.skin = skin - beard;
  study.short_hair = share_of(any_of(scene.regions, {kBrow, kFur})) + beard;
  study.cloth = cv::max(1 - study.skin - study.hair - study.short_hair, 0);
}

void find_flow(Study& study) {
  constexpr double kSlopeSigma = 1.3;   // half cells
  constexpr float kBorrowsUpTo = 1.3F;  // coherence
  constexpr float kFaintAround = 0.1F;
  constexpr double kHairEdge = 1.5;  // cells
  constexpr Ramp kAllHair{0.8F, 1};
  const cv::Mat3f tensor =
      resized(structure_tensor(resampled(study.light, study.grid * 2), kSlopeSigma, kFlow.knee),
              study.grid);
  const cv::Mat2f near = orientation_of(blurred(tensor, kFlow.near), kFlow.noise);
  const cv::Mat2f far = orientation_of(blurred(tensor, kFlow.far), kFlow.noise / 2);
  study.flow = for_pixels<cv::Vec2f>(
      [](const cv::Vec2f& own, const cv::Vec2f& around) {
        const float coherence = std::sqrt(own.dot(own));
        const float wider = std::sqrt(around.dot(around));
        const cv::Vec2f way =
            own + around * (kFlow.borrowed * (kBorrowsUpTo - coherence) / (wider + kFaintAround));
        return way * ((coherence + wider) / 2 / (std::sqrt(way.dot(way)) + 1e-6F) + 1e-3F);
      },
      near, far);

  const cv::Mat1f within =
      for_pixels(kAllHair, cv::Mat1f(blurred(study.hair.mul(study.figure), kHairEdge)));
  const cv::Mat1f coherence =
      for_pixels([](const cv::Vec2f& way) { return std::sqrt(way.dot(way)); },
                 orientation_of(weighted_blur(tensor, within, kFlow.curl_scale), 1e-9F));
  study.curl = for_pixels([](float mean) { return smoothstep(kFlow.straight, kFlow.curly, mean); },
                          cv::Mat1f(weighted_blur(coherence, within, kFlow.curl_reach)));
}

// Contrast in proportion to the light, so that dark hair has as many lines as fair.
cv::Mat1f logarithm_of(const cv::Mat1b& tone, float black_level) {
  cv::Mat1f table(1, 256);
  for (int i = 0; i < 256; ++i) table(i) = std::log(static_cast<float>(i) + black_level);
  cv::Mat1f light;
  cv::LUT(tone, table, light);
  return light;
}

// The outline is drawn on its own. Only what is thin, such as a loose hair, counts across it.
cv::Mat1b off_the_outline(const cv::Mat1f& mask, float scale) {
  constexpr float kSolid = 0.6F;
  constexpr float kThin = 1.5F;
  constexpr float kRim = 3;
  const auto square = [&](float radius) {
    return cv::Mat1b::ones(cv::Size(1, 1) * (2 * cvCeil(radius * scale) + 1));
  };
  cv::Mat1b rim;
  cv::morphologyEx(mask > kSolid, rim, cv::MORPH_OPEN, square(kThin));
  cv::morphologyEx(rim, rim, cv::MORPH_GRADIENT, square(kRim));
  return ~rim;
}

// A dark suit has its lapels too, if one looks broadly and deep into the black.
std::vector<Valley> find_folds(const Study& study) {
  constexpr float kBlackLevel = 14;
  constexpr float kScale = 2.1F;  // features
  constexpr double kGain = 1.5;
  constexpr float kSomeCloth = 0.3F;
  constexpr double kSigma = 0.8;
  const cv::Size size = scaled(study.size, std::min(1.F, 1 / (kScale * study.feature)));
  const cv::Mat1b cloth = resized(study.cloth, size) > kSomeCloth;
  const cv::Mat1f mask = resampled(study.mask, size);
  std::vector<Valley> folds =
      find_valleys(kGain * blurred(logarithm_of(resampled(study.tone, size), kBlackLevel), kSigma),
                   1, cloth & (mask > 0.5F) & off_the_outline(mask, 1));
  for (Valley& fold : folds) cv::transform(fold.path, fold.path, resizing(size, study.size));
  return folds;
}

std::vector<Valley> find_whiskers(const Study& study) {
  constexpr double kShortest = 0.3 * kPointsBetweenEyes;
  constexpr float kWidth = 0.7F;  // features
  cv::Mat1b muzzles = cv::Mat1b::zeros(study.size);
  for (const Eyes& head : study.heads) {
    if (nearest(study.regions, on_face(head, {0, 0.5F})) == kFur)
      fill_on_face(muzzles, head, {0, 0.95F}, {2.4F, 0.75F});
  }
  if (cv::countNonZero(muzzles) == 0) return {};
  std::vector<Valley> lines = find_valleys(-2 * study.light, kWidth * study.feature, muzzles);
  std::erase_if(lines, [&](const Valley& line) {
    return length_of(line.path.back() - line.path.front()) < kShortest * study.feature;
  });
  return lines;
}

}  // namespace

// A real point has one size, however small the faces are on the page.
double point_for(const Layout& layout) {
  constexpr double kFewestPoints = 640;  // along the side of a square of the page's area
  constexpr double kStep = 1.2;
  constexpr double kMostSteps = 3;
  const double side = std::sqrt(layout.fine.area());
  const double wanted = side * kPointsBetweenEyes / kUnitsBetweenEyes / layout.unit_on(layout.fine);
  const double steps = std::round(std::log(wanted / kFewestPoints) / std::log(kStep));
  return side / kFewestPoints / std::pow(kStep, std::clamp(steps, 0.0, kMostSteps));
}

Study study_of(const Scene& scene, double point) {
  constexpr double kLeastPixels = 0.5;  // in a point
  constexpr float kBlackLevel = 50;
  constexpr double kLargestFeature = 1.5;  // points
  constexpr double kLightSigma = 0.8;      // features
  constexpr double kLeastSigma = 0.6;      // pixels
  const Layout& layout = scene.layout;
  const double feature = kUnitsBetweenEyes * layout.unit_on(layout.fine) / kPointsBetweenEyes;
  const double scale = std::max(1.0, kLeastPixels / point);
  Study study{.size = scaled(layout.fine, scale),
              .point = static_cast<float>(scale * point),
              .feature = static_cast<float>(
                  scale * std::clamp(feature, point / 2, kLargestFeature * point))};
  study.from_source = layout.from_source(study.size);
  study.shown = layout.shown_on(study.size);
  study.grid = scaled(layout.fine, 1 / std::max(kGridCell * point, kLeastCell));
  study.tone = resized(scene.drawn.tone, study.size);
  study.mask = shares_of(resized(scene.drawn.mask, study.size));
  study.figure = study.on_grid(study.mask);
  cv::resize(scene.regions, study.regions, study.size, 0, 0, cv::INTER_NEAREST_EXACT);
  for (const FaceParts& face : scene.faces)
    study.faces.push_back(transformed(resizing(layout.fine, study.size), face));
  study.heads = layout.heads_on(study.size);
  study.light = blurred(logarithm_of(study.tone, kBlackLevel),
                        std::max(kLeastSigma, kLightSigma * study.feature));

  parallel_for(2, [&](int half) {
    if (half == 1) {
      study.valleys =
          find_valleys(study.light, study.feature, off_the_outline(study.mask, study.feature));
      return;
    }
    study.features = features_of(study);
    study.youth = youth_of(study);
    find_shares(scene, study);
    find_flow(study);
    study.relief = relief_of(study);
    study.from_cut = distance_to(find_cuts(study)) * study.cell();
    study.folds = find_folds(study);
    study.whiskers = find_whiskers(study);
  });
  return study;
}

}  // namespace facesketch
