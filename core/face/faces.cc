// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/face/faces.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <opencv2/imgproc.hpp>

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/face/detector.h"
#include "core/face/frame.h"

namespace facesketch {
namespace {

// A picture is searched at no less than this many pixels along its longer side.
constexpr int kSearchSide = 1000;
constexpr double kLeastEyeDistance = 4;
constexpr float kLeastMeshLogit = 4;

// What the two networks make of one place. With the mesh, clear faces score 15 to 35, faces upside
// down or in bare outline up to 10, and other things below 1.
struct Detection {
  Proposal proposal;
  Fit fit;

  [[nodiscard]] bool is_face() const {
    return fit.logit > (proposal.logit > 0.5 ? 0 : kLeastMeshLogit) &&
           coincide(proposal.box, fit.box) && eye_distance(fit.face.eyes) >= kLeastEyeDistance;
  }
  [[nodiscard]] bool is_clear() const { return proposal.logit > 0.5 && fit.logit > 12; }

  // Seen from the front, the eyes are about 0.38 of the face's height apart.
  [[nodiscard]] bool is_profile() const {
    return eye_distance(fit.face.eyes) < 0.265 * fit.box.side;
  }

  // Most faces are upright, so another reading must be plainly better.
  [[nodiscard]] double score() const {
    return fit.logit + 8 * proposal.logit + 3 * std::cos(fit.box.turn);
  }
};

// From a poor box, the mesh takes a few steps to settle on a face, or to lose it.
Detection examine(const cv::Mat3b& picture, const Proposal& proposal) {
  Detection detection{proposal, fit_mesh(picture, proposal.box)};
  for (int step = 0; step < 3 && !detection.is_clear() && detection.fit.logit > -1; ++step) {
    detection.fit = fit_mesh(picture, detection.fit.box);
  }
  return detection;
}

// Adds the faces in the windows to `found`, where each replaces any less credible one in its place.
void look(const cv::Mat3b& picture, const std::vector<Square>& windows,
          std::vector<Detection>& found) {
  std::vector<std::vector<Proposal>> by_window(windows.size());
  parallel_for(static_cast<int>(windows.size()),
               [&](int i) { by_window[i] = propose_faces(picture, windows[i]); });
  std::vector<Proposal> proposals;
  for (const auto& some : by_window) proposals.insert(proposals.end(), some.begin(), some.end());
  std::ranges::stable_sort(proposals, std::greater(), &Proposal::logit);

  for (const Proposal& proposal : proposals) {
    const auto settles_it = [&](const Detection& other) {
      return coincide(other.fit.box, proposal.box) &&
             (other.is_clear() || other.proposal.logit > proposal.logit + 1);
    };
    if (!cv::Rect2f({}, picture.size()).contains(proposal.box.centre)) continue;
    if (std::ranges::any_of(found, settles_it)) continue;
    const Detection detection = examine(picture, proposal);
    const auto rival = [&](const Detection& other) {
      return coincide(other.fit.box, detection.fit.box);
    };
    const auto better = [&](const Detection& other) {
      return rival(other) && other.score() >= detection.score();
    };
    if (!detection.is_face() || std::ranges::any_of(found, better)) continue;
    std::erase_if(found, rival);
    found.push_back(detection);
  }
}

// Windows of the given side that cover the picture and overlap by at least a quarter.
std::vector<Square> tiles(cv::Size picture, double side) {
  const auto centres = [&](int length) {
    const int gaps = std::max(0, cvCeil((length - side) / (0.75 * side)));
    std::vector<float> result;
    for (int i = 0; i <= gaps; ++i) {
      result.push_back(
          static_cast<float>(gaps == 0 ? length / 2.0 : side / 2 + (length - side) * i / gaps));
    }
    return result;
  };
  std::vector<Square> windows;
  for (const float y : centres(picture.height)) {
    for (const float x : centres(picture.width)) windows.push_back({{x, y}, side, 0});
  }
  return windows;
}

// The networks learnt from photos, and may miss a face in bare outline until its lines are smudged
// into shading.
std::vector<Detection> search_smudged(const cv::Mat3b& picture, const Square& whole) {
  std::vector<Detection> found;
  const double scale = 250 / whole.side;  // sigmas are in pixels of this small copy
  cv::Mat3b small;
  cv::resize(picture, small, {cvCeil(picture.cols * scale), cvCeil(picture.rows * scale)}, 0, 0,
             cv::INTER_AREA);
  for (const double sigma : {1.5, 3.0}) {
    cv::Mat3b fine;
    cv::Mat3b wide;
    cv::Mat3b smudged;
    cv::GaussianBlur(small, fine, {}, sigma);
    cv::GaussianBlur(small, wide, {}, 3 * sigma);
    cv::resize(0.5 * fine + 0.5 * wide, smudged, picture.size());
    look(smudged, {whole}, found);
  }
  std::erase_if(found, [](const Detection& face) { return face.fit.logit <= kLeastMeshLogit; });
  return found;
}

// An ordinary portrait takes one look. Only other pictures pay for more.
std::vector<Detection> search(const cv::Mat3b& picture) {
  constexpr double kQuarter = std::numbers::pi / 2;
  const cv::Point2f centre = cv::Point2f(cv::Point(picture.cols - 1, picture.rows - 1)) / 2;
  const double longest = std::max(picture.cols, picture.rows);
  std::vector<Detection> found;
  const auto unsure = [&] { return std::ranges::none_of(found, &Detection::is_clear); };
  look(picture, {{centre, longest, 0}}, found);
  if (unsure()) look(picture, {{centre, 2 * longest, 0}}, found);  // a close-up
  if (unsure()) {
    look(picture,
         {{centre, longest, kQuarter},
          {centre, longest, -kQuarter},
          {centre, longest, 2 * kQuarter}},
         found);
  }

  // Look closer while nothing is found, and wherever smaller faces may have been missed.
  for (const int zoom : {2, 4, 8}) {
    const double side = longest / zoom;
    const auto is_small = [&](const Detection& face) { return face.fit.box.side < side / 4; };
    const bool group = zoom == 2 && found.size() > 1;
    const bool promising = found.empty()
                               ? zoom <= 4 && side >= 96
                               : (group || std::ranges::any_of(found, is_small)) && side >= 48;
    if (!promising) break;
    look(picture, tiles(picture.size(), side), found);
  }
  return found.empty() ? search_smudged(picture, {centre, longest, 0}) : found;
}

}  // namespace

std::vector<Face> find_faces(const cv::Mat3b& picture) {
  cv::Mat3b reduced = picture;
  float step = 1;
  while (std::max(reduced.cols, reduced.rows) >= 2 * kSearchSide &&
         std::min(reduced.cols, reduced.rows) > 1) {
    cv::resize(reduced, reduced, {}, 0.5, 0.5, cv::INTER_AREA);
    step *= 2;
  }
  std::vector<Detection> found = search(reduced);
  std::erase_if(found, std::mem_fn(&Detection::is_profile));

  // The mesh is steadiest when the crop comes from its own landmarks.
  std::vector<Face> faces(found.size());
  parallel_for(static_cast<int>(found.size()), [&](int i) {
    const Square& box = found[i].fit.box;
    const cv::Point2f centre = box.centre * step + cv::Point2f(step - 1, step - 1) / 2;
    faces[i] = fit_mesh(picture, {centre, box.side * step, box.turn}).face;
  });
  std::ranges::stable_sort(faces, {}, [](const Face& face) { return between(face.eyes).x; });
  return faces;
}

Error no_face_found() {
  return {Fault::kNoFace, _("No face was found. If there is one with both eyes in view, "
                            "place the eyes by hand (--eyes X1,Y1,X2,Y2).")};
}

Face largest_face(const cv::Mat3b& picture) {
  const std::vector<Face> faces = find_faces(picture);
  if (faces.empty()) throw no_face_found();
  return std::ranges::max(faces, {}, [](const Face& face) { return eye_distance(face.eyes); });
}

Face face_at(const cv::Mat3b& picture, const Eyes& eyes) {
  const cv::Point2f across = eyes.right - eyes.left;
  const cv::Point2f centre = on_face(eyes, {0, 0.45F});
  const Fit first =
      fit_mesh(picture, {centre, 2.65 * eye_distance(eyes), std::atan2(across.y, across.x)});
  const Fit fit = fit_mesh(picture, first.box);
  const double error = std::max(cv::norm(fit.face.eyes.left - eyes.left),
                                cv::norm(fit.face.eyes.right - eyes.right));
  if (fit.logit <= kLeastMeshLogit || error > 0.45 * eye_distance(eyes)) return {eyes, {}};
  return {eyes, fit.face.landmarks};
}

}  // namespace facesketch
