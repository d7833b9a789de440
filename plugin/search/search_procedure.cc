// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/search/search_procedure.h"

#include <string_view>

#include "core/base/common_options.h"
#include "core/base/output_guard.h"
#include "core/base/parallel.h"
#include "core/base/safe_write.h"
#include "core/base/text.h"
#include "plugin/call/styles.h"
#include "plugin/layers/remembered_faces.h"
#include "plugin/search/search_dialog.h"
#include "plugin/search/search_job.h"

namespace facesketch::plugin {
namespace {

namespace fs = std::filesystem;

class SearchRun : public Run {
 public:
  OptionTable arguments() override {
    return {{.name = "folder",
             .label = N_("Photo _folder"),
             .help = N_("The folder of photos to search, with its subfolders"),
             .field = field(settings_.folder),
             .tier = Tier::kOwn},
            model_option(settings_.model)};
  }

  OptionTable options() override {
    // One flag says that the sketch and the photos alike are aligned.
    OptionTable index = option_table(settings_.index);
    std::erase_if(index,
                  [](const Option& option) { return option.name == std::string_view("aligned"); });
    const OptionTable own = {{.name = "report",
                              .label = N_("Report"),
                              .help = N_("An HTML file to write the report to, if one is wanted"),
                              .field = field(report_),
                              .tier = Tier::kOwn,
                              .lifetime = Lifetime::kOneRun},
                             force_option(force_)};
    return option_table(settings_.search) + index + option_table(settings_.records) +
           option_table(settings_.about) + own + OptionTable{threads_option(threads_)};
  }

  std::vector<Value> execute(const Call& call) override {
    set_threads(threads_);
    if (call.mode != GIMP_RUN_NONINTERACTIVE) recall_faces(call);
    // A search that showed nothing would be no use, so Repeat opens the dialog too.
    const Ranking ranking = call.mode == GIMP_RUN_NONINTERACTIVE
                                ? search_unattended(call)
                                : run_search_dialog(call, settings_);
    std::vector<std::string> files;
    std::vector<double> scores;
    for (const Candidate& candidate : ranking.candidates) {
      files.push_back(utf8_name(candidate.file));
      scores.push_back(candidate.score);
    }
    return {files, scores};
  }

 private:
  [[nodiscard]] Ranking search_unattended(const Call& call) const {
    require(settings_.folder, "folder");
    if (!report_.empty()) {
      std::vector<fs::path> inputs = {settings_.model, settings_.records.records};
      for (const FoundPicture& photo : find_pictures({settings_.folder}).pictures) {
        inputs.push_back(photo.path);
      }
      OutputGuard(inputs, force_).claim(report_);
      prepare_folder(fs::path(report_).parent_path());
    }
    const SearchResult result =
        search_folder(call, settings_, gimp_progress(_("Search Photos by Sketch")));
    tell_left_out(result.gallery.skipped);
    for (const Sketch& sketch : result.search.sketches) {
      if (!sketch.note().empty()) gimp_message(sketch.note().c_str());
    }
    if (!settings_.records.where.empty())
      gimp_message(filter_summary(result.gallery.filter).c_str());
    tell_left_out(result.search.ranking.stale);
    if (!report_.empty())
      write_report(report_, result.gallery, {result.search}, settings_.about, force_);
    return result.search.ranking;
  }

  SearchSettings settings_;
  std::string report_;
  bool force_ = false;
  int threads_ = 0;
};

}  // namespace

Procedure search_procedure() {
  return {"plug-in-facesketch-search",
          N_("Search Photos _by Sketch..."),
          N_("Rank the photos in a folder by their likeness to a drawing"),
          N_("Indexes the faces in the folder, keeps the index for next time, and ranks them "
             "against the layer. The candidates are leads for a person to review, never an "
             "identification."),
          true,
          {{"files", N_("The candidates' files, the most alike first"), std::vector<std::string>()},
           {"scores", N_("Their scores: higher is more alike. They are not probabilities"),
            std::vector<double>()}},
          [] { return std::make_unique<SearchRun>(); }};
}

}  // namespace facesketch::plugin
