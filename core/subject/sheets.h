// SPDX-License-Identifier: GPL-3.0-or-later
// A page's part of the picture, with its people cut out.
#pragma once

#include "core/face/parts.h"
#include "core/subject/people.h"

namespace facesketch {

// All on the fine sheet. The user's brush strokes are not in them yet.
struct Sheets {
  SceneKind kind;
  Layout layout;
  cv::Mat3b picture;               // a drawing is in full black on white paper
  std::vector<FaceParts> faces{};  // of those that have landmarks
  // These are empty where the kind has no use for them.
  cv::Mat1b matte{};
  cv::Mat1b left_out{};  // the matte of those who are not drawn
  cv::Mat3b parts{};     // see Part
  cv::Mat1b fur{};
  LevelFields levels{};
  bool own_matte = false;     // the user gave it
  bool shows_nobody = false;  // so that the matte is the whole picture
};

Sheets sheets_of(const Input& input, const People& people, const Layout& layout);

}  // namespace facesketch
