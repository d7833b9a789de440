// SPDX-License-Identifier: GPL-3.0-or-later
// The three methods, as settings of one pipeline.
#pragma once

#include "core/model/parameters.h"

namespace facesketch {

struct Preset {
  Parameters parameters;
  double ridge = 0;        // added to the diagonal of the LLE Gram matrix, as a share of its mean
  double detail_gain = 0;  // the strength of the detail at --detail 1

  bool dictionaries = false;      // there is a detail layer
  bool isolates_subject = false;  // exposure, skin tone, paper and background are taken out first
  bool wash = false;              // exemplars hold what the output has beyond a learned wash
  bool edge_features = false;     // patches are matched on edges and outline as well as on tone
  bool mirrors = false;           // exemplars are also used mirrored
  bool tapered = false;           // overlaps are weighted by a Hann window
  bool half_size_detail = false;  // the patches that are clustered and coded have half the side
  bool registers = false;         // training sketches are warped onto their photos
  bool corrected = false;         // a network learns what the estimate of a sketch gets wrong
  bool strokes = false;           // the result gets marks at its own resolution

  // The side of the patches that are clustered and coded.
  [[nodiscard]] int detail_side(int patch) const;
  [[nodiscard]] int feature_channels() const { return edge_features ? 2 : 1; }
};

Preset preset(Method method);

// `base` with whatever `changes` sets. Throws Fault::kUsage if the overlap does not fit the patch.
Tuning retuned(const Parameters& base, const Tuning& changes);

// The method's parameters with whatever `changes` sets.
Parameters parameters_for(Method method, const Parameters& changes);

}  // namespace facesketch
