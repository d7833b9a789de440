// SPDX-License-Identifier: GPL-3.0-or-later
// A finished search: its sketches, its ranking, and what the user must be told of them.
#pragma once

#include <filesystem>
#include <opencv2/core/mat.hpp>
#include <string>
#include <vector>

#include "core/search/gallery.h"

namespace facesketch {

enum class Provenance { kDrawn, kSynthetic, kAltered };

// By the labels in a file's or an image's comment.
Provenance provenance_of(const std::string& comment);
// The other way; empty for what was drawn.
const char* label_of(Provenance provenance);

struct Sketch {
  std::string name;  // of its file or layer
  cv::Mat3b picture;
  Eyes eyes;
  std::filesystem::path file{};  // if it came from one
  Provenance provenance = Provenance::kDrawn;
  std::string stands_for{};  // the synthetic photo that was made from it, if that was given instead

  // What the user must be told of those two, as sentences; mostly nothing.
  [[nodiscard]] std::string note() const;
};

struct Search {
  std::vector<Sketch> sketches;  // of one person
  SearchOptions options;
  Ranking ranking;

  [[nodiscard]] std::string name() const;
};

// Translated sentences to show with any list of candidates: they are leads, not identifications.
const char* search_caution();

// And to show before a witness sees any.
const char* witness_caution();

}  // namespace facesketch
