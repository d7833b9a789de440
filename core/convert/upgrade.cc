// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/convert/upgrade.h"

#include "core/convert/following.h"
#include "core/image/warp.h"

namespace facesketch {

namespace {

// In eye distances, for the face that is worst placed. Eyes that were placed by hand need not be
// found, if others are.
double misfit(const Recipe& recipe, const cv::Matx23d& move, const std::vector<Face>& faces) {
  double worst = -1;
  for (const Eyes& drawn : recipe.eyes_drawn) {
    Eyes eyes = transformed(move, drawn);
    if (mirrors(move)) std::swap(eyes.left, eyes.right);
    double least = INFINITY;
    for (const Face& face : faces)
      least = std::min(least, std::max(cv::norm(face.eyes.left - eyes.left),
                                       cv::norm(face.eyes.right - eyes.right)) /
                                  eye_distance(eyes));
    const bool placed = std::ranges::any_of(recipe.options.faces.eyes,
                                            [&](const Eyes& own) { return same_face(own, drawn); });
    if (!placed || least < 1) worst = std::max(worst, least);
  }
  return worst < 0 ? INFINITY : worst;
}

// Of the flips, turns and scalings, the one that takes the eyes that were drawn to the faces.
std::optional<cv::Matx23d> move_by_eyes(const Recipe& recipe, cv::Size picture,
                                        const std::vector<Face>& faces) {
  constexpr double kMostMisfit = 0.3;
  constexpr double kScalingsPenalty = 0.08;  // it has a free number to fit with
  if (recipe.eyes_drawn.empty()) return std::nullopt;
  std::optional<cv::Matx23d> best;
  double least = kMostMisfit;
  for (const cv::Size before : {picture, cv::Size(picture.height, picture.width)}) {
    for (const cv::Matx23d& way : ways_to_lay(before, picture)) {
      if (std::abs(std::hypot(way(0, 0), way(1, 0)) - 1) > 1e-9) continue;
      std::vector<double> scales = {1};
      for (const Face& face : faces)
        scales.push_back(cv::norm(transformed(inverted(way), between(face.eyes))) /
                         cv::norm(between(recipe.eyes_drawn[0])));
      for (const double scale : scales) {
        const cv::Matx23d move = chained(way, {scale, 0, 0, 0, scale, 0});
        const double own = misfit(recipe, move, faces) + (scale == 1 ? 0 : kScalingsPenalty);
        if (own < least) std::tie(least, best) = std::pair(own, move);
      }
    }
  }
  return best;
}

}  // namespace

std::optional<Recipe> upgraded(Recipe recipe, const cv::Mat3b& picture,
                               const std::vector<cv::Matx23d>& hints) {
  FaceChoice& choice = recipe.options.faces;
  const bool old = recipe.version.starts_with("0.1.") || recipe.version.starts_with("0.2.");
  if (!old || (!choice.has_places() && choice.face == 0 && choice.left_out.empty())) return recipe;
  const Heads found = find_heads(picture);
  const std::optional<cv::Matx23d> move =
      hints.empty() ? move_by_eyes(recipe, picture.size(), found.faces) : hints[0];
  if (!move) return std::nullopt;
  choice = moved_places(choice, *move, picture.size());
  std::vector<Face> counted =
      corrected_heads(picture, found, choice.eyes, choice.false_faces).faces;
  std::ranges::stable_sort(counted, {}, [&](const Face& face) {
    return transformed(inverted(*move), between(face.eyes)).x;
  });
  std::vector<int> numbers = choice.left_out;
  numbers.push_back(choice.face);
  if (std::ranges::max(numbers) > std::ssize(counted)) return std::nullopt;
  if (choice.face > 0) choice.face_at = {between(counted[std::exchange(choice.face, 0) - 1].eyes)};
  for (const int number : std::exchange(choice.left_out, {}))
    choice.left_out_at.push_back(between(counted[number - 1].eyes));
  return recipe;
}

}  // namespace facesketch
