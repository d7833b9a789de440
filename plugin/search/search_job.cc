// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/search/search_job.h"

#include "core/base/files.h"
#include "core/base/safe_write.h"
#include "core/base/text.h"
#include "core/model/model_file.h"
#include "core/search/indexing.h"
#include "plugin/search/sketch_source.h"

namespace facesketch::plugin {

namespace fs = std::filesystem;

namespace {

// One for each folder, model and matcher, so that going back to an earlier choice costs nothing.
fs::path index_file(const fs::path& folder, const Model& model, const IndexOptions& options) {
  const std::string key =
      fs::weakly_canonical(folder).string() + "\n" + model.checksum + "\n" + flags_of(options);
  return index_cache() / (sha256_of(key).substr(0, 24) + ".fsi");
}

// Asked before the folder is indexed, which may take long. Eyes are named only where a selection
// picks the face, so that the ranking is otherwise the command's.
std::optional<Eyes> eyes_of(const SketchSource& source, const SearchOptions& options) {
  if (options.eyes || options.aligned) return options.eyes;
  const std::optional<Eyes> eyes = find_eyes(source.sketch.picture, source.selection);
  if (!eyes) {
    throw Error(Fault::kNoFace, _("No face was found in the sketch. Place the eyes by hand."));
  }
  return source.selection.empty() ? std::nullopt : eyes;
}

}  // namespace

fs::path index_cache() { return fs::path(g_get_user_cache_dir()) / "facesketch" / "indexes"; }

SearchResult search_folder(const Call& call, const SearchSettings& settings,
                           const Progress& progress) {
  const Model model = read_model(settings.model);
  SearchOptions options = settings.search;
  std::vector<Query> queries;
  std::vector<Sketch> sketches;
  for (const SketchSource& source : read_sketches(call, options.combine)) {
    // Eyes that were placed belong to what is on top.
    if (!queries.empty()) options.eyes.reset();
    options.eyes = eyes_of(source, options);
    queries.push_back(make_query(source.sketch.picture, options, model.frame));
    sketches.push_back(source.sketch);
    sketches.back().eyes = queries.back().face.eyes;
  }
  const IndexOptions indexing{settings.index.matcher, options.aligned};
  const fs::path index = index_file(settings.folder, model, indexing);
  prepare_folder(index.parent_path());
  const IndexSummary summary =
      update_index(index, {settings.folder}, model, indexing, IfUnsuited::kReplace, progress);
  const Gallery gallery(model, {index}, settings.records);
  const Ranking ranking = gallery.search(queries);
  GalleryFacts facts = gallery.facts();
  facts.skipped = summary.skipped;
  std::ranges::copy(summary.passed_over, std::back_inserter(facts.skipped));
  return {facts, {sketches, options, ranking}};
}

}  // namespace facesketch::plugin
