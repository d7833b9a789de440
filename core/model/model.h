// SPDX-License-Identifier: GPL-3.0-or-later
// A trained model.
#pragma once

#include <opencv2/core/mat.hpp>
#include <string>

#include "core/base/archive.h"
#include "core/base/options.h"
#include "core/face/frame.h"

namespace facesketch {

// The papers' parameters, with every preset filled in.
struct Parameters {
  int patch = 0;
  int clusters = 0;
  int atoms = 0;
  double beta = 0;
  Tuning tuning;
};

struct Model {
  Method method = Method::kBest;
  Parameters parameters;
  Frame frame;
  int pairs = 0;           // how many it was trained on
  bool shareable = false;  // if not, it holds pictures of the people it was trained on
  Archive matchers;        // written and checked by core/search

  // Set by read_model.
  std::string name;  // the file's stem
  std::string checksum;
};

}  // namespace facesketch
