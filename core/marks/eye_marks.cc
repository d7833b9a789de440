// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/marks/eye_marks.h"

#include <cmath>
#include <functional>

#include "core/base/opencv.h"
#include "core/marks/line.h"

namespace facesketch {
namespace {

// The lashes lie just above the mesh's lid. The whole line moves to where it is darkest.
Path lash_line(const Study& study, const EyeParts& eye, cv::Point2f up) {
  float darkest = INFINITY;
  Path best;
  for (int n = -1; n <= 4; ++n) {
    Path path = eye.upper_lid;
    float light = 0;
    for (size_t i = 0; i < path.size(); ++i) {
      const float t = static_cast<float>(i) / static_cast<float>(path.size() - 1);
      path[i] += up * (0.008F * static_cast<float>(n) * (0.5F + 2 * t * (1 - t)));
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

void add_iris(const Study& study, const FaceParts& face, const EyeParts& eye,
              const Outline& opening, const Hand& hand, Strokes& strokes) {
  constexpr float kPupil = 0.4F;  // of the iris
  constexpr int kPupilRings = 5;
  const float trust = eye_trust(study, face, eye);
  const float radius = eye.iris_radius;
  const Catchlight glint = catchlight_of(study, face, eye);
  const auto shows = [&](cv::Point2f at) {
    return cv::norm(at - glint.centre) > glint.radius &&
           cv::pointPolygonTest(opening, at, false) > 0;
  };
  add_visible(circle_of(eye.iris, 0.95F * radius), shows, 0.13F * radius, 0.55F * trust, hand,
              strokes);
  const float ring = kPupil * radius / kPupilRings;
  for (int i = 0; i < kPupilRings; ++i) {
    add_visible(circle_of(eye.iris, (static_cast<float>(i) + 0.5F) * ring), shows, 1.6F * ring,
                trust, hand, strokes);
  }
  // Spokes give the iris its tone where no smudge does.
  const Path rim = circle_of(eye.iris, 0.92F * radius);
  for (size_t i = 0; i + 1 < rim.size(); i += 3) {
    const float shade =
        1 - static_cast<float>(nearest(study.tone, (rim[i] * 3 + eye.iris) / 4)) / 190;
    const float load = std::max(0.F, shade) * trust * (1 - 1.4F * hand.medium.smudge);
    add_visible(resampled({rim[i], eye.iris + (rim[i] - eye.iris) * kPupil}, radius / 12), shows,
                0.17F * radius, std::max(0.F, load), hand, strokes);
  }
}

}  // namespace

float eye_trust(const Study& study, const FaceParts& face, const EyeParts& eye) {
  return eye.clarity * face.frontality * nearest(study.mask, eye.iris);
}

Catchlight catchlight_of(const Study& study, const FaceParts& face, const EyeParts& eye) {
  constexpr float kLeastGlint = 0.06F;
  const cv::Point2f right =
      (face.eyes.right - face.eyes.left) * (eye.iris_radius / eye_distance(face.eyes));
  const cv::Point2f down = turned_right(right);
  // Both eyes see one light, so they are searched together.
  cv::Point2f best = -0.3F * right - 0.2F * down;
  float brightest = kLeastGlint;
  for (int i = 0; i < 7 * 4; ++i) {
    const cv::Point place(i % 7 - 3, i / 7 - 2);
    const cv::Point2f offset = 0.15F * (place.x * right + place.y * down);
    float glint = 0;
    for (const EyeParts& side : face.sides) {
      const auto light = [&](cv::Point2f step) {
        return sample(study.light, side.iris + offset + 0.3F * step);
      };
      glint += light({}) - std::max({light(right), light(-right), light(down)});
    }
    if (glint > brightest) std::tie(brightest, best) = std::pair(glint, offset);
  }
  return {eye.iris + best, 0.16F * eye.iris_radius};
}

void add_eyes(const Study& study, const FaceParts& face, const Hand& hand, Strokes& strokes,
              cv::Mat1b& drawn) {
  const cv::Point2f up = -turned_right(face.eyes.right - face.eyes.left);
  const auto distance = static_cast<float>(eye_distance(face.eyes));
  // The point is sharpened for the eyes, whatever the medium.
  const float size = distance / 150 * std::sqrt(1.7F / hand.medium.line_width);
  for (const EyeParts& eye : face.sides) {
    const float trust = eye_trust(study, face, eye);
    if (trust < 0.3F) continue;
    const Path lashes = lash_line(study, eye, up);
    const bool outer_first = &eye == face.sides.data();
    std::vector<float> upper;
    std::vector<float> lower;
    for (size_t i = 0; i < lashes.size(); ++i) {
      const float t = static_cast<float>(i) / static_cast<float>(lashes.size() - 1);
      const float outward = outer_first ? 1 - t : t;
      upper.push_back(trust * (0.8F + 0.7F * smoothstep(0, 0.6F, outward)));
      lower.push_back(trust * (0.12F + 0.26F * smoothstep(0.2F, 0.9F, outward)));
    }
    add_line(hand, lashes, upper, 1.9F * size, strokes);
    add_line(hand, eye.lower_lid, lower, 0.9F * size, strokes);
    const Outline opening = enclosed(lashes, eye.lower_lid);
    add_iris(study, face, eye, opening, hand, strokes);
    fill(drawn, opening, 1);
    for (const cv::Point2f& at : opening)
      cv::circle(drawn, at, cvRound(distance / 60), 1, cv::FILLED);
  }
}

}  // namespace facesketch
