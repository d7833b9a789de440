// SPDX-License-Identifier: GPL-3.0-or-later
// What the planners of lines share.
#pragma once

#include "core/marks/emphasis.h"

namespace facesketch {

struct Liner {
  const Study& study;
  const Emphasis& emphasis;
  const Hand& hand;
  Strokes strokes{};
  cv::Mat1b drawn = cv::Mat1b::zeros(study.size);  // set where no other line is wanted

  // As add_line, but for what is erased, and where the drawing trails off.
  void add(const Path& path, std::vector<float> pressures, float size, float softness = 0);

  // The same, and no later line may come within `reach` of it.
  void add_alone(const Path& path, const std::vector<float>& pressures, float size, float reach);

  [[nodiscard]] bool is_free(cv::Point2f at) const { return nearest(drawn, at) == 0; }

  // Moves a path sideways, by up to `reach`, to where the light changes most. Returns that change
  // at each point. With `falling`, only a fall towards the path's right counts.
  std::vector<float> snap(Path& path, float reach, bool falling) const;
};

}  // namespace facesketch
