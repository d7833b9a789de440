// SPDX-License-Identifier: GPL-3.0-or-later
// The record of a search, as one self-contained HTML page.
#pragma once

#include <filesystem>
#include <vector>

#include "core/base/progress.h"
#include "core/image/html_page.h"
#include "core/search/search.h"

namespace facesketch {

// The page shows people's faces, so it is readable by its owner only.
void write_report(const std::filesystem::path& path, const GalleryFacts& gallery,
                  const std::vector<Search>& searches, const CaseOptions& about,
                  bool replace = true, const Progress& progress = {});

}  // namespace facesketch
