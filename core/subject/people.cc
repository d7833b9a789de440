// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/subject/people.h"

#include "core/face/checks.h"
#include "core/image/filters.h"
#include "core/image/warp.h"
#include "core/subject/missed_heads.h"

namespace facesketch {

namespace {

// What the user has said is to be drawn; empty if nothing.
cv::Mat1b users_matte(const Input& input, const Survey& survey, const std::vector<TouchUp>& kept) {
  if (!input.mask.empty()) return input.mask;
  if (is_cut_out(input.alpha)) return input.alpha;
  if (kept.empty()) return {};
  const cv::Size size = at_most(input.picture.size(), static_cast<double>(survey.picture.total()));
  return touched_up(cv::Mat1b::zeros(size), resized(input.picture, size), kept,
                    resizing(input.picture.size(), size));
}

void add_missed(const Input& input, const Survey& survey, const PeopleOptions& options,
                People& people) {
  for (Person& person : people.persons) {
    if (person.face.landmarks.empty() && !is_human(survey, person.face.eyes))
      person.seen = Person::Seen::kAsAnAnimal;
  }
  std::vector<Eyes> known = people.heads();
  std::ranges::copy(options.false_faces, std::back_inserter(known));
  for (const Eyes& head : missed_heads(survey, known))
    people.persons.push_back({{head, {}}, Person::Seen::kInProfile});
  if (!people.persons.empty() || !options.false_faces.empty()) return;
  const cv::Mat1b matte = users_matte(input, survey, options.kept);
  if (matte.empty()) return;
  if (const std::optional<Eyes> head = animal_head(survey, matte, input.picture.size()))
    people.persons.push_back({{*head, {}}, Person::Seen::kAsAnAnimal});
}

}  // namespace

std::vector<Eyes> People::heads() const {
  std::vector<Eyes> all;
  all.reserve(persons.size());
  for (const Person& person : persons) all.push_back(head_of(person.face));
  return all;
}

bool is_cut_out(const cv::Mat1b& alpha) {
  constexpr double kLeastClearShare = 0.01;
  return !alpha.empty() &&
         cv::countNonZero(alpha < 128) > kLeastClearShare * static_cast<double>(alpha.total());
}

Heads corrected_heads(const cv::Mat3b& picture, Heads heads, const std::vector<Eyes>& placed,
                      const std::vector<Eyes>& false_faces) {
  const auto drop = [&](const Eyes& eyes) {
    const auto there = [&](const Face& face) {
      return same_face(face.eyes, eyes) || same_face(head_of(face), eyes);
    };
    std::erase_if(heads.faces, there);
    std::erase_if(heads.profiles, there);
  };
  std::ranges::for_each(false_faces, drop);
  for (const Eyes& eyes : placed) {
    check_placed_eyes(eyes, picture.size());
    drop(eyes);
    heads.faces.push_back(face_at(picture, eyes));
  }
  sort_left_to_right(heads.faces);
  return heads;
}

People find_people(const Input& input, const Heads& heads, const PeopleOptions& options) {
  People people{options.kind, {}};
  for (const Face& face : heads.faces) people.persons.push_back({face});
  if (options.kind != SceneKind::kPhoto) return people;
  for (const Face& face : heads.profiles)
    people.persons.push_back({face, Person::Seen::kInProfile});

  const cv::Mat3b& picture = input.picture;
  std::vector<Face> known = heads.faces;
  std::ranges::copy(heads.profiles, std::back_inserter(known));
  // A training pair's frame is worth the closest look.
  if (options.only_these) known.clear();
  const Survey survey = survey_of(picture, turn_to_upright(heads.faces, picture.size()), known);
  if (!options.only_these) add_missed(input, survey, options, people);
  std::ranges::stable_sort(people.persons, {},
                           [](const Person& person) { return between(person.face.eyes).x; });

  std::vector<Eyes> humans;
  std::vector<Eyes> frontal;
  for (const auto& [face, seen] : people.persons) {
    if (seen != Person::Seen::kAsAnAnimal) humans.push_back(head_of(face));
    if (seen == Person::Seen::kFromTheFront && frontality(face) == 1) frontal.push_back(face.eyes);
  }
  people.shows_nobody = humans.empty() && !survey.shows_someone();
  people.cutouts = cut_out(picture, survey, people.shows_nobody ? humans : people.heads(), frontal);
  people.levels = measure_levels(picture, survey.picture, people.heads());
  for (size_t i = 0; i < people.persons.size(); ++i) {
    if (people.persons[i].seen == Person::Seen::kAsAnAnimal)
      people.levels[i].cheeks = Levels().cheeks;
  }
  return people;
}

}  // namespace facesketch
