// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/face/scan.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <opencv2/imgproc.hpp>
#include <optional>

#include "core/base/parallel.h"

namespace facesketch {
namespace {

// Sides are in pixels of the picture that is scanned.
constexpr double kLeastEyeDistance = 4;
constexpr double kLeastWindow = 96;
constexpr double kWindowPerFace = 16;  // for the smallest face that is found without fail

constexpr float kSureProposal = 0.5F;
constexpr size_t kFewWindows = 3;

bool is_clear(const Detection& face) {
  return face.proposal.logit > kSureProposal && face.fit.logit > kSureMeshLogit;
}

// Many windows give many chances to see a face in foliage or fur, so more is asked of them.
bool is_face(const Detection& face, bool one_of_many) {
  const bool proposed = face.proposal.logit > kSureProposal;
  const float least = one_of_many ? (proposed ? kLeastMeshLogit : kSureMeshLogit)
                                  : (proposed ? 0 : kLeastMeshLogit);
  return face.fit.logit > least && coincide(face.proposal.box, face.fit.box) &&
         eye_distance(face.fit.face.eyes) >= kLeastEyeDistance;
}

// Most faces are upright, so another reading must be plainly better.
double score(const Detection& face) {
  constexpr double kProposalWeight = 8;
  constexpr double kUprightBonus = 3;
  return face.fit.logit + kProposalWeight * face.proposal.logit +
         kUprightBonus * std::cos(face.fit.box.turn);
}

// From a poor box, the mesh takes a few steps to settle on a face, or to lose it.
Detection examine(const cv::Mat3b& picture, const Proposal& proposal) {
  constexpr int kMostSteps = 3;
  Detection face{proposal, fit_mesh(picture, proposal.box)};
  for (int step = 0; step < kMostSteps && !is_clear(face) && face.fit.logit > -1; ++step) {
    face.fit = fit_mesh(picture, face.fit.box);
  }
  return face;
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

  const auto is_settled = [&](const Proposal& proposal) {
    return !cv::Rect2f({}, picture.size()).contains(proposal.box.centre) ||
           std::ranges::any_of(found, [&](const Detection& other) {
             return coincide(other.fit.box, proposal.box) &&
                    (is_clear(other) || other.proposal.logit > proposal.logit + 1);
           });
  };
  // The likeliest proposal in each place needs examining whatever the others turn out to be.
  std::vector<size_t> leaders;
  for (size_t i = 0; i < proposals.size(); ++i) {
    const auto same = [&](size_t other) {
      return coincide(proposals[other].box, proposals[i].box);
    };
    if (!is_settled(proposals[i]) && std::ranges::none_of(leaders, same)) leaders.push_back(i);
  }
  std::vector<std::optional<Detection>> examined(proposals.size());
  parallel_for(static_cast<int>(leaders.size()),
               [&](int i) { examined[leaders[i]] = examine(picture, proposals[leaders[i]]); });

  for (size_t i = 0; i < proposals.size(); ++i) {
    if (is_settled(proposals[i])) continue;
    const Detection detection = examined[i] ? *examined[i] : examine(picture, proposals[i]);
    const auto rival = [&](const Detection& other) {
      return coincide(other.fit.box, detection.fit.box);
    };
    const auto better = [&](const Detection& other) {
      return rival(other) && score(other) >= score(detection);
    };
    if (!is_face(detection, windows.size() > kFewWindows) || std::ranges::any_of(found, better))
      continue;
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
std::vector<Detection> scan_smudged(const cv::Mat3b& picture, const Square& whole) {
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

Square whole_of(const cv::Mat3b& picture) {
  return {cv::Point2f(cv::Point(picture.cols - 1, picture.rows - 1)) / 2,
          static_cast<double>(std::max(picture.cols, picture.rows)), 0};
}

}  // namespace

// Seen from the front, the eyes are about 0.38 of the face's height apart.
bool Detection::is_profile() const {
  constexpr double kLeastShare = 0.265;
  return eye_distance(fit.face.eyes) < kLeastShare * fit.box.side;
}

// An ordinary portrait takes one look. Only other pictures pay for more.
std::vector<Detection> scan_whole(const cv::Mat3b& picture) {
  constexpr double kQuarter = std::numbers::pi / 2;
  const auto [centre, side, turn] = whole_of(picture);
  std::vector<Detection> found;
  const auto unsure = [&] { return std::ranges::none_of(found, is_clear); };
  look(picture, {{centre, side, 0}}, found);
  if (unsure()) look(picture, {{centre, 2 * side, 0}}, found);  // a close-up
  if (unsure()) {
    look(picture,
         {{centre, side, kQuarter}, {centre, side, -kQuarter}, {centre, side, 2 * kQuarter}},
         found);
  }
  return found;
}

void scan_closer(const cv::Mat3b& picture, std::vector<Detection>& found) {
  constexpr double kSmallestShare = 1.0 / 8;  // of the largest face
  constexpr double kMostZoomInACrowd = 5;
  constexpr double kMostZoom = 12;
  constexpr double kLargestStep = 3;  // windows overlap by a face that the last step could see
  constexpr double kLeastStep = 1.25;
  const Square whole = whole_of(picture);
  for (double side = whole.side;;) {
    double largest = 0;
    for (const Detection& face : found) {
      if (is_clear(face)) largest = std::max(largest, face.fit.box.side);
    }
    const double last = largest > 0 ? std::max({kWindowPerFace * kSmallestShare * largest,
                                                whole.side / kMostZoomInACrowd, kLeastWindow})
                                    : std::max(whole.side / kMostZoom, 2 * kLeastWindow);
    if (side < kLeastStep * last) break;
    side /= std::pow(side / last, 1 / std::ceil(std::log(side / last) / std::log(kLargestStep)));
    look(picture, tiles(picture.size(), side), found);
  }
  if (found.empty()) found = scan_smudged(picture, whole);
}

}  // namespace facesketch
