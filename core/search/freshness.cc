// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/search/freshness.h"

#include <glib/gstdio.h>
#include <algorithm>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/image/folder.h"

namespace facesketch {
namespace {

namespace fs = std::filesystem;

// Whether some of the gallery is still there in `folder`, outside its subfolder `gone`. What
// lies on another disk does not count: `folder` may be where disks are mounted side by side.
bool holds_gallery(const fs::path& folder, const fs::path& gone,
                   std::span<const IndexEntry* const> gallery) {
  const std::string start = (folder / "").string();
  const std::string skipped = (gone / "").string();
  for (auto entry = std::ranges::lower_bound(gallery, start, {}, &IndexEntry::path);
       entry != gallery.end() && (*entry)->path.starts_with(start); ++entry) {
    GStatBuf photo;
    GStatBuf here;
    if ((*entry)->path.starts_with(skipped) ||
        g_stat(fs::path((*entry)->path).string().c_str(), &photo) != 0)
      continue;
    return g_stat(folder.string().c_str(), &here) == 0 && photo.st_dev == here.st_dev;
  }
  return false;
}

bool was_deleted(const fs::path& file, std::span<const IndexEntry* const> gallery) {
  const fs::path folder = nearest_folder(file);
  const fs::path gone = folder / *file.lexically_relative(folder).begin();
  if (name_is_taken(gone) || is_empty_folder(folder)) return false;
  return gone == file || holds_gallery(folder, gone, gallery);
}

}  // namespace

Freshness freshness_of(const IndexEntry& entry, std::span<const IndexEntry* const> gallery) {
  const fs::path file = entry.path;
  const std::string stamp = file_stamp(file);
  if (stamp.empty()) {
    return file.is_absolute() && was_deleted(file, gallery) ? Freshness::kDeleted
                                                            : Freshness::kAway;
  }
  try {
    const bool same = stamp == entry.stamp || file_checksum(file) == entry.checksum;
    return same ? Freshness::kSame : Freshness::kReplaced;
  } catch (const Error& error) {
    return error.fault() == Fault::kFile ? Freshness::kAway : Freshness::kReplaced;
  }
}

std::string freshness_note(const IndexEntry& entry, Freshness freshness) {
  const std::string name = display_name(entry.path);
  switch (freshness) {
    case Freshness::kAway:
      return format(_("“%s” cannot be reached. It is listed as it was indexed, unchecked."),
                    name.c_str());
    case Freshness::kReplaced:
      return format(_("“%s” has changed since it was indexed, so it is not listed."), name.c_str());
    case Freshness::kDeleted:
      return format(_("“%s” has been deleted since it was indexed, so it is not listed."),
                    name.c_str());
    default:
      return {};
  }
}

}  // namespace facesketch
