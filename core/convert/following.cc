// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/convert/following.h"

#include "core/base/opencv.h"
#include "core/base/text.h"
#include "core/convert/upgrade.h"
#include "core/image/filters.h"
#include "core/image/warp.h"

namespace facesketch {

namespace {

constexpr int kCells = 24;  // along each side

cv::Mat1b overview_of(const cv::Mat3b& picture) {
  constexpr double kPixels = 250'000;
  return grey_of(resized(picture, at_most(picture.size(), kPixels)));
}

// "<", ">" or "="; and "?" where `from_overview` leaves a cell empty.
std::string comparisons(const cv::Mat1b& overview, const cv::Matx23d& from_overview,
                        cv::Size frame) {
  constexpr int kSamples = 8;  // along a cell
  constexpr int kAlike = 2;    // levels
  const cv::Size cells(kCells, kCells);
  const cv::Matx23d samples_from_overview =
      chained(resizing(frame, cells * kSamples), from_overview);
  const cv::Mat1b levels = resized(warp(overview, samples_from_overview, cells * kSamples), cells);
  const cv::Mat1b known =
      resized(coverage(overview.size(), samples_from_overview, cells * kSamples), cells) > 240;
  std::string text;
  for (int i = 0; i < kCells * (kCells - 1); ++i) {
    const cv::Point cell(i % kCells, i / kCells);
    for (const auto& [first, second] :
         {std::pair(cell, cell + cv::Point(0, 1)), {{cell.y, cell.x}, {cell.y + 1, cell.x}}}) {
      const int step = levels(second) - levels(first);
      text += known(first) == 0 || known(second) == 0 ? '?'
              : step > kAlike                         ? '<'
              : step < -kAlike                        ? '>'
                                                      : '=';
    }
  }
  return text;
}

// From 0 to 1; none if too little can be compared.
std::optional<double> agreement(const std::string& first, const std::string& second) {
  constexpr int kFewest = 16;
  constexpr double kHalfAgreed = 0.5;
  double agreed = 0;
  int count = 0;
  for (size_t i = 0; i < std::min(first.size(), second.size()); ++i) {
    if (second[i] == '?' || (first[i] == '=' && second[i] == '=')) continue;
    ++count;
    agreed += first[i] == second[i] ? 1 : first[i] == '=' || second[i] == '=' ? kHalfAgreed : 0;
  }
  return count < kFewest ? std::nullopt : std::optional(agreed / count);
}

bool is_corrected(const ConvertOptions& options) {
  return options.faces.has_places() || !options.local.empty();
}

ConvertOptions moved(ConvertOptions options, const cv::Matx23d& move, cv::Size picture) {
  options.faces = moved_places(options.faces, move, picture);
  for (LocalChange& change : options.local) {
    for (std::vector<cv::Point2f>& ring : change.outline) cv::transform(ring, ring, move);
    change.feather = static_cast<float>(change.feather * scale_of(move));
  }
  return options;
}

// From the pixels of the recipe's picture to those of this one. It tries the `hints`, and each
// flip and quarter turn with any scaling. None if this seems to be another picture.
std::optional<cv::Matx23d> find_move(const Recipe& recipe, const cv::Mat3b& picture,
                                     const std::vector<cv::Matx23d>& hints) {
  // A hint has only to be plausible. Without one, a slight crop must not pass for a scaling.
  constexpr double kPlausible = 0.75;
  constexpr double kSure = 0.92;
  constexpr double kHintsBonus = 0.015;
  if (recipe.picture.empty()) return shifting({});
  if (recipe.fingerprint.empty()) return resizing(recipe.picture, picture.size());
  const cv::Mat1b overview = overview_of(picture);
  std::vector<cv::Matx23d> ways = hints;
  std::ranges::copy(ways_to_lay(recipe.picture, picture.size()), std::back_inserter(ways));
  std::optional<cv::Matx23d> best;
  double most = 0;
  for (size_t i = 0; i < ways.size(); ++i) {
    if (!(scale_of(ways[i]) > 1e-4 && scale_of(ways[i]) < 1e4)) continue;
    const bool hinted = i < hints.size();
    const std::string seen =
        comparisons(overview, chained(inverted(ways[i]), resizing(overview.size(), picture.size())),
                    recipe.picture);
    const double least = hinted ? kPlausible : kSure;
    const double score = agreement(recipe.fingerprint, seen)
                             .value_or(hinted || seen == recipe.fingerprint ? least : 0);
    if (score < least || score + (hinted ? kHintsBonus : 0) <= most) continue;
    most = score + (hinted ? kHintsBonus : 0);
    best = ways[i];
  }
  return best;
}

}  // namespace

std::string fingerprint_of(const cv::Mat3b& picture) {
  const cv::Mat1b overview = overview_of(picture);
  return comparisons(overview, shifting({}), overview.size());
}

std::vector<cv::Matx23d> ways_to_lay(cv::Size from, cv::Size to) {
  std::vector<cv::Matx23d> ways;
  for (const cv::Matx23d& flip : {shifting({}), cv::Matx23d(-1, 0, from.width - 1, 0, 1, 0)}) {
    for (int quarters = 0; quarters < 4; ++quarters) {
      const Turn turn{quarters, from};
      ways.push_back(chained(resizing(turn.turned_size(), to), chained(turn.transform(), flip)));
    }
  }
  return ways;
}

ConvertOptions without_corrections(ConvertOptions options) {
  options.faces = {.mask = options.faces.mask, .aligned = options.faces.aligned};
  options.local.clear();
  return options;
}

Followed with_corrections(ConvertOptions chosen, const Recipe& recipe, const cv::Mat3b& picture,
                          const std::vector<cv::Matx23d>& hints) {
  const std::optional<Recipe> current = upgraded(recipe, picture, hints);
  const bool own_mask =
      !chosen.faces.mask.empty() && chosen.faces.mask == recipe.options.faces.mask;
  std::optional<cv::Matx23d> move;
  if (current)
    move = is_corrected(current->options) || own_mask ? find_move(*current, picture, hints)
                                                      : shifting({});
  const std::string dropped = _(
      "The picture has changed in a way that its corrections cannot follow, so they are dropped.");
  Followed followed{chosen};
  // A mask's file covers the picture as that was.
  if (own_mask && !recipe.picture.empty() &&
      (!move || cv::norm(*move - resizing(recipe.picture, picture.size()), cv::NORM_INF) > 0.5)) {
    followed.options.faces.mask.clear();
    followed.note =
        _("The picture has changed in a way that its mask cannot follow, so that is dropped.");
  }
  if (!current || !move) return {followed.options, dropped};

  ConvertOptions own = moved(current->options, *move, picture.size());
  if (std::erase_if(own.faces.face_at, [&](cv::Point2f at) {
        return !cv::Rect2f({}, picture.size()).contains(at);
      }) > 0)
    followed.note =
        _("The face that was picked is no longer in the picture, so the others are drawn.");
  FaceChoice& choice = followed.options.faces;
  if (choice.face == 0 && choice.left_out.empty() && choice.face_at.empty() &&
      choice.left_out_at.empty()) {
    std::tie(choice.face, choice.left_out, choice.face_at, choice.left_out_at) =
        std::tie(own.faces.face, own.faces.left_out, own.faces.face_at, own.faces.left_out_at);
  }
  for (const auto pairs : {&FaceChoice::eyes, &FaceChoice::false_faces, &FaceChoice::irises}) {
    if ((choice.*pairs).empty()) choice.*pairs = own.faces.*pairs;
  }
  if (choice.touch_ups.empty()) choice.touch_ups = own.faces.touch_ups;
  if (followed.options.local.empty()) followed.options.local = own.local;
  return followed;
}

}  // namespace facesketch
