// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/search/indexing.h"

#include <glib/gstdio.h>

#include <algorithm>
#include <chrono>
#include <deque>
#include <map>
#include <mutex>
#include <unordered_map>

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/image/picture_file.h"
#include "core/search/index_file.h"
#include "core/search/matcher.h"
#include "core/synthesis/layout.h"

namespace facesketch {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

// The same however the folder was reached, so that the parts of a gallery agree on it.
std::string full_path(const fs::path& file) {
  const fs::path absolute = fs::absolute(file);
  std::error_code unreadable;
  const fs::path folder = fs::weakly_canonical(absolute.parent_path(), unreadable);
  return (unreadable ? absolute : folder / absolute.filename()).string();
}

// Programs that copy files set the time of the last write as they like, but not that of the last
// change. Empty if there is no such file.
std::string stamp_of(const std::string& file) {
  GStatBuf status;
  std::error_code missing;
  const auto written = fs::last_write_time(file, missing).time_since_epoch().count();
  if (missing || g_stat(file.c_str(), &status) != 0) return {};
  return std::to_string(status.st_size) + " " + std::to_string(written) + " " +
         std::to_string(status.st_ctime);
}

// What earlier runs found: the index, and the work of a run that was stopped.
class Earlier {
 public:
  Earlier(const fs::path& path, const IndexOrigin& origin, IfUnsuited if_unsuited) {
    try {
      index_ = read(path, origin, IndexState::kComplete);
    } catch (const Error& error) {
      if (if_unsuited == IfUnsuited::kRefuse) {
        throw Error(error.fault(),
                    format(_("%s To replace the file, give --force."), error.what()));
      }
    }
    try {
      unfinished_ = read(unfinished_file(path), origin, IndexState::kUnfinished);
    } catch (const Error&) {
      // Work that does not suit this run is done again.
    }
    for (const Index* source : {&index_, &unfinished_}) {
      for (const IndexEntry& entry : source->entries) {
        by_path_[entry.path] = &entry;
        if (!entry.eyes.empty()) by_checksum_[entry.checksum] = &entry;
      }
    }
  }

  [[nodiscard]] const Index& index() const { return index_; }
  [[nodiscard]] const Index& unfinished() const { return unfinished_; }

  [[nodiscard]] const IndexEntry* unchanged(const std::string& path) const {
    const IndexEntry* entry = find(by_path_, path);
    const bool same = entry != nullptr && !entry->stamp.empty() && entry->stamp == stamp_of(path);
    return same ? entry : nullptr;
  }

  // The faces of a picture that was only moved, copied or touched.
  [[nodiscard]] const IndexEntry* with_checksum(std::string_view checksum) const {
    return find(by_checksum_, checksum);
  }

 private:
  using Lookup = std::unordered_map<std::string_view, const IndexEntry*>;

  static Index read(const fs::path& path, const IndexOrigin& origin, IndexState state) {
    std::error_code missing;
    if (!fs::exists(path, missing) || fs::file_size(path, missing) == 0) return {};
    Index index = read_index(path, state);
    check_origin(path, index.origin, origin);
    return index;
  }

  static const IndexEntry* find(const Lookup& lookup, std::string_view key) {
    const auto found = lookup.find(key);
    return found == lookup.end() ? nullptr : found->second;
  }

  Index index_;
  Index unfinished_;
  Lookup by_path_;
  Lookup by_checksum_;
};

// An IndexEntry that owns its memory.
struct Finding {
  std::string path;
  std::string stamp{};
  std::string checksum{};
  std::string reason{};
  std::vector<Eyes> eyes{};
  std::vector<uint8_t> descriptors{};

  [[nodiscard]] IndexEntry entry() const {
    return {path, stamp, checksum, reason, eyes, descriptors.data()};
  }
};

struct Examiner {
  const Model& model;
  const IndexOptions& options;
  const Matcher& matcher;
  const Earlier& earlier;

  void describe_faces(const cv::Mat3b& picture, Finding& finding) const {
    const std::vector<Face> faces =
        options.aligned
            ? std::vector<Face>{{aligned_layout(picture.size(), model.frame).faces[0], {}}}
            : find_faces(picture);
    for (const Face& face : faces) {
      const Descriptor descriptor = matcher.describe(picture, face);
      finding.eyes.push_back(face.eyes);
      finding.descriptors.insert(finding.descriptors.end(), descriptor.datastart,
                                 descriptor.dataend);
    }
  }

  // A file that cannot be read gets no stamp, so that the next run tries it again.
  [[nodiscard]] Finding examine(const std::string& path) const {
    Finding finding{path, stamp_of(path)};
    cv::Mat3b picture;
    try {
      finding.checksum = file_checksum(path);
      if (const IndexEntry* same = earlier.with_checksum(finding.checksum)) {
        finding.eyes.assign(same->eyes.begin(), same->eyes.end());
        finding.descriptors.assign(same->descriptors,
                                   same->descriptors + same->eyes.size() * matcher.length());
        return finding;
      }
      picture = read_picture(path);
    } catch (const Error& error) {
      return {.path = path, .reason = error.what()};
    }

    const std::string name = display_name(path);
    try {
      describe_faces(picture, finding);
    } catch (const Error& error) {
      if (error.fault() != Fault::kUnsuited) throw;
      finding.reason = format(_("“%s”: %s"), name.c_str(), error.what());
      return finding;
    }
    if (finding.eyes.empty()) {
      finding.reason = format(_("No face was found in “%s”."), name.c_str());
    }
    return finding;
  }
};

// Collects findings from any thread, and saves them now and then.
class Findings {
 public:
  Findings(fs::path file, const IndexOrigin& origin, const Index& saved)
      : file_(std::move(file)), origin_(origin), saved_(saved) {}

  void add(Finding finding) {
    const std::scoped_lock lock(mutex_);
    findings_.push_back(std::move(finding));
    if (Clock::now() >= due_) save();
  }

  // Saving takes longer as the work grows, so it is spaced to take a twentieth of the time at most.
  void save() {
    if (findings_.empty()) return;
    const Clock::time_point start = Clock::now();
    std::map<std::string_view, IndexEntry> latest;
    for (const IndexEntry& entry : saved_.entries) latest[entry.path] = entry;
    for (const Finding& finding : findings_) latest[finding.path] = finding.entry();
    std::vector<IndexEntry> entries;
    entries.reserve(latest.size());
    for (const auto& [path, entry] : latest) entries.push_back(entry);
    write_index(file_, origin_, std::move(entries), IndexState::kUnfinished);
    due_ = Clock::now() + std::max<Clock::duration>(kLeastInterval, 20 * (Clock::now() - start));
  }

  [[nodiscard]] const std::deque<Finding>& all() const { return findings_; }

 private:
  static constexpr std::chrono::milliseconds kLeastInterval{500};

  fs::path file_;
  const IndexOrigin& origin_;
  const Index& saved_;
  std::mutex mutex_;
  std::deque<Finding> findings_;
  Clock::time_point due_ = Clock::now() + kLeastInterval;
};

// What a run starts from: the entries that stand, and the pictures that need a look.
struct Plan {
  std::map<std::string, IndexEntry, std::less<>> entries;
  std::vector<std::string> to_examine;
  int unchanged = 0;
};

Plan make_plan(const FoundPictures& found, const Earlier& earlier) {
  Plan plan;
  for (const FoundPicture& picture : found.pictures) {
    const auto [place, fresh] = plan.entries.try_emplace(full_path(picture.path));
    if (!fresh) continue;
    if (const IndexEntry* entry = earlier.unchanged(place->first)) {
      place->second = *entry;
      ++plan.unchanged;
    } else {
      plan.to_examine.push_back(place->first);
    }
  }
  // A folder that cannot be read, such as a disk that is not plugged in, keeps its faces.
  const std::vector<IndexEntry>& old = earlier.index().entries;
  for (const LeftOut& left_out : found.left_out) {
    const auto [place, fresh] = plan.entries.try_emplace(full_path(left_out.file));
    if (fresh) place->second = {place->first, {}, {}, left_out.reason, {}};
    const std::string folder = (fs::path(place->first) / "").string();
    for (auto entry = std::ranges::lower_bound(old, folder, {}, &IndexEntry::path);
         entry != old.end() && entry->path.starts_with(folder); ++entry) {
      plan.entries.try_emplace(std::string(entry->path), *entry);
    }
  }
  return plan;
}

void check_gallery(const FoundPictures& found, const Earlier& earlier) {
  if (found.pictures.empty() && earlier.index().entries.empty()) {
    throw Error(Fault::kUnsuited, found.left_out.empty()
                                      ? _("The gallery is empty: there is no picture to index.")
                                      : found.left_out.front().reason);
  }
  if (found.pictures.size() + found.left_out.size() > kMaxIndexedFaces) {
    throw Error(Fault::kLimit, format(_("An index holds at most %d pictures. Index the gallery in "
                                        "parts, and search them together."),
                                      kMaxIndexedFaces));
  }
}

}  // namespace

IndexSummary update_index(const fs::path& index, const std::vector<fs::path>& inputs,
                          const Model& model, const IndexOptions& options, IfUnsuited if_unsuited,
                          const Progress& progress) {
  const std::shared_ptr<const Matcher> matcher = make_matcher(model, options.matcher);
  const IndexOrigin origin{model.name, model.checksum, options, matcher->length()};
  progress.report(0, _("Looking for pictures"));
  const Earlier earlier(index, origin, if_unsuited);
  const FoundPictures found = find_pictures(inputs);
  check_gallery(found, earlier);
  prepare_folder(index.parent_path());
  Plan plan = make_plan(found, earlier);

  const Examiner examiner{model, options, *matcher, earlier};
  Findings findings(unfinished_file(index), origin, earlier.unfinished());
  const int count = static_cast<int>(plan.to_examine.size());
  try {
    parallel_for(count, progress, _("Indexing faces"),
                 [&](int i) { findings.add(examiner.examine(plan.to_examine[i])); });
  } catch (const Error& error) {
    if (error.fault() == Fault::kCancelled) findings.save();
    throw;
  }
  for (const Finding& finding : findings.all()) plan.entries[finding.path] = finding.entry();

  IndexSummary summary{.examined = count, .unchanged = plan.unchanged, .skipped = {}};
  for (const IndexEntry& entry : earlier.index().entries) {
    if (!plan.entries.contains(entry.path)) ++summary.removed;
  }
  std::vector<IndexEntry> entries;
  entries.reserve(plan.entries.size());
  for (const auto& [path, entry] : plan.entries) {
    entries.push_back(entry);
    summary.faces += static_cast<int>(entry.eyes.size());
    if (entry.eyes.empty()) summary.skipped.push_back({path, printable(entry.reason)});
  }
  write_index(index, origin, std::move(entries));
  std::error_code absent;
  fs::remove(unfinished_file(index), absent);
  return summary;
}

fs::path unfinished_file(const fs::path& index) { return fs::path(index) += ".unfinished"; }

}  // namespace facesketch
