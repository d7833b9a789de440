// SPDX-License-Identifier: GPL-3.0-or-later
// The costly steps of a conversion. Each is a function of its arguments alone.
#pragma once

#include <functional>
#include <memory>

#include "core/convert/convert_options.h"
#include "core/image/render.h"
#include "core/marks/drawing.h"
#include "core/photo/photo.h"

namespace facesketch {

template <typename Value>
using Shared = std::shared_ptr<const Value>;

// A draft has the same look from fewer, broader marks on smaller sheets, in a fraction of the time.
enum class Quality { kDraft, kFinished };

struct MarksOptions {
  SketchOptions sketch;
  double detail;
  std::vector<TouchUp> touch_ups;
  Quality quality;
  float point;  // these two in pixels of the page
  float pen;    // its width, or 0
  bool operator==(const MarksOptions&) const = default;
};

struct Stages {
  template <typename Result, typename... Arguments>
  using Stage = std::function<Shared<Result>(const Arguments&...)>;

  Stage<Input, Shared<Input>, std::string> picture;  // with the file of a mask
  Stage<Heads, Shared<Input>> heads;
  Stage<People, Shared<Input>, Shared<Heads>, std::vector<Eyes>, PeopleOptions>
      people;  // with placed eyes
  Stage<Sheets, Shared<Input>, Shared<People>, Layout> sheets;
  Stage<Scene, Shared<Sheets>, SceneOptions> scene;
  Stage<Estimate, const Synthesiser*, Shared<Scene>, Tuning, std::vector<int>> estimate;
  Stage<Study, Shared<Scene>, double> study;
  Stage<Drawing, const Model*, Shared<Scene>, Shared<Study>, Shared<Estimate>, MarksOptions> marks;
  // The estimate is null where the photo network needs none.
  Stage<Photo, Shared<Scene>, Shared<Estimate>, PhotoOptions, double> photo;
};

// Those that work everything out each time.
const Stages& plain_stages();

}  // namespace facesketch
