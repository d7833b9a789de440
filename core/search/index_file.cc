// SPDX-License-Identifier: GPL-3.0-or-later
// The layout is described in docs/file-formats.md.
#include "core/search/index_file.h"

#include <algorithm>
#include <fstream>
#include <opencv2/core.hpp>

#include "core/base/archive.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/face/cues.h"

namespace facesketch {
namespace {

static_assert(sizeof(Eyes) == 4 * sizeof(float), "eyes are used as they are stored");

constexpr int kIndexVersion = 3;

FileKind kind_of(IndexState state) {
  return {state == IndexState::kComplete ? "FSKINDEX" : "FSKIPART", kIndexVersion};
}

// The 32-bit integers in the array "settings".
enum Setting { kMatcher, kAligned, kLength, kSettings };
constexpr int kMaxLength = 4096;
constexpr float kMaxCoordinate = 1e9F;
constexpr float kLeastSquaredEyeDistance = 0.01F;

Error damaged_index(const std::filesystem::path& path, const char* cause) {
  return {Fault::kDamaged,
          format(_("The index “%s” is damaged: %s"), display_name(path).c_str(), cause)};
}

// Format 1 names only the whole model. Users have no copy of a starter that has been replaced, so
// the fingerprints of the one that was released with that format are kept here.
std::string fingerprint_in_format_1(const IndexOrigin& origin) {
  if (origin.model_checksum != "b9e44731218fdfcb902cce9afdd799f0") return {};
  return origin.options.matcher == MatcherKind::kSrc ? "858615eb940bfe9e" : "338ca6cb2b02ea31";
}

IndexOrigin load_origin(const Archive& archive, int version) {
  const cv::Mat1i settings = archive.array("settings", CV_32S, 1, kSettings);
  require_in_range(settings(kMatcher) >= 0 &&
                       settings(kMatcher) <= static_cast<int>(MatcherKind::kSrc) &&
                       (settings(kAligned) == 0 || settings(kAligned) == 1) &&
                       settings(kLength) > 0 && settings(kLength) <= kMaxLength,
                   "settings");
  IndexOrigin origin{archive.text("model-name"),
                     archive.text("model-checksum"),
                     {static_cast<MatcherKind>(settings(kMatcher)), settings(kAligned) == 1},
                     settings(kLength)};
  origin.fingerprint = version == 1 ? fingerprint_in_format_1(origin) : archive.text("fingerprint");
  if (version > 1) origin.recipe = archive.text("recipe");
  return origin;
}

bool are_plausible(const Eyes& eyes) {
  const cv::Point2f gap = eyes.right - eyes.left;
  return gap.dot(gap) > kLeastSquaredEyeDistance &&
         eyes.left.dot(eyes.left) < kMaxCoordinate * kMaxCoordinate &&
         eyes.right.dot(eyes.right) < kMaxCoordinate * kMaxCoordinate;
}

// Takes one zero-terminated field off the front of `fields`.
std::string_view take_field(std::string_view& fields) {
  const size_t end = fields.find('\0');
  require_in_range(end != std::string_view::npos, "pictures");
  const std::string_view field = fields.substr(0, end);
  fields.remove_prefix(end + 1);
  return field;
}

void load_entries(const Archive& archive, Index& index) {
  const cv::Mat& counts = archive.array("face-counts", CV_32S, -1, 1);
  const cv::Mat& pictures = archive.array("pictures", CV_8U, -1, 1);
  const cv::Mat& eyes = archive.array("eyes", CV_32F, -1, 4);
  require_in_range(index.descriptors->size == cv::Size(index.origin.length, eyes.rows),
                   "descriptors");
  require_in_range(counts.rows <= kMaxIndexedFaces, "face-counts");
  require_in_range(eyes.rows <= kMaxIndexedFaces, "eyes");
  index.storage = {pictures, eyes};
  index.faces = eyes.rows;

  std::string_view fields(reinterpret_cast<const char*>(pictures.data), pictures.rows);
  std::span all_eyes(reinterpret_cast<const Eyes*>(eyes.data), eyes.rows);
  require_in_range(std::ranges::all_of(all_eyes, are_plausible), "eyes");
  StoredRow stored{index.descriptors.get(), 0};
  index.entries.reserve(counts.rows);
  for (const int count : std::span(reinterpret_cast<const int*>(counts.data), counts.rows)) {
    require_in_range(count >= 0 && count <= std::ssize(all_eyes), "face-counts");
    const IndexEntry entry{take_field(fields),
                           take_field(fields),
                           take_field(fields),
                           take_field(fields),
                           all_eyes.first(count),
                           nullptr,
                           stored};
    require_in_range(entry.path > (index.entries.empty() ? "" : index.entries.back().path),
                     "pictures");
    index.entries.push_back(entry);
    all_eyes = all_eyes.subspan(count);
    stored.number += count;
  }
  require_in_range(all_eyes.empty(), "face-counts");
  require_in_range(fields.empty(), "pictures");
}

}  // namespace

IndexOrigin origin_of(const Model& model, const IndexOptions& options, const Matcher& matcher) {
  return {model.name,       model.checksum,        options,
          matcher.length(), matcher.fingerprint(), descriptor_recipe(options.matcher)};
}

bool is_index(const std::filesystem::path& path) {
  const std::string_view magic = kind_of(IndexState::kComplete).magic;
  std::string start(magic.size(), '\0');
  std::error_code missing;
  if (!std::filesystem::is_regular_file(path, missing)) return false;
  std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  return start == magic;
}

Index open_index(const std::filesystem::path& path, IndexState state) {
  const ArchiveFile file = read_archive(path, kind_of(state), "descriptors");
  Index index;
  index.descriptors = std::make_shared<const StoredArray>(file.left);
  index.checksum = file.checksum;
  try {
    index.origin = load_origin(file.archive, file.version);
    load_entries(file.archive, index);
    // The cues that an earlier format lacks are read as zeros.
    if (index.origin.options.matcher == MatcherKind::kBest) {
      if (file.version < 2)
        index.origin.length += kCueLengths[kDlibCue] + kCueLengths[kProportionsCue];
      if (file.version < 3) index.origin.length += kCueLengths[kEmbeddingCue];
      // A photo that cannot be read again keeps its old descriptor, without a stamp.
      index.may_hold_dlib =
          file.version == 2 || std::ranges::any_of(index.entries, [](const IndexEntry& entry) {
            return entry.stamp.empty() && !entry.eyes.empty();
          });
    }
  } catch (const Error& error) {
    throw damaged_index(path, error.what());
  }
  return index;
}

Index read_index(const std::filesystem::path& path, IndexState state) {
  Index index = open_index(path, state);
  std::vector<StoredRow> rows(index.faces);
  for (int i = 0; i < index.faces; ++i) rows[i] = {index.descriptors.get(), i};
  const cv::Mat1b descriptors = read_rows(rows, index.origin.length, kDescriptorZero);
  index.storage.push_back(descriptors);
  for (IndexEntry& entry : index.entries) {
    if (!entry.eyes.empty()) entry.descriptors = descriptors[entry.stored.number];
  }
  return index;
}

void write_index(const std::filesystem::path& path, const IndexOrigin& origin,
                 std::vector<IndexEntry> entries, IndexState state, bool replace) {
  std::ranges::sort(entries, {}, &IndexEntry::path);
  std::string fields;
  std::vector<int> counts;
  std::vector<Eyes> eyes;
  for (const IndexEntry& entry : entries) {
    for (const std::string_view field : {entry.path, entry.stamp, entry.checksum, entry.reason}) {
      fields.append(field).push_back('\0');
    }
    counts.push_back(static_cast<int>(entry.eyes.size()));
    eyes.insert(eyes.end(), entry.eyes.begin(), entry.eyes.end());
  }
  if (eyes.size() > kMaxIndexedFaces) {
    throw Error(Fault::kLimit, format(_("An index holds at most %d faces. Index the gallery in "
                                        "parts, and search them together."),
                                      kMaxIndexedFaces));
  }
  const int faces = static_cast<int>(eyes.size());
  const cv::Mat descriptors(faces, origin.length, CV_8U);
  uint8_t* next = descriptors.data;
  for (const IndexEntry& entry : entries) {
    next = std::copy_n(entry.descriptors, entry.eyes.size() * origin.length, next);
  }

  Archive archive;
  archive.texts = {{"model-name", origin.model_name},
                   {"model-checksum", origin.model_checksum},
                   {"fingerprint", origin.fingerprint},
                   {"recipe", origin.recipe}};
  const cv::Matx<int, 1, kSettings> settings(static_cast<int>(origin.options.matcher),
                                             origin.options.aligned ? 1 : 0, origin.length);
  archive.arrays = {
      {"settings", cv::Mat(settings)},
      {"pictures", cv::Mat(static_cast<int>(fields.size()), 1, CV_8U, fields.data())},
      {"face-counts", cv::Mat(static_cast<int>(counts.size()), 1, CV_32S, counts.data())},
      {"eyes", cv::Mat(faces, 4, CV_32F, eyes.data())},
      {"descriptors", descriptors}};
  write_archive(path, kind_of(state), archive, {.replace = replace, .owner_only = true});
}

void check_origin(const std::filesystem::path& path, const IndexOrigin& found,
                  const IndexOrigin& wanted) {
  const std::string name = display_name(path);
  if (found.options != wanted.options) {
    throw Error(
        Fault::kUnsuited,
        format(_("The index “%s” was made with other options: “%s”, not “%s”."), name.c_str(),
               flags_of(found.options).c_str(), flags_of(wanted.options).c_str()));
  }
  if (found.fingerprint.empty() ? found.model_checksum != wanted.model_checksum
                                : found.fingerprint != wanted.fingerprint) {
    throw Error(Fault::kUnsuited,
                format(_("The index “%s” was made with another model: “%s” (%.8s), not “%s” "
                         "(%.8s). Use that model, or index the photos again."),
                       name.c_str(), printable(found.model_name).c_str(),
                       printable(found.model_checksum).c_str(),
                       printable(wanted.model_name).c_str(), wanted.model_checksum.c_str()));
  }
  if (found.length != wanted.length) {
    throw damaged_index(path, _("Its descriptors are not of the matcher’s length."));
  }
}

}  // namespace facesketch
