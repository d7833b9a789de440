// SPDX-License-Identifier: GPL-3.0-or-later
// Whether an indexed photo is still what the index describes.
#pragma once

#include <span>

#include "core/search/index_file.h"

namespace facesketch {

enum class Freshness {
  kSame,
  kAway,  // it cannot be checked: its disk is not plugged in, or it may not be read
  kReplaced,
  kDeleted,
};

// `gallery` is every picture, by path. It tells a deleted folder from a disk that is away.
Freshness freshness_of(const IndexEntry& entry, std::span<const IndexEntry* const> gallery);

// A sentence that names the photo; empty for Freshness::kSame.
std::string freshness_note(const IndexEntry& entry, Freshness freshness);

}  // namespace facesketch
