// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/subject/cast.h"

#include "core/base/text.h"
#include "core/image/filters.h"
#include "core/image/warp.h"

namespace facesketch {
namespace {

bool is_selected(const Eyes& eyes, const cv::Mat1b& selection) {
  constexpr double kLongestSide = 512;
  if (selection.empty()) return true;
  const cv::Size size = selection.size();
  cv::Mat1b face = cv::Mat1b::zeros(
      scaled(size, std::min(1.0, kLongestSide / std::max(size.width, size.height))));
  fill_on_face(face, transformed(resizing(size, face.size()), eyes), {0, 0.35F}, {0.7F, 0.9F});
  return cv::countNonZero(face & resized(selection, face.size())) > 0;
}

}  // namespace

std::optional<Face> largest_selected(std::vector<Face> faces, const cv::Mat1b& selection) {
  std::erase_if(faces, [&](const Face& face) { return !is_selected(face.eyes, selection); });
  if (faces.empty()) return std::nullopt;
  return std::ranges::max(faces, {}, [](const Face& face) { return eye_distance(face.eyes); });
}

std::optional<size_t> person_at(const std::vector<Eyes>& heads, cv::Point2f place) {
  constexpr double kReach = 2;  // eye distances
  const auto distance = [&](const Eyes& head) {
    return cv::norm(place - between(head)) / eye_distance(head);
  };
  const auto nearest = std::ranges::min_element(heads, {}, distance);
  if (nearest == heads.end() || distance(*nearest) > kReach) return std::nullopt;
  return nearest - heads.begin();
}

FaceChoice by_places(FaceChoice choice, const People& people, const cv::Mat1b& selection) {
  const std::vector<Eyes> heads = people.heads();
  const auto place_of = [&](int number) {
    if (heads.empty()) throw no_face_found();
    if (number <= std::ssize(heads)) return between(heads[number - 1]);
    throw Error(Fault::kUnsuited,
                format(_("There is no face number %d: the faces found are numbered 1 to %d."),
                       number, static_cast<int>(heads.size())));
  };
  if (choice.face > 0) choice.face_at = {place_of(std::exchange(choice.face, 0))};
  for (const int number : std::exchange(choice.left_out, {}))
    choice.left_out_at.push_back(place_of(number));
  // A selection that touches no head only masks the result.
  const auto touched = [&](const Eyes& head) { return is_selected(head, selection); };
  if (!choice.face_at.empty() || std::ranges::none_of(heads, touched)) return choice;
  for (const Eyes& head : heads) {
    if (!touched(head)) choice.left_out_at.push_back(between(head));
  }
  return choice;
}

Cast choose_cast(const People& people, const FaceChoice& choice) {
  const std::vector<Eyes> heads = people.heads();
  Cast cast{.faces = {}, .exclusive = !choice.face_at.empty()};
  std::vector<bool> wanted(heads.size(), !cast.exclusive);
  for (const cv::Point2f& place : choice.face_at) {
    const std::optional<size_t> person = person_at(heads, place);
    if (!person) {
      throw Error(Fault::kUnsuited, format(_("There is no face at %.0f, %.0f."), place.x, place.y));
    }
    wanted[*person] = true;
  }
  for (const cv::Point2f& place : choice.left_out_at) {
    // Someone who is left out stays so, even if their head is no longer found.
    if (const std::optional<size_t> person = person_at(heads, place)) {
      wanted[*person] = false;
    } else if (!heads.empty()) {
      const Eyes& like = heads.front();
      cast.others.push_back({transformed(shifting(place - between(like)), like), {}});
    }
  }
  for (size_t i = 0; i < heads.size(); ++i) {
    const auto& [face, seen] = people.persons[i];
    const bool frontal = seen == Person::Seen::kFromTheFront;
    (!wanted[i] ? cast.others : frontal ? cast.faces : cast.profiles).push_back(face);
  }
  if (cast.faces.empty() && cast.profiles.empty() && !cast.others.empty()) {
    throw Error(Fault::kUnsuited, _("Every face is left out, so there is nobody to draw."));
  }
  return cast;
}

}  // namespace facesketch
