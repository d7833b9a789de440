// SPDX-License-Identifier: GPL-3.0-or-later
// What is kept of each version that a witness accepted.
#pragma once

#include <string>

#include "core/revise/revision.h"

namespace facesketch::revise {

inline constexpr int kMostVersions = 200;

// What the witness saw on the way to a version, beside the picture itself.
struct Seen {
  int variations = 0;
  bool synthetic_photo = false;
  bool operator==(const Seen&) const = default;
};

struct Version {
  int number = 0;    // from 1
  std::string time;  // ISO 8601, in UTC
  ReviseOptions options;
  std::string source_hash;  // see pixels_sha256
  std::string result_hash;
  Seen seen{};
  bool operator==(const Version&) const = default;
};

std::string time_now();

std::string version_text(const Version& version);

// The text comes out of an XCF, so nothing in it is trusted, and it can name no file. Throws
// Fault::kDamaged.
Version parse_version(const std::string& text);

}  // namespace facesketch::revise
