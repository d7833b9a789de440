// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/marks/eye_marks.h"

#include "core/base/opencv.h"
#include "core/image/warp.h"
#include "core/marks/line.h"

namespace facesketch {

namespace {

constexpr float kPupil = 0.4F;  // of the iris

// Densities.
constexpr struct {
  float white = 0.03F;
  float under_lid = 0.5F;
  float corners = 0.2F;
  float rim = 0.55F;  // of the iris
  float lightest_iris = 0.45F;
  float darkest_iris = 2;
  float pupil = 3;
  float share = 0.6F;  // of the model, beside the photo
} kEye;

// The line of a lid.
struct Lid {
  float inner;  // its pressure by the nose
  float outer;  // and how much more it gets
  Ramp along;
  float width;
  float stencil_width;
  float softness;  // on a blurred face

  [[nodiscard]] float pressure(float t) const { return inner + outer * along(t); }
};
constexpr Lid kUpperLid{.inner = 0.65F,
                        .outer = 0.7F,
                        .along = {0, 0.6F},
                        .width = 1.8F,
                        .stencil_width = 1.3F,
                        .softness = 0.15F};
constexpr Lid kLowerLid{.inner = 0.1F,
                        .outer = 0.22F,
                        .along = {0.2F, 0.9F},
                        .width = 0.9F,
                        .stencil_width = 1.1F,
                        .softness = 0.2F};

// How far the marks of an eye are trusted over the photo's own tones, from 0 to 1.
float eye_trust(const Study& study, const FaceParts& face, const EyeParts& eye) {
  return eye.clarity * face.frontality * nearest(study.mask, eye.iris);
}

// 0 for a sharp face, and 1 for one that is blurred or enlarged.
float blur_of(const Study& study, const FaceParts& face) {
  constexpr float kSharp = 0.3F;  // fine detail, as a share of the broader
  constexpr float kBlurred = 0.17F;
  constexpr double kLeastSigma = 0.6;  // pixels
  constexpr double kBroader = 3.5;
  const cv::Rect box = box_on_face(face.eyes, {0, 0.1F}, 0.75F) & cv::Rect({}, study.size);
  if (box.empty()) return 1;
  const cv::Mat1b tone = study.tone(box);
  const double unit = std::max(kLeastSigma, eye_distance(face.eyes) / kPointsBetweenEyes);
  const double fine = cv::norm(tone, blurred(tone, unit), cv::NORM_L2);
  const double broad = cv::norm(tone, blurred(tone, kBroader * unit), cv::NORM_L2) + 1;
  return smoothstep(kSharp, kBlurred, static_cast<float>(fine / broad));
}

struct Catchlight {
  cv::Point2f centre;
  float radius;
};

// Where the photo has one, or else above and to the left of the pupil.
Catchlight catchlight_of(const Study& study, const FaceParts& face, const EyeParts& eye) {
  constexpr float kLeastGlint = 0.06F;
  // In radii of the iris.
  constexpr float kUsualLeft = 0.3F;
  constexpr float kUsualUp = 0.2F;
  constexpr float kPitch = 0.15F;  // of the places that are tried
  constexpr float kAround = 0.3F;  // where it must be darker
  constexpr float kRadius = 0.17F;
  const cv::Point2f right =
      (face.eyes.right - face.eyes.left) * (eye.iris_radius / eye_distance(face.eyes));
  const cv::Point2f down = turned_right(right);
  // Both eyes see one light, so they are searched together.
  cv::Point2f best = -kUsualLeft * right - kUsualUp * down;
  float brightest = kLeastGlint;
  for (int i = 0; i < 7 * 4; ++i) {
    const cv::Point place(i % 7 - 3, i / 7 - 2);
    const cv::Point2f offset = kPitch * (place.x * right + place.y * down);
    float glint = 0;
    for (const EyeParts& side : face.sides) {
      const auto light = [&](cv::Point2f step) {
        return sample(study.light, side.iris + offset + kAround * step);
      };
      glint += light({}) - std::max({light(right), light(-right), light(down)});
    }
    if (glint > brightest) std::tie(brightest, best) = std::pair(glint, offset);
  }
  return {eye.iris + best, kRadius * eye.iris_radius};
}

// The lashes lie just above the mesh's lid. The whole line moves to where it is darkest.
Path lash_line(const Study& study, const EyeParts& eye, cv::Point2f up) {
  constexpr float kStep = 0.008F;  // eye distances
  float darkest = INFINITY;
  Path best;
  for (int n = -1; n <= 4; ++n) {
    Path path = eye.upper_lid;
    float light = 0;
    for (size_t i = 0; i < path.size(); ++i) {
      const float t = static_cast<float>(i) / static_cast<float>(path.size() - 1);
      path[i] += up * (kStep * static_cast<float>(n) * (0.5F + 2 * t * (1 - t)));
      if (cv::norm(path[i] - eye.iris) > eye.iris_radius) light += sample(study.light, path[i]);
    }
    if (light < darkest || best.empty()) std::tie(darkest, best) = std::pair(light, path);
  }
  return best;
}

// Adds the parts of `path` for which `shows` holds, with a constant width.
void add_visible(const Path& path, const std::function<bool(cv::Point2f)>& shows, float width,
                 float opacity, const Hand& hand, Strokes& strokes) {
  Stroke stroke{{}, hand.medium.pigment};
  const auto finish = [&] {
    if (stroke.points.size() > 1) strokes.push_back(stroke);
    stroke.points.clear();
  };
  for (const cv::Point2f& at : path) {
    if (shows(at)) {
      stroke.points.push_back(pressed(hand.medium, at, width, opacity, 1));
    } else {
      finish();
    }
  }
  finish();
}

Path circle_of(cv::Point2f centre, float radius) {
  constexpr int kSteps = 72;
  Path path;
  for (int i = 0; i <= kSteps; ++i) {
    const double angle = 2 * CV_PI * i / kSteps - CV_PI / 2;
    path.push_back(centre + radius * cv::Point2f(cv::Point2d(std::cos(angle), std::sin(angle))));
  }
  return path;
}

// A medium that has no smudge needs strokes for all of it.
void add_iris(const Study& study, const FaceParts& face, const EyeParts& eye,
              const Outline& opening, const Hand& hand, Strokes& strokes) {
  constexpr int kPupilRings = 5;
  constexpr float kRubbed = 0.3F;  // of the strokes that are wanted beside smudge
  constexpr float kPaleIris = 190;
  constexpr float kRimOpacity = 0.6F;
  constexpr float kSpokeOpacity = 0.8F;
  constexpr float kFaintestSpoke = 0.1F;
  constexpr float kRingOverlap = 1.6F;
  // In radii of the iris.
  constexpr float kRim = 0.95F;
  constexpr float kRimWidth = 0.15F;
  constexpr float kSpoke = 0.92F;
  constexpr float kSpokeWidth = 0.17F;
  const bool outlined = hand.medium.technique == Technique::kOutlines;
  const float by_strokes = std::max(hand.line_art(), hand.medium.smudge == 0 ? 1.F : 0.F);
  const float strength = outlined ? 1 : std::lerp(kRubbed, 1.F, by_strokes);
  const float radius = eye.iris_radius;
  const Catchlight glint = catchlight_of(study, face, eye);
  const auto shows = [&](cv::Point2f at) {
    return cv::norm(at - glint.centre) > glint.radius &&
           cv::pointPolygonTest(opening, at, false) > 0;
  };
  add_visible(circle_of(eye.iris, kRim * radius), shows, kRimWidth * radius,
              outlined ? 1 : kRimOpacity * strength, hand, strokes);
  const float ring = kPupil * radius / kPupilRings;
  for (int i = 0; i < kPupilRings; ++i) {
    add_visible(circle_of(eye.iris, (static_cast<float>(i) + 0.5F) * ring), shows,
                (outlined ? 2 : kRingOverlap) * ring, strength, hand, strokes);
  }
  if (outlined || by_strokes == 0) return;
  const Path rim = circle_of(eye.iris, kSpoke * radius);
  for (size_t i = 0; i + 1 < rim.size(); i += 3) {
    const float shade =
        1 - static_cast<float>(nearest(study.tone, (rim[i] * 3 + eye.iris) / 4)) / kPaleIris;
    if (shade <= kFaintestSpoke) continue;
    add_visible(resampled({rim[i], eye.iris + (rim[i] - eye.iris) * kPupil}, radius / 12), shows,
                kSpokeWidth * radius, kSpokeOpacity * shade * by_strokes, hand, strokes);
  }
}

// They grow outwards and curl up, and are as long as the lid is dark.
void add_lashes(const Study& study, Path lid, cv::Point2f up, float strength, const Hand& hand,
                Strokes& strokes) {
  constexpr int kLashes = 11;
  constexpr float kShortest = 0.03F;  // eye distances
  constexpr float kLongest = 0.062F;
  constexpr float kAboveLid = 0.022F;  // where its tone is taken
  constexpr float kWidth = 0.011F;
  constexpr Ramp kDarkLid{110, 35};    // levels
  constexpr float kInnermost = 0.55F;  // of the length
  constexpr float kOuterGain = 0.6F;
  constexpr float kEveryOther = 0.75F;
  constexpr float kSplay = 1.3F;
  constexpr float kFading = 0.4F;  // towards the tip
  lid = resampled(lid, static_cast<float>(cv::arcLength(lid, false)) / (kLashes + 4));
  const cv::Point2f chord = lid.back() - lid.front();
  const cv::Point2f outward = chord * (length_of(up) / (length_of(chord) + 1e-6F));
  float tone = 0;
  for (const cv::Point2f& at : lid)
    tone += static_cast<float>(nearest(study.tone, at + up * kAboveLid));
  const float length =
      std::lerp(kShortest, kLongest, kDarkLid(tone / static_cast<float>(lid.size())));
  for (size_t i = 4; i < lid.size(); ++i) {
    const float t = share_along(i, lid.size());
    const float own = length * (kInnermost + kOuterGain * t) * (i % 2 == 0 ? 1 : kEveryOther);
    Stroke& lash = strokes.emplace_back(Stroke{{}, hand.medium.pigment, hand.medium.line_softness});
    for (const float along : {0.F, 0.35F, 0.7F, 1.F}) {
      const cv::Point2f at =
          lid[i] + (outward * (kSplay * t * t * (1 - 0.3F * along)) + up * (0.35F + 0.5F * along)) *
                       (own * along);
      lash.points.push_back(pressed(hand.medium, at, length_of(up) * kWidth * (1.15F - along),
                                    strength * (1 - kFading * along), hand.medium.line_opacity));
    }
  }
}

}  // namespace

void shade_eyes(const Study& study, const FaceParts& face, cv::Mat1f& density, cv::Mat1f& neutral) {
  constexpr double kSharpEdge = 0.6;  // points
  constexpr double kBlurredEdge = 1.7;
  constexpr float kIrisKept = 0.95F;   // of the photo's density
  constexpr float kLitIris = 0.8F;     // of that
  constexpr float kShadedIris = 0.6F;  // more
  constexpr double kGlintEdge = 0.7;   // of the softness
  // In radii of the iris, and the last in those of the catchlight.
  constexpr float kLidShadow = 0.85F;
  constexpr Ramp kRim{0.65F, 0.95F};
  constexpr Ramp kInIris{1.06F, 0.94F};
  constexpr Ramp kInPupil{1.2F * kPupil, 0.8F * kPupil};
  constexpr Ramp kInGlint{1.3F, 0.9F};
  const auto distance = static_cast<float>(eye_distance(face.eyes));
  const double softness =
      std::max(0.5, distance / kPointsBetweenEyes *
                        std::lerp(kSharpEdge, kBlurredEdge, blur_of(study, face)));
  for (const EyeParts& eye : face.sides) {
    const float trust = eye_trust(study, face, eye);
    const Outline opening = enclosed(eye.upper_lid, eye.lower_lid);
    const cv::Rect box =
        (cv::boundingRect(opening) + cv::Size(8, 8) - cv::Point(4, 4)) & cv::Rect({}, study.size);
    if (trust == 0 || box.empty()) continue;
    cv::Mat1f own = density(box);
    const cv::Mat1b regions = study.regions(box);
    const float iris =
        std::clamp(static_cast<float>(cv::mean(own, regions == kIris)[0]) * kIrisKept,
                   kEye.lightest_iris, kEye.darkest_iris);
    const cv::Point2f corner = box.tl();
    cv::Mat1b lid = cv::Mat1b::zeros(box.size());
    for (size_t i = 1; i < eye.upper_lid.size(); ++i)
      cv::line(lid, eye.upper_lid[i - 1] - corner, eye.upper_lid[i] - corner, 255);
    const cv::Mat1f from_lid = distance_to(lid);
    const cv::Point2f middle = (eye.upper_lid.front() + eye.upper_lid.back()) / 2;
    const float half = length_of(eye.upper_lid.front() - middle) + 1e-3F;
    const Catchlight glint = catchlight_of(study, face, eye);
    const auto radii = [&](cv::Point2f at) {
      return length_of(at + corner - eye.iris) / eye.iris_radius;
    };
    const cv::Mat1f model = for_places(box.size(), [&](cv::Point2f at) {
      const float shade = smoothstep(kLidShadow * eye.iris_radius, 0, from_lid(cv::Point(at)));
      const float white =
          kEye.white + kEye.corners * smoothstep(0.5F, 1, length_of(at + corner - middle) / half);
      const float coloured = iris * (kLitIris + kShadedIris * shade) + kEye.rim * kRim(radii(at));
      return kEye.under_lid * shade + std::lerp(std::lerp(white, coloured, kInIris(radii(at))),
                                                kEye.pupil, kInPupil(radii(at)));
    });
    const cv::Mat1f inside = blurred(shares_of(any_of(regions, {kEyeWhite, kIris})), softness);
    const cv::Mat1f lit =
        blurred(for_places(box.size(),
                           [&](cv::Point2f at) {
                             return kInGlint(length_of(at + corner - glint.centre) / glint.radius);
                           }),
                softness * kGlintEdge);
    for_pixels(
        [&](float photo, float modelled, float share, float light) {
          // Tones mix as the paper that they leave, or the darker would always win.
          const float bare =
              std::lerp(std::exp(-photo), std::exp(-modelled), kEye.share * trust * share);
          return -std::log(std::lerp(bare, 1.F, trust * share * light));
        },
        own, cv::Mat1f(blurred(model, softness)), inside, lit)
        .copyTo(own);
    neutral(box) += trust * (blurred(shares_of(regions == kEyeWhite), softness) + lit);
  }
}

void add_eyes(const Study& study, const FaceParts& face, const Hand& hand, Strokes& strokes,
              cv::Mat1b& drawn) {
  constexpr float kLeastTrust = 0.3F;
  constexpr float kSharpened = 1.7F;       // the point for the eyes, whatever the medium
  constexpr float kLowerInLineArt = 0.3F;  // more pressure
  constexpr float kLashes = 0.9F;
  constexpr float kLostToBlur = 0.4F;
  const cv::Point2f up = -turned_right(face.eyes.right - face.eyes.left);
  const auto distance = static_cast<float>(eye_distance(face.eyes));
  const bool outlined = hand.medium.technique == Technique::kOutlines;
  const float size = distance / static_cast<float>(kPointsBetweenEyes) *
                     std::sqrt(kSharpened / hand.medium.line_width);
  const float blur = blur_of(study, face);
  for (const EyeParts& eye : face.sides) {
    const float trust = eye_trust(study, face, eye);
    if (trust < kLeastTrust) continue;
    // From the nose outwards.
    Path upper = lash_line(study, eye, up);
    Path lower = eye.lower_lid;
    const Outline opening = enclosed(upper, lower);
    if (&eye == face.sides.data()) {
      std::ranges::reverse(upper);
      std::ranges::reverse(lower);
    }
    std::vector<float> heavy;
    std::vector<float> light;
    for (size_t i = 0; i < upper.size(); ++i) {
      const float t = share_along(i, upper.size());
      heavy.push_back(trust * kUpperLid.pressure(t));
      light.push_back(trust * kLowerLid.pressure(t) + kLowerInLineArt * hand.line_art());
    }
    const auto add_lid = [&](const Lid& lid, const Path& path,
                             const std::vector<float>& pressures) {
      add_line(hand, path, pressures, (outlined ? lid.stencil_width : lid.width) * size, strokes,
               lid.softness * blur);
    };
    add_lid(kUpperLid, upper, heavy);
    add_lid(kLowerLid, lower, light);
    if (!outlined)
      add_lashes(study, upper, up, trust * (kLashes - kLostToBlur * blur), hand, strokes);
    add_iris(study, face, eye, opening, hand, strokes);
    fill(drawn, opening, 1);
    for (const cv::Point2f& at : opening)
      cv::circle(drawn, at, cvRound(distance / 45), 1, cv::FILLED);
  }
}

}  // namespace facesketch
