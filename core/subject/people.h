// SPDX-License-Identifier: GPL-3.0-or-later
// Who is in a picture.
#pragma once

#include "core/subject/face_choice.h"
#include "core/subject/input.h"
#include "core/subject/levels.h"
#include "core/subject/matte.h"

namespace facesketch {

// How a picture is analysed.
enum class SceneKind {
  kPhoto,
  kDrawing,
  kMarks,  // a drawing on white paper, with nothing cut out
  kPlain,  // for the papers' methods: the grey picture as it is
};

// In the source's coordinates.
struct Person {
  enum class Seen { kFromTheFront, kInProfile, kAsAnAnimal };
  Face face;  // without landmarks, if only the head was found
  Seen seen = Seen::kFromTheFront;
};

struct People {
  SceneKind kind;
  std::vector<Person> persons;  // from left to right
  // The rest is of a photo.
  std::vector<Levels> levels{};  // of each person; if there is none, of the picture
  std::vector<Cutout> cutouts{};
  bool shows_nobody = false;

  [[nodiscard]] std::vector<Eyes> heads() const;
};

// The heads that were found, without the false ones and with the eyes that were placed.
Heads corrected_heads(const cv::Mat3b& picture, Heads heads, const std::vector<Eyes>& placed,
                      const std::vector<Eyes>& false_faces);

struct PeopleOptions {
  SceneKind kind;
  std::vector<Eyes> false_faces{};
  std::vector<TouchUp> kept{};  // strokes of the Keep brush, which may show an animal
  bool only_these = false;      // no more heads are looked for
  bool operator==(const PeopleOptions&) const = default;
};

// The `heads`, and those that the detector missed.
People find_people(const Input& input, const Heads& heads, const PeopleOptions& options);

// Whether the layer's own transparency says what is to be drawn.
bool is_cut_out(const cv::Mat1b& alpha);

}  // namespace facesketch
