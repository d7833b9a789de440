// SPDX-License-Identifier: GPL-3.0-or-later
// The work of Search Photos by Sketch.
#pragma once

#include <filesystem>
#include <string>

#include "core/search/report.h"
#include "plugin/layers/source.h"

namespace facesketch::plugin {

struct SearchSettings {
  std::string folder;
  std::string model;
  IndexOptions index;
  SearchOptions search;
  RecordOptions records;
  CaseOptions about;
};

struct SearchResult {
  GalleryFacts gallery;
  Search search;
};

// Where the indexes of the folders searched so far are kept.
std::filesystem::path index_cache();

// Brings the folder's index up to date, and ranks its faces against the call's layer.
SearchResult search_folder(const Call& call, const SearchSettings& settings,
                           const Progress& progress);

}  // namespace facesketch::plugin
