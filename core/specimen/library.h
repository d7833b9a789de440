// SPDX-License-Identifier: GPL-3.0-or-later
// A specimen, made ready to be copied from. Any threads may use it at once.
#pragma once

#include <filesystem>
#include <memory>

#include "core/specimen/patch_tree.h"

namespace facesketch {

struct MarkLibrary {
  explicit MarkLibrary(Specimen source);

  Specimen specimen;
  Palette palette;
  std::vector<PatchTree> trees;  // one for each level, the finest first
};

// Of the drawing in that file, or with no file, of the model's specimen. The latest is kept, so a
// folder of photos or a preview prepares it once.
std::shared_ptr<const MarkLibrary> library_for(const Model& model,
                                               const std::filesystem::path& file);

}  // namespace facesketch
