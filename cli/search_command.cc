// SPDX-License-Identifier: GPL-3.0-or-later
// facesketch search.
#include <future>
#include <opencv2/core/utility.hpp>
#include <set>

#include "cli/command.h"
#include "cli/listing.h"
#include "cli/terminal.h"
#include "core/base/common_options.h"
#include "core/base/error.h"
#include "core/base/output_guard.h"
#include "core/base/parallel.h"
#include "core/base/safe_write.h"
#include "core/base/text.h"
#include "core/face/detector.h"
#include "core/face/embedding.h"
#include "core/image/formats.h"
#include "core/image/picture_file.h"
#include "core/model/model_file.h"
#include "core/search/report.h"

namespace facesketch::cli {
namespace {

namespace fs = std::filesystem;

struct SearchRequest {
  std::vector<std::string> indexes;
  std::string model;
  ListFormat list_format = ListFormat::kTable;
  std::string report;
  bool force = false;
  SearchOptions options;
  RecordOptions records;
  CaseOptions about;
};

OptionTable request_table(SearchRequest& request) {
  const OptionTable table = {
      {.name = "index",
       .label = "",
       .help = N_("The index to search. Repeat it to search several as one gallery"),
       .field = list_field(request.indexes),
       .placeholder = "GALLERY.fsi"},
      model_option(request.model),
      {.name = "format",
       .label = "",
       .help = N_("How the candidates are printed"),
       .field = field(request.list_format),
       .choices = {{"table", ""}, {"csv", ""}, {"json", ""}}},
      {.name = "report",
       .label = "",
       .help = N_("Also write a page that shows the sketch beside each candidate"),
       .field = field(request.report),
       .placeholder = "FILE.html"},
      force_option(request.force)};
  return table + option_table(request.options) + option_table(request.records) +
         option_table(request.about);
}

void claim_report(const SearchRequest& request, const FoundPictures& sketches) {
  if (has_picture_extension(request.report)) {
    throw Error(Fault::kUsage, format(_("“%s” is the name of a picture. A report ends in .html."),
                                      display_name(request.report).c_str()));
  }
  std::vector<fs::path> inputs(request.indexes.begin(), request.indexes.end());
  inputs.insert(inputs.end(), {request.model, request.records.records});
  for (const FoundPicture& sketch : sketches.pictures) inputs.push_back(sketch.path);
  OutputGuard(inputs, request.force).claim(request.report);
  prepare_folder(fs::path(request.report).parent_path());
}

// Throws an Error that names the file.
Query query_of(const cv::Mat3b& sketch, const fs::path& file, const SearchOptions& options,
               const Frame& frame) {
  try {
    return make_query(sketch, options, frame);
  } catch (const Error& error) {
    throw Error(error.fault(), format(_("“%s”: %s"), display_name(file).c_str(), error.what()));
  }
}

// Verifying a large index takes as long as reading a sketch and finding its face, so both are done
// at once.
std::shared_future<Gallery> start_opening(const Model& model, const SearchRequest& request) {
  return std::async(cv::getNumThreads() > 1 ? std::launch::async : std::launch::deferred, [&] {
    load_face_networks();
    Gallery gallery(model, {request.indexes.begin(), request.indexes.end()}, request.records);
    if (gallery.matcher() == MatcherKind::kBest) load_embedding_network();
    return gallery;
  });
}

}  // namespace

Exit run_search(const Invocation& invocation) {
  SearchRequest request;
  const FoundPictures sketches = find_pictures(invocation.parse(request_table(request)));
  require(request.indexes.empty() ? "" : request.indexes.front(), "--index");
  tell(sketches.passed_over);
  tell(sketches.left_out);
  if (sketches.pictures.empty()) {
    throw Error(Fault::kUnsuited, _("There is no sketch to search with."));
  }
  heeded_without(request.options.ignore);  // to refuse a wrong part once, not for each sketch
  if (!request.report.empty()) claim_report(request, sketches);
  const Model model = read_model(request.model);
  const std::shared_future<Gallery> opening = start_opening(model, request);

  const int count = static_cast<int>(sketches.pictures.size());
  std::vector<Search> searches(count);
  std::vector<Query> queries(count);
  std::vector<std::string> failures(count);
  parallel_for(count, terminal_progress(), _("Searching"), [&](int i) {
    const fs::path& file = sketches.pictures[i].path;
    Picture picture;
    try {
      picture = load_picture(file);
      queries[i] = query_of(picture.pixels, file, request.options, model.frame);
    } catch (const Error& error) {
      failures[i] = error.what();
      return;
    }
    const cv::Mat3b shown = request.report.empty() ? cv::Mat3b() : queries[i].sketch;
    searches[i] = {
        {{file.string(), shown, queries[i].face.eyes, file, provenance_of(picture.comment)}},
        request.options,
        {}};
    if (!request.options.combine)
      searches[i].ranking = opening.get().search(std::array{std::exchange(queries[i], {})});
  });
  const Gallery& gallery = opening.get();
  std::erase_if(searches, [](const Search& search) { return search.sketches.empty(); });
  if (request.options.combine && !searches.empty()) {
    std::erase_if(queries, [](const Query& query) { return query.sketch.empty(); });
    Search all{{}, request.options, gallery.search(queries)};
    for (const Search& one : searches) all.sketches.push_back(one.sketches[0]);
    searches = {all};
  }
  const GalleryFacts facts = gallery.facts();
  tell(facts.outdated);
  if (!request.records.where.empty()) tell(filter_summary(facts.filter));
  std::set<std::string> stale;
  for (const Search& search : searches) {
    for (const Sketch& sketch : search.sketches) {
      if (!sketch.note().empty()) tell(sketch.note());
    }
    for (const LeftOut& photo : search.ranking.stale) stale.insert(photo.reason);
  }
  for (const std::string& note : stale) tell(note);
  std::erase(failures, "");
  for (const std::string& failure : failures) tell(failure);

  print(listing(searches, request.list_format, !request.records.person.empty()));
  if (!request.report.empty() && !searches.empty()) {
    write_report(request.report, facts, searches, request.about, request.force,
                 terminal_progress());
  }
  return failures.empty() && sketches.left_out.empty() ? Exit::kDone : Exit::kFailed;
}

}  // namespace facesketch::cli
