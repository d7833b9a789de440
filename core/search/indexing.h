// SPDX-License-Identifier: GPL-3.0-or-later
// Making the index of a photo gallery, and keeping it up to date.
#pragma once

#include <filesystem>
#include <vector>

#include "core/base/progress.h"
#include "core/image/folder.h"
#include "core/model/model.h"
#include "core/search/earlier_work.h"
#include "core/search/search_options.h"

namespace facesketch {

struct IndexSummary {
  int examined = 0;  // pictures that were new or had changed
  int unchanged = 0;
  int removed = 0;
  int faces = 0;                       // in the whole index
  std::vector<LeftOut> skipped{};      // in the whole index: away, unreadable, or with no face
  std::vector<LeftOut> passed_over{};  // see FoundPictures
};

// As an index holds it: the same however the folder was reached, so that the parts of a gallery
// agree on it.
std::string indexed_path(const std::filesystem::path& file);

// Makes `index` describe every face in the pictures of `inputs` (folders or files). It keeps no
// others, unless part of the inputs is away. Only new and changed pictures are read. Until the work
// is done it is saved now and then in unfinished_file(index), from which another call carries on,
// and `index` stays as it was. Throws Fault::kUnsuited if no picture can be read.
IndexSummary update_index(const std::filesystem::path& index,
                          const std::vector<std::filesystem::path>& inputs, const Model& model,
                          const IndexOptions& options, IfUnsuited if_unsuited,
                          const Progress& progress = {});

}  // namespace facesketch
