// SPDX-License-Identifier: GPL-3.0-or-later
// Pairing the photos in folders with their sketches, by name.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "core/face/eyes.h"
#include "core/image/folder.h"

namespace facesketch {

struct PairFiles {
  std::filesystem::path photo;
  std::filesystem::path sketch;
  std::optional<Eyes> photo_eyes;  // found automatically unless set
  std::optional<Eyes> sketch_eyes;
};

struct FoundPairs {
  std::vector<PairFiles> pairs;                 // in an order that depends only on the names
  std::vector<std::filesystem::path> drawings;  // if the folders hold nothing else
  std::vector<LeftOut> left_out;
};

// Each folder holds photos/ and sketches/, or both kinds side by side with "sketch" ending each
// sketch's name. A sketch has its photo's stem, perhaps with a suffix. Throws if a folder is
// missing.
FoundPairs find_pairs(const std::vector<std::filesystem::path>& folders);

}  // namespace facesketch
