// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/search/indexing.h"

#include <algorithm>
#include <chrono>
#include <deque>
#include <map>
#include <mutex>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/safe_write.h"
#include "core/base/text.h"
#include "core/image/each_picture.h"
#include "core/image/picture_file.h"
#include "core/search/earlier_work.h"
#include "core/search/index_file.h"
#include "core/search/matchers/matcher.h"
#include "core/subject/layout.h"

namespace facesketch {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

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
  const EarlierWork& earlier;

  void describe_faces(const cv::Mat3b& picture, Finding& finding) const {
    const std::vector<Face> faces = options.aligned
                                        ? aligned_layout(picture.size(), model.frame).cast.faces
                                        : find_faces(picture);
    for (const Face& face : faces) {
      const Descriptor descriptor = matcher.describe(picture, face);
      finding.eyes.push_back(face.eyes);
      finding.descriptors.insert(finding.descriptors.end(), descriptor.datastart,
                                 descriptor.dataend);
    }
  }

  // Throws if the file cannot be read.
  [[nodiscard]] Finding examine(const std::string& path) const {
    Finding finding{path, file_stamp(path), file_checksum(path)};
    if (const IndexEntry* same = earlier.with_checksum(finding.checksum)) {
      finding.eyes.assign(same->eyes.begin(), same->eyes.end());
      finding.descriptors.assign(same->descriptors,
                                 same->descriptors + same->eyes.size() * matcher.length());
      return finding;
    }
    const cv::Mat3b picture = read_picture(path);
    check_unchanged(path, finding.stamp);
    try {
      describe_faces(picture, finding);
    } catch (const Error& error) {
      if (error.fault() != Fault::kUnsuited) throw;
      finding.reason = failure_of(path, error.what()).reason;
      return finding;
    }
    if (finding.eyes.empty()) {
      finding.reason = format(_("No face was found in “%s”."), display_name(path).c_str());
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
    try {
      if (Clock::now() >= due_) save();
    } catch (const Error&) {
      // That is no fault of this picture's, and writing the index will report it.
      due_ = Clock::time_point::max();
    }
  }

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
    due_ = Clock::now() +
           std::max<Clock::duration>(kLeastInterval, kIntervalPerSave * (Clock::now() - start));
  }

  [[nodiscard]] const std::deque<Finding>& all() const { return findings_; }

 private:
  static constexpr std::chrono::milliseconds kLeastInterval{500};
  static constexpr int kIntervalPerSave = 20;  // as saving takes longer the more there is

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
  std::vector<fs::path> to_examine;
  int unchanged = 0;
};

Plan make_plan(const FoundPictures& found, const EarlierWork& earlier) {
  Plan plan;
  for (const FoundPicture& picture : found.pictures) {
    const auto [place, fresh] = plan.entries.try_emplace(indexed_path(picture.path));
    if (!fresh) continue;
    if (const IndexEntry* entry = earlier.unchanged(place->first)) {
      place->second = *entry;
      ++plan.unchanged;
    } else {
      plan.to_examine.emplace_back(place->first);
    }
  }
  return plan;
}

// The places that could not be looked into. An empty folder where there were faces may be the mount
// point of a disk that is not plugged in.
std::vector<LeftOut> places_away(const FoundPictures& found, const EarlierWork& earlier) {
  std::vector<LeftOut> away = found.left_out;
  for (const fs::path& folder : found.empty_folders) {
    if (!earlier.has_faces_below(folder)) continue;
    away.push_back({folder, format(_("“%s” is empty, as if its disk were away, so its faces are "
                                     "kept. If the photos are gone for good, delete the folder."),
                                   display_name(folder).c_str())});
  }
  return away;
}

// Links may have led from a place that is away to anywhere, so a photo counts as gone only if the
// nearest folder above it could be looked into.
void keep_faces_out_of_sight(const FoundPictures& found, const EarlierWork& earlier, Plan& plan) {
  for (const IndexEntry& entry : earlier.index().entries) {
    if (entry.eyes.empty() || plan.entries.contains(entry.path)) continue;
    if (found.filled_folders.contains(nearest_folder(entry.path))) continue;
    plan.entries.emplace(entry.path, entry);
  }
}

Error nothing_to_index(const std::vector<LeftOut>& reasons) {
  constexpr size_t kMostNamed = 10;
  std::string message;
  for (size_t i = 0; i < std::min(reasons.size(), kMostNamed); ++i)
    message += reasons[i].reason + " ";
  return {Fault::kUnsuited,
          message + _("The gallery is empty: there is no picture that can be read, so no index "
                      "was written or changed.")};
}

}  // namespace

std::string indexed_path(const fs::path& file) {
  const fs::path absolute = fs::absolute(file);
  std::error_code unreadable;
  const fs::path folder = fs::weakly_canonical(absolute.parent_path(), unreadable);
  return (unreadable ? absolute : folder / absolute.filename()).string();
}

IndexSummary update_index(const fs::path& index, const std::vector<fs::path>& inputs,
                          const Model& model, const IndexOptions& options, IfUnsuited if_unsuited,
                          const Progress& progress) {
  const std::shared_ptr<const Matcher> matcher = make_matcher(model, options.matcher);
  const IndexOrigin origin = origin_of(model, options, *matcher);
  progress.report(0, _("Looking for pictures"));
  const bool replace = if_unsuited == IfUnsuited::kReplace || name_is_taken(index);
  const EarlierWork earlier(index, origin, if_unsuited);
  const FoundPictures found = find_pictures(inputs);
  if (found.pictures.size() + found.left_out.size() > kMaxIndexedFaces) {
    throw Error(Fault::kLimit, format(_("An index holds at most %d pictures. Index the gallery in "
                                        "parts, and search them together."),
                                      kMaxIndexedFaces));
  }
  std::vector<LeftOut> unread = places_away(found, earlier);
  Plan plan = make_plan(found, earlier);
  if (!unread.empty()) keep_faces_out_of_sight(found, earlier, plan);
  if (!found.pictures.empty()) prepare_folder(index.parent_path());

  const Examiner examiner{model, options, *matcher, earlier};
  Findings findings(unfinished_file(index), origin, earlier.unfinished());
  std::vector<std::string> failures(plan.to_examine.size());
  try {
    for_each_picture(plan.to_examine,
                     {.stage = _("Indexing faces"),
                      .work =
                          [&](int i, const Progress&) {
                            findings.add(examiner.examine(plan.to_examine[i].string()));
                          },
                      .failed = [&](int i, const Error& error) { failures[i] = error.what(); }},
                     progress);
  } catch (const Error& error) {
    if (error.fault() == Fault::kCancelled) findings.save();
    throw;
  }
  for (size_t i = 0; i < failures.size(); ++i) {
    if (!failures[i].empty()) unread.push_back({plan.to_examine[i], failures[i]});
  }
  if (plan.unchanged == 0 && findings.all().empty()) {
    throw nothing_to_index(unread.empty() ? found.passed_over : unread);
  }

  IndexSummary summary{.examined = static_cast<int>(plan.to_examine.size()),
                       .unchanged = plan.unchanged,
                       .passed_over = found.passed_over};
  // What cannot be read now keeps the faces that it had, or else has no stamp: the next run tries
  // it again. A search checks that a candidate is still the photo that was indexed.
  for (const LeftOut& file : unread) {
    auto& [path, entry] = *plan.entries.try_emplace(indexed_path(file.file)).first;
    const IndexEntry* before = earlier.with_faces(path);
    entry = before != nullptr ? *before : IndexEntry{path, {}, {}, file.reason, {}};
    if (before != nullptr) summary.skipped.push_back(file);
  }
  for (const Finding& finding : findings.all()) plan.entries[finding.path] = finding.entry();
  for (const IndexEntry& entry : earlier.index().entries) {
    if (!plan.entries.contains(entry.path) && !entry.checksum.empty()) ++summary.removed;
  }
  std::vector<IndexEntry> entries;
  entries.reserve(plan.entries.size());
  for (const auto& [path, entry] : plan.entries) {
    entries.push_back(entry);
    summary.faces += static_cast<int>(entry.eyes.size());
    if (entry.eyes.empty()) summary.skipped.push_back({path, printable(entry.reason)});
  }
  write_index(index, origin, std::move(entries), IndexState::kComplete, replace);
  std::error_code absent;
  fs::remove(unfinished_file(index), absent);
  return summary;
}

}  // namespace facesketch
