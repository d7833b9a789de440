// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/search/gallery.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <opencv2/core.hpp>
#include <optional>
#include <set>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/face/checks.h"
#include "core/search/earlier_work.h"
#include "core/search/freshness.h"
#include "core/search/index_file.h"
#include "core/search/matchers/matcher.h"
#include "core/search/named_faces.h"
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
  if (records.records.empty() && !(records.where + records.person + records.show).empty()) {
    throw Error(Fault::kUsage,
                _("The options “where”, “person” and “show” need a table: give “records”."));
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

// Faces of the gallery with their descriptors and scores.
struct Scored {
  std::vector<int> faces;
  cv::Mat1b descriptors{};
  std::vector<float> scores{};

  // Places in the lists above, the most alike first.
  [[nodiscard]] std::vector<int> order() const {
    std::vector<int> places(faces.size());
    std::iota(places.begin(), places.end(), 0);
    std::ranges::stable_sort(places, std::greater(), [&](int i) { return scores[i]; });
    return places;
  }
};

std::vector<const uint8_t*> each_row(const cv::Mat1b& descriptors) {
  std::vector<const uint8_t*> rows(descriptors.rows);
  for (int i = 0; i < descriptors.rows; ++i) rows[i] = descriptors[i];
  return rows;
}

std::vector<float> mean_scores(std::span<const Probe> probes, const cv::Mat1b& descriptors) {
  std::vector<float> scores(descriptors.rows);
  for (const Probe& probe : probes) {
    const std::vector<float> own = probe.score(each_row(descriptors));
    for (size_t i = 0; i < own.size(); ++i) scores[i] += own[i] / static_cast<float>(probes.size());
  }
  return scores;
}

}  // namespace

Query make_query(const cv::Mat3b& sketch, const SearchOptions& options, const Frame& frame) {
  SearchOptions checked = options;
  validate(option_table(checked));
  return {sketch, face_in(sketch, options, frame), options, heeded_without(options.ignore)};
}

struct Gallery::Contents {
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
            records ? records->person(owners[face]) : "",
            entry.eyes.size() > 1};
  }

  // Adds the faces nearest to the probe.
  void shortlist(const Probe& probe, std::vector<int>& faces) const {
    const std::set<int> known(faces.begin(), faces.end());
    for (const int face : nearest(probe.descriptor, descriptors, kMaxCandidates)) {
      if (!known.contains(face)) faces.push_back(face);
    }
  }

  [[nodiscard]] Scored scored(std::span<const Probe> probes, const std::vector<int>& faces) const {
    std::vector<StoredRow> places(faces.size());
    std::ranges::transform(faces, places.begin(), [&](int i) { return descriptors[i]; });
    const cv::Mat1b rows = read_rows(places, origin.length, kDescriptorZero);
    return {faces, rows, mean_scores(probes, rows)};
  }

  // Where the name of a group photo gives no face, the one that is most like the sketch is meant.
  [[nodiscard]] cv::Mat1b descriptor_of(NamedFace& named, std::span<const Probe> probes) const {
    const IndexEntry& entry = *pictures[named.picture];
    std::vector<StoredRow> places(entry.eyes.size(), entry.stored);
    for (int face = 0; face < std::ssize(places); ++face) places[face].number += face;
    const cv::Mat1b rows = read_rows(places, origin.length, kDescriptorZero);
    if (named.face == 0) {
      const std::vector<float> scores = mean_scores(probes, rows);
      named.face = 1 + static_cast<int>(std::ranges::max_element(scores) - scores.begin());
    }
    return rows.row(named.face - 1);
  }

  // Rocchio's relevance feedback (1971).
  [[nodiscard]] Scored moved_towards(std::vector<NamedFace>& picks, std::span<const Probe> probes,
                                     const Scored& first) const {
    constexpr size_t kFirstPage = 20;
    cv::Mat1b picked;
    for (NamedFace& pick : picks) picked.push_back(descriptor_of(pick, probes));
    std::vector<const uint8_t*> usual;
    for (const int i : first.order()) {
      if (usual.size() < kFirstPage) usual.push_back(first.descriptors[i]);
    }
    const Probe pull = matcher->resemblance(each_row(picked), usual);
    std::vector<int> faces = first.faces;
    shortlist(pull, faces);
    Scored second = scored(probes, faces);
    cv::add(second.scores, pull.score(each_row(second.descriptors)), second.scores);
    return second;
  }

  // The first `top` that are as they were indexed, each person once. With `drop`, those who are
  // rejected are left out.
  [[nodiscard]] Ranking listed(const Scored& all, int top, const std::vector<NamedFace>& picks,
                               const std::vector<NamedFace>& rejects, bool drop) const {
    std::set<std::string> ruled_out;
    for (const NamedFace& named : rejects) {
      if (records) ruled_out.insert(comparable(records->person(named.picture)));
    }
    ruled_out.erase("");
    Ranking ranking;
    std::map<const IndexEntry*, Freshness> checked;
    std::set<std::string> people;
    for (const int i : all.order()) {
      if (std::ssize(ranking.candidates) == top) break;
      const size_t picture = owners[all.faces[i]];
      Candidate next = candidate(all.faces[i], all.scores[i]);
      const std::string person = comparable(next.person);
      const auto is_meant = [&](const NamedFace& named) {
        return named.picture == picture && (named.face == 0 || named.face == next.face);
      };
      next.opinion = {std::ranges::any_of(picks, is_meant),
                      std::ranges::any_of(rejects, is_meant) || ruled_out.contains(person)};
      if (drop && next.opinion.ruled_out) continue;

      const IndexEntry& entry = *pictures[picture];
      const auto [known, fresh] = checked.try_emplace(&entry);
      Freshness& freshness = known->second;
      if (fresh) freshness = freshness_of(entry, pictures);
      if (fresh && freshness != Freshness::kSame) {
        ranking.stale.push_back({entry.path, freshness_note(entry, freshness)});
      }
      if ((freshness == Freshness::kSame || freshness == Freshness::kAway) &&
          (person.empty() || people.insert(person).second))
        ranking.candidates.push_back(std::move(next));
    }
    return ranking;
  }
};

Gallery::Gallery(const Model& model, const std::vector<fs::path>& indexes,
                 const RecordOptions& records) {
  check_records(records);
  const auto contents = std::make_shared<Contents>();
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
    if (contents->records && contents->records->verdict(picture) == Verdict::kDropped) continue;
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

Ranking Gallery::search(std::span<const Query> queries) const {
  const Query& query = queries.front();
  if (matcher() != MatcherKind::kBest && cv::countNonZero(query.heeded.cells == 0) > 0) {
    throw Error(Fault::kUsage, _("The option “ignore” needs the matcher “best”."));
  }
  const SearchOptions& options = query.options;
  std::vector<NamedFace> picks = faces_named(options.more_like, contents_->pictures);
  const std::vector<NamedFace> rejects = faces_named(options.reject, contents_->pictures);
  std::vector<Probe> probes;
  std::vector<int> faces;
  for (const Query& one : queries) {
    Heeded heeded = one.heeded;
    heeded.dlib = std::ranges::any_of(contents_->parts, &Index::may_hold_dlib);
    probes.push_back(contents_->matcher->probe(one.sketch, one.face, heeded));
    contents_->shortlist(probes.back(), faces);
  }
  const Scored first = contents_->scored(probes, faces);
  const Scored second = picks.empty() ? first : contents_->moved_towards(picks, probes, first);
  Ranking ranking = contents_->listed(second, options.top, picks, rejects, /*drop=*/true);
  ranking.sketch_eyes = query.face.eyes;
  if (!picks.empty() || !rejects.empty()) {
    SearchOptions without = options;
    without.more_like = without.reject = "";
    ranking.earlier = {
        {flags_of(without),
         contents_->listed(first, options.top, picks, rejects, /*drop=*/false).candidates}};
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
  if (records) {
    facts.records_sha256 = records->sha256();
    facts.filter = records->tally([&](size_t i) { return !contents_->pictures[i]->eyes.empty(); });
  }
  for (const IndexEntry* entry : contents_->pictures) {
    if (entry->eyes.empty()) {
      facts.skipped.push_back({entry->path, printable(entry->reason)});
    } else {
      ++facts.pictures;
    }
  }
  return facts;
}

}  // namespace facesketch
