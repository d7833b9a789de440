// SPDX-License-Identifier: GPL-3.0-or-later
// Making the index of a photo gallery, and keeping it up to date.
#pragma once

#include <filesystem>
#include <vector>

#include "core/base/progress.h"
#include "core/image/folder.h"
#include "core/model/model.h"
#include "core/search/options.h"

namespace facesketch {

struct IndexSummary {
  int examined = 0;  // pictures that were new or had changed
  int unchanged = 0;
  int removed = 0;
  int faces = 0;                 // in the whole index
  std::vector<LeftOut> skipped;  // in the whole index: unreadable, or with no face
};

// What to do when the file is not an index that this model and these options can add to.
enum class IfUnsuited { kRefuse, kReplace };

// Makes `index` describe every face in the pictures of `inputs` (folders or files), and nothing
// else. Only new and changed pictures are read. Until the work is done it is saved now and
// then in unfinished_file(index), from which another call carries on, and `index` stays as it
// was. Throws Fault::kUnsuited if the inputs hold no picture and there is no index to update.
IndexSummary update_index(const std::filesystem::path& index,
                          const std::vector<std::filesystem::path>& inputs, const Model& model,
                          const IndexOptions& options, IfUnsuited if_unsuited,
                          const Progress& progress = {});

std::filesystem::path unfinished_file(const std::filesystem::path& index);

}  // namespace facesketch
