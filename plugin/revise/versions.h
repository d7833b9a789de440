// SPDX-License-Identifier: GPL-3.0-or-later
// The versions of a revised face: layers in a group directly above their source.
#pragma once

#include "core/revise/history.h"
#include "core/revise/interview.h"
#include "core/revise/record.h"
#include "plugin/layers/source.h"

namespace facesketch::plugin {

struct KeptVersion {
  revise::Version version;
  Item layer;
};

// GIMP stays usable while a dialog is open, so the layers are looked for afresh at each call.
class Versions {
 public:
  // The call is on a source, on its group, or on a version. One that has been drawn on is a source
  // in its own right.
  explicit Versions(const Call& call);

  [[nodiscard]] const Source& source() const { return source_; }
  [[nodiscard]] const std::string& source_hash() const { return source_hash_; }
  [[nodiscard]] revise::Interview& interview() { return interview_; }

  // The version that the call was on; for the group, the one that it shows.
  [[nodiscard]] const std::optional<revise::Version>& given() const { return given_; }

  // kNoItem until a version has been kept.
  [[nodiscard]] Item group() const;

  // Oldest first. `unreadable` hears why any are left out.
  [[nodiscard]] std::vector<KeptVersion> list(std::vector<std::string>* unreadable = nullptr) const;

  [[nodiscard]] cv::Mat3b picture_of(Item layer) const;

  // Gives the interview the image's other visible layers.
  void read_other_layers();

  // In one step of undo. Only the new version stays visible.
  void keep(const revise::ReviseOptions& options, const revise::Seen& seen,
            const Progress& progress);

  void save_record(const std::filesystem::path& file, const CaseOptions& about, bool replace,
                   const Progress& progress) const;

 private:
  // Sets `given_`.
  Item find_source(Item item);
  [[nodiscard]] Item new_group_above_source() const;

  std::optional<revise::Version> given_;
  Image image_;
  GimpRunMode mode_;
  Item layer_;  // the source
  Source source_;
  std::string source_hash_;
  revise::Interview interview_;
};

}  // namespace facesketch::plugin
