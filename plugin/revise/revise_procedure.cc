// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/revise/revise_procedure.h"

#include "core/base/common_options.h"
#include "core/base/output_guard.h"
#include "core/base/parallel.h"
#include "core/base/safe_write.h"
#include "core/base/text.h"
#include "plugin/revise/revise_dialog.h"

namespace facesketch::plugin {
namespace {

class ReviseRun : public Run {
 public:
  OptionTable arguments() override { return {}; }

  OptionTable options() override {
    const OptionTable own = {
        {.name = "restore",
         .label = N_("Restore"),
         .help = N_("The number of a version whose settings to go on from"),
         .field = field(restore_),
         .valid = {1, revise::kMostVersions},
         .tier = Tier::kOwn,
         .lifetime = Lifetime::kOneRun},
        {.name = "record",
         .label = N_("Record"),
         .help = N_("An HTML file to write all the versions to, if one is wanted"),
         .field = field(record_),
         .tier = Tier::kOwn,
         .lifetime = Lifetime::kOneRun},
        force_option(force_),
        threads_option(threads_)};
    return option_table(options_) + option_table(about_) + own;
  }

  std::vector<Value> execute(const Call& call) override {
    set_threads(threads_);
    Versions versions(call);
    // Nothing of one interview suits another, so Repeat opens the dialog too.
    if (call.mode == GIMP_RUN_NONINTERACTIVE) {
      revise_unattended(versions);
    } else {
      run_revise_dialog(call, versions, options_, about_);
    }
    return {LayerValue{versions.group()}};
  }

 private:
  [[nodiscard]] revise::ReviseOptions earlier_options(const Versions& versions) const {
    if (restore_ == 0) return versions.given().value_or(revise::Version()).options;
    for (const KeptVersion& kept : versions.list()) {
      if (kept.version.number == restore_) return kept.version.options;
    }
    throw Error(Fault::kUnsuited, format(_("There is no version %d."), restore_));
  }

  void revise_unattended(Versions& versions) const {
    if (!record_.empty()) {
      OutputGuard({}, force_).claim(record_);
      prepare_folder(std::filesystem::path(record_).parent_path());
    }
    const Progress progress = gimp_progress(_("Revise a Face"));
    const bool record_only = !record_.empty() && restore_ == 0 &&
                             options_ == revise::ReviseOptions() && versions.group() != kNoItem;
    if (!record_only) {
      const revise::ReviseOptions options = continued(earlier_options(versions), options_);
      if (options.origin.morph) versions.read_other_layers();
      versions.keep(options, {}, progress);
    }
    if (!record_.empty()) versions.save_record(record_, about_, force_, progress);
  }

  revise::ReviseOptions options_;
  CaseOptions about_;
  int restore_ = 0;
  std::string record_;
  bool force_ = false;
  int threads_ = 0;
};

}  // namespace

Procedure revise_procedure() {
  return {
      "plug-in-facesketch-revise",
      N_("_Revise a Face..."),
      N_("Change or age the face in a drawing or a photo, and keep each version"),
      N_("Adds a version to the layer group named Altered face, directly above the layer, which is "
         "not changed. Given that group or one of its versions, it goes on from that version's "
         "settings. The image is labelled as altered."),
      true,
      {{"group", N_("The layer group, with the newest version on top"), LayerValue()}},
      [] { return std::make_unique<ReviseRun>(); }};
}

}  // namespace facesketch::plugin
