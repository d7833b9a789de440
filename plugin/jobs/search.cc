// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/jobs/search.h"

#include "core/base/safe_write.h"
#include "core/base/text.h"
#include "core/model/model_file.h"
#include "core/search/indexing.h"

namespace facesketch::plugin {

namespace fs = std::filesystem;

namespace {

// One for each folder, model and matcher, so that going back to an earlier choice costs nothing.
fs::path index_file(const fs::path& folder, const Model& model, const IndexOptions& options) {
  const std::string key =
      fs::weakly_canonical(folder).string() + "\n" + model.checksum + "\n" + flags_of(options);
  g_autofree char* digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, key.c_str(), -1);
  return index_cache() / (std::string(digest, 24) + ".fsi");
}

// Asked before the folder is indexed, which may take long. Eyes are named only where a selection
// picks the face, so that the ranking is otherwise the command's.
std::optional<Eyes> eyes_of(const Source& source, const SearchOptions& options) {
  if (options.eyes || options.aligned) return options.eyes;
  const std::optional<Eyes> eyes = find_eyes(source.picture, source.selection);
  if (!eyes) {
    throw Error(Fault::kNoFace, _("No face was found in the sketch. Place the eyes by hand."));
  }
  return source.selection.empty() ? std::nullopt : eyes;
}

}  // namespace

fs::path index_cache() { return fs::path(g_get_user_cache_dir()) / "facesketch" / "indexes"; }

SearchResult search_folder(const Source& source, const SearchSettings& settings,
                           const Progress& progress) {
  SearchOptions options = settings.search;
  options.eyes = eyes_of(source, options);
  const Model model = read_model(settings.model);
  const IndexOptions indexing{settings.index.matcher, options.aligned};
  const fs::path index = index_file(settings.folder, model, indexing);
  prepare_folder(index.parent_path());
  const IndexSummary summary =
      update_index(index, {settings.folder}, model, indexing, IfUnsuited::kReplace, progress);
  const Gallery gallery(model, {index});
  const Ranking ranking = gallery.search(source.picture, options);
  GalleryFacts facts = gallery.facts();
  facts.skipped = summary.skipped;
  std::ranges::copy(summary.passed_over, std::back_inserter(facts.skipped));
  return {facts, {source.name, source.picture, options, ranking}};
}

}  // namespace facesketch::plugin
