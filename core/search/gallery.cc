// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/search/gallery.h"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <opencv2/imgproc.hpp>
#include <optional>
#include <set>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/face/checks.h"
#include "core/image/picture_file.h"
#include "core/search/freshness.h"
#include "core/search/index_file.h"
#include "core/search/indexing.h"
#include "core/search/matchers/matcher.h"
#include "core/search/nearest.h"
#include "core/subject/layout.h"

namespace facesketch {
namespace {

namespace fs = std::filesystem;

Index finished_index(const fs::path& path) {
  std::error_code missing;
  if (!fs::exists(path, missing) && fs::exists(unfinished_file(path), missing)) {
    throw Error(Fault::kUnsuited,
                format(_("The index “%s” is not finished. Index the photos again: the work "
                         "carries on from where it stopped."),
                       display_name(path).c_str()));
  }
  return open_index(path);
}

// Every picture once, by path, so that neither the order of the parts nor their overlap counts.
std::vector<const IndexEntry*> merged(const std::vector<Index>& parts) {
  std::vector<const IndexEntry*> entries;
  for (const Index& part : parts) {
    for (const IndexEntry& entry : part.entries) entries.push_back(&entry);
  }
  if (parts.size() == 1) return entries;
  std::ranges::stable_sort(entries, {}, [](const IndexEntry* entry) {
    return std::pair(entry->path, entry->eyes.empty());
  });
  const auto repeats =
      std::unique(entries.begin(), entries.end(), [](const IndexEntry* a, const IndexEntry* b) {
        if (a->path != b->path) return false;
        if (a->checksum != b->checksum && !a->checksum.empty() && !b->checksum.empty()) {
          throw Error(
              Fault::kUnsuited,
              format(_("The indexes hold different versions of “%s”. Bring them up to date."),
                     display_name(a->path).c_str()));
        }
        return true;
      });
  entries.erase(repeats, entries.end());
  return entries;
}

void check_records(const RecordOptions& records) {
  if (records.records.empty() && !(records.where + records.person).empty()) {
    throw Error(Fault::kUsage, _("The options “where” and “person” need a table: give “records”."));
  }
}

Face face_in(const cv::Mat3b& sketch, const SearchOptions& options, const Frame& frame) {
  check_could_show_a_face(sketch);
  if (options.eyes) {
    check_placed_eyes(*options.eyes, sketch.size());
    return {*options.eyes, {}};
  }
  if (options.aligned) return aligned_layout(sketch.size(), frame).cast.faces[0];
  return largest_face(sketch);
}

}  // namespace

Query make_query(const cv::Mat3b& sketch, const SearchOptions& options, const Frame& frame) {
  SearchOptions checked = options;
  validate(option_table(checked));
  return {sketch, face_in(sketch, options, frame), options.top, heeded_without(options.ignore)};
}

struct Gallery::Contents {
  Frame frame;
  std::shared_ptr<const Matcher> matcher;
  IndexOrigin origin;
  std::vector<fs::path> paths;
  std::vector<Index> parts;
  std::vector<const IndexEntry*> pictures;

  RecordOptions record_options;
  std::optional<Records> records;  // of those pictures

  // For each face that the table lets through.
  std::vector<StoredRow> descriptors;
  std::vector<size_t> owners;

  [[nodiscard]] Candidate candidate(int face, float score) const {
    const IndexEntry& entry = *pictures[owners[face]];
    const int number = descriptors[face].number - entry.stored.number;
    return {entry.path,
            number + 1,
            entry.eyes[number],
            score,
            std::string(entry.checksum),
            records ? records->record(owners[face]) : Record(),
            records ? records->person(owners[face]) : ""};
  }
};

Gallery::Gallery(const Model& model, const std::vector<fs::path>& indexes,
                 const RecordOptions& records) {
  check_records(records);
  const auto contents = std::make_shared<Contents>();
  contents->frame = model.frame;
  contents->paths = indexes;
  contents->record_options = records;
  IndexOrigin& origin = contents->origin;
  for (const fs::path& path : indexes) {
    const Index& part = contents->parts.emplace_back(finished_index(path));
    if (!contents->matcher) {
      contents->matcher = make_matcher(model, part.origin.options.matcher);
      origin = origin_of(model, part.origin.options, *contents->matcher);
    }
    check_origin(path, part.origin, origin);
  }

  contents->pictures = merged(contents->parts);
  if (std::ranges::all_of(contents->pictures,
                          [](const IndexEntry* entry) { return entry->eyes.empty(); })) {
    throw Error(Fault::kUnsuited, _("The gallery is empty: no face was found in its pictures."));
  }
  if (!records.records.empty()) {
    std::vector<std::string_view> paths(contents->pictures.size());
    std::ranges::transform(contents->pictures, paths.begin(), &IndexEntry::path);
    contents->records.emplace(records, paths);
  }
  for (size_t picture = 0; picture < contents->pictures.size(); ++picture) {
    if (contents->records && !contents->records->keeps(picture)) continue;
    const IndexEntry& entry = *contents->pictures[picture];
    for (int face = 0; face < std::ssize(entry.eyes); ++face) {
      contents->descriptors.push_back({entry.stored.array, entry.stored.number + face});
      contents->owners.push_back(picture);
    }
  }
  if (contents->descriptors.empty())
    throw Error(Fault::kUnsuited, _("No photo of the gallery meets all the conditions."));
  contents_ = contents;
}

Ranking Gallery::search(const cv::Mat3b& sketch, const SearchOptions& options) const {
  return search(std::array{make_query(sketch, options, contents_->frame)});
}

Ranking Gallery::search(std::span<const Query> queries) const {
  const Query& query = queries.front();
  if (matcher() != MatcherKind::kBest && cv::countNonZero(query.heeded.cells == 0) > 0) {
    throw Error(Fault::kUsage, _("The option “ignore” needs the matcher “best”."));
  }
  std::vector<Probe> probes;
  std::vector<int> faces;
  for (const Query& one : queries) {
    probes.push_back(contents_->matcher->probe(one.sketch, one.face, one.heeded));
    for (const int face :
         nearest(probes.back().descriptor, contents_->descriptors, kMaxCandidates)) {
      if (probes.size() == 1 || std::ranges::count(faces, face) == 0) faces.push_back(face);
    }
  }
  std::vector<StoredRow> places(faces.size());
  std::ranges::transform(faces, places.begin(), [&](int i) { return contents_->descriptors[i]; });
  const cv::Mat1b rows = read_rows(places, contents_->origin.length, kDescriptorZero);
  std::vector<const uint8_t*> shortlist(faces.size());
  for (int i = 0; i < rows.rows; ++i) shortlist[i] = rows[i];
  std::vector<float> scores(faces.size());
  for (const Probe& probe : probes) {
    const std::vector<float> own = probe.score(shortlist);
    for (size_t i = 0; i < own.size(); ++i) scores[i] += own[i] / static_cast<float>(probes.size());
  }

  std::vector<int> order(faces.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](int i) { return scores[i]; });

  Ranking ranking{query.face.eyes, {}};
  std::map<const IndexEntry*, Freshness> checked;
  std::set<std::string> people;
  for (const int i : order) {
    if (std::ssize(ranking.candidates) == query.top) break;
    const IndexEntry& entry = *contents_->pictures[contents_->owners[faces[i]]];
    const auto [known, fresh] = checked.try_emplace(&entry);
    Freshness& freshness = known->second;
    if (fresh) freshness = freshness_of(entry, contents_->pictures);
    if (fresh && freshness != Freshness::kSame) {
      ranking.stale.push_back({entry.path, freshness_note(entry, freshness)});
    }
    if (freshness == Freshness::kSame || freshness == Freshness::kAway) {
      const Candidate candidate = contents_->candidate(faces[i], scores[i]);
      if (candidate.person.empty() || people.insert(comparable(candidate.person)).second)
        ranking.candidates.push_back(candidate);
    }
  }
  return ranking;
}

MatcherKind Gallery::matcher() const { return contents_->origin.options.matcher; }

GalleryFacts Gallery::facts() const {
  GalleryFacts facts;
  for (size_t i = 0; i < contents_->parts.size(); ++i) {
    facts.parts.push_back({contents_->paths[i], contents_->parts[i].checksum});
    if (contents_->parts[i].origin.recipe == contents_->origin.recipe) continue;
    facts.outdated.push_back(
        {contents_->paths[i],
         format(_("The index “%s” was made by another version of facesketch, which may have missed "
                  "faces. Index the photos again to bring it up to date."),
                display_name(contents_->paths[i]).c_str())});
  }
  facts.model_name = contents_->origin.model_name;
  facts.model_checksum = contents_->origin.model_checksum;
  facts.options = contents_->origin.options;
  facts.faces = static_cast<int>(contents_->descriptors.size());
  const std::optional<Records>& records = contents_->records;
  facts.records = contents_->record_options;
  if (records) facts.records_sha256 = records->sha256();
  for (size_t i = 0; i < contents_->pictures.size(); ++i) {
    const IndexEntry* entry = contents_->pictures[i];
    if (entry->eyes.empty()) {
      facts.skipped.push_back({entry->path, printable(entry->reason)});
    } else {
      ++facts.pictures;
      facts.kept += !records || records->keeps(i) ? 1 : 0;
      facts.unknown += records && records->is_unknown(i) ? 1 : 0;
    }
  }
  return facts;
}

cv::Mat3b read_candidate(const Candidate& candidate) {
  const std::string stamp = file_stamp(candidate.file);
  if (file_checksum(candidate.file) != candidate.checksum) {
    throw Error(Fault::kFile, format(_("“%s” has changed since it was indexed."),
                                     display_name(candidate.file).c_str()));
  }
  cv::Mat3b photo = read_picture(candidate.file);
  check_unchanged(candidate.file, stamp);
  return photo;
}

cv::Mat3b portrait(const cv::Mat3b& picture, const Eyes& eyes, int width) {
  const Frame frame;
  const double scale = static_cast<double>(width) / frame.size.width;
  const cv::Size size(width, cvRound(frame.size.height * scale));
  const cv::Matx23d result_from_picture = transform_between(eyes, frame.eyes) * scale;
  cv::Mat3b result = warp(picture, result_from_picture, size);

  // Nothing is made up where the picture ends.
  result.setTo(cv::Scalar::all(224), ~coverage(picture.size(), result_from_picture, size));
  return result;
}

std::string filter_summary(const GalleryFacts& facts) {
  if (facts.records.where.empty()) return {};
  return format(_("The filter kept %d of %d photos, %d of them because their value is unknown."),
                facts.kept, facts.pictures, facts.unknown);
}

std::string score_text(float score) {
  std::array<char, G_ASCII_DTOSTR_BUF_SIZE> text{};
  return g_ascii_formatd(text.data(), text.size(), "%.4f", score);
}

}  // namespace facesketch
