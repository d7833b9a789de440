// SPDX-License-Identifier: GPL-3.0-or-later
// Ranking indexed photos against a sketch.
#pragma once

#include <filesystem>
#include <memory>
#include <opencv2/core/mat.hpp>
#include <span>
#include <string>
#include <vector>

#include "core/face/faces.h"
#include "core/image/folder.h"
#include "core/model/model.h"
#include "core/search/candidate.h"
#include "core/search/matchers/face_parts.h"
#include "core/search/records.h"
#include "core/search/search_options.h"

namespace facesketch {

// A list that came before a second look.
struct Round {
  std::string options;
  std::vector<Candidate> candidates;
};

struct Ranking {
  Eyes sketch_eyes;
  std::vector<Candidate> candidates;  // the most alike first
  // Photos that ranked, but have changed or gone since they were indexed, or cannot be checked.
  std::vector<LeftOut> stale{};
  std::vector<Round> earlier{};  // a search with a second look gives the list without it
};

// What was searched, for the record.
struct GalleryFacts {
  struct Part {
    std::filesystem::path index;
    std::string checksum;
  };
  std::vector<Part> parts;
  std::string model_name;
  std::string model_checksum;
  IndexOptions options;
  int pictures = 0;  // with a face
  int faces = 0;
  std::vector<LeftOut> skipped;
  std::vector<LeftOut> outdated;  // parts whose faces were found or described by other code

  // If there is a table. The counts are of pictures with a face.
  RecordOptions records;
  std::string records_sha256;
  FilterTally filter{};
};

// A sketch whose face is known. Finding it needs no gallery, so one can be opened meanwhile.
struct Query {
  cv::Mat3b sketch;
  Face face;
  SearchOptions options;
  Heeded heeded{};
};

// Throws Fault::kNoFace if the sketch shows no face.
Query make_query(const cv::Mat3b& sketch, const SearchOptions& options, const Frame& frame);

// One or more indexes, which rank as one index of all their pictures would.
class Gallery {
 public:
  // Throws an Error that names the file if an index is damaged or made with another
  // model or matcher, and Fault::kUnsuited if there is no face in any of them.
  Gallery(const Model& model, const std::vector<std::filesystem::path>& indexes,
          const RecordOptions& records = {});

  // Any threads may search at once. Several queries show one person, and their scores are
  // averaged.
  [[nodiscard]] Ranking search(std::span<const Query> queries) const;

  [[nodiscard]] MatcherKind matcher() const;
  [[nodiscard]] GalleryFacts facts() const;

 private:
  struct Contents;
  std::shared_ptr<const Contents> contents_;
};

}  // namespace facesketch
