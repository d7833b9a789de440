// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/face/faces.h"

#include <algorithm>
#include <cmath>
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

// Clear faces score 15 to 35 with the mesh, and pictures without a face stay below 1.
constexpr float kLeastMeshLogit = 4;

bool is_face(const Proposal& proposal, const Fit& fit) {
  return fit.logit > kLeastMeshLogit && coincide(proposal.box, fit.box) &&
         eye_distance(fit.face.eyes) >= kLeastEyeDistance;
}

// Adds to `found` the faces in the windows that it does not hold yet.
void look(const cv::Mat3b& picture, const std::vector<Square>& windows, std::vector<Fit>& found) {
  std::vector<std::vector<Proposal>> by_window(windows.size());
  parallel_for(static_cast<int>(windows.size()),
               [&](int i) { by_window[i] = propose_faces(picture, windows[i]); });
  std::vector<Proposal> proposals;
  for (const auto& some : by_window) proposals.insert(proposals.end(), some.begin(), some.end());
  std::ranges::stable_sort(proposals, std::greater(), &Proposal::logit);

  const auto is_new = [&](const Square& box) {
    return cv::Rect2f({}, picture.size()).contains(box.centre) &&
           std::ranges::none_of(found, [&](const Fit& fit) { return coincide(fit.box, box); });
  };
  for (const Proposal& proposal : proposals) {
    if (!is_new(proposal.box)) continue;
    Fit fit = fit_mesh(picture, proposal.box);
    if (is_face(proposal, fit) && is_new(fit.box)) found.push_back(std::move(fit));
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

// An ordinary portrait takes one look. Only other pictures pay for more.
std::vector<Fit> search(const cv::Mat3b& picture) {
  const cv::Point2f centre = cv::Point2f(cv::Point(picture.cols - 1, picture.rows - 1)) / 2;
  const double longest = std::max(picture.cols, picture.rows);
  std::vector<Fit> found;
  look(picture, {{centre, longest, 0}}, found);
  if (found.empty()) look(picture, {{centre, 2 * longest, 0}}, found);  // a close-up

  // Look closer while nothing is found, or faces are so small that others may have been missed.
  for (const int zoom : {2, 4, 8}) {
    const double side = longest / zoom;
    const auto is_small = [&](const Fit& fit) { return fit.box.side < side / 4; };
    const bool promising = found.empty() ? zoom <= 4 : std::ranges::any_of(found, is_small);
    if (!promising || side < 96) break;
    look(picture, tiles(picture.size(), side), found);
  }

  if (found.empty()) {  // on its side or upside down
    constexpr double kQuarter = std::numbers::pi / 2;
    look(picture,
         {{centre, longest, kQuarter},
          {centre, longest, -kQuarter},
          {centre, longest, 2 * kQuarter}},
         found);
  }
  return found;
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
  const std::vector<Fit> found = search(reduced);

  // The mesh is steadiest when the crop comes from its own landmarks.
  std::vector<Face> faces(found.size());
  parallel_for(static_cast<int>(found.size()), [&](int i) {
    const Square& box = found[i].box;
    const cv::Point2f centre = box.centre * step + cv::Point2f(step - 1, step - 1) / 2;
    faces[i] = fit_mesh(picture, {centre, box.side * step, box.turn}).face;
  });
  std::ranges::stable_sort(faces, {},
                           [](const Face& face) { return face.eyes.left.x + face.eyes.right.x; });
  return faces;
}

Face largest_face(const cv::Mat3b& picture) {
  const std::vector<Face> faces = find_faces(picture);
  if (faces.empty()) {
    throw Error(Fault::kNoFace, _("No face was found. If there is one with both eyes in view, "
                                  "place the eyes by hand (--eyes X1,Y1,X2,Y2)."));
  }
  return std::ranges::max(faces, {}, [](const Face& face) { return eye_distance(face.eyes); });
}

Face face_at(const cv::Mat3b& picture, const Eyes& eyes) {
  const cv::Point2f across = eyes.right - eyes.left;
  const cv::Point2f centre =
      (eyes.left + eyes.right) / 2 + 0.45F * cv::Point2f(-across.y, across.x);
  const Fit first =
      fit_mesh(picture, {centre, 2.65 * eye_distance(eyes), std::atan2(across.y, across.x)});
  const Fit fit = fit_mesh(picture, first.box);
  const double error = std::max(cv::norm(fit.face.eyes.left - eyes.left),
                                cv::norm(fit.face.eyes.right - eyes.right));
  if (fit.logit <= kLeastMeshLogit || error > 0.45 * eye_distance(eyes)) return {eyes, {}};
  return {eyes, fit.face.landmarks};
}

}  // namespace facesketch
