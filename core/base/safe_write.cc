// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/base/safe_write.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <utility>

#include "core/base/text.h"

namespace facesketch {
namespace {

namespace fs = std::filesystem;

// Where a chain of links ends, whether or not there is a file there.
fs::path through_links(const fs::path& path) {
  constexpr int kMostLinks = 40;
  fs::path target = path;
  std::error_code error;
  for (int links = 0; fs::is_symlink(target, error); ++links) {
    if (links == kMostLinks) throw cannot_write(path, g_strerror(ELOOP));
    target = target.parent_path() / fs::read_symlink(target, error);
  }
  return target;
}

#ifdef G_OS_WIN32
constexpr int kOpenFlags = O_WRONLY | O_BINARY | O_NOINHERIT;

// A new file takes the access of its folder.
void inherit_access(int /*descriptor*/, const GStatBuf& /*earlier*/) {}
#else
constexpr int kOpenFlags = O_WRONLY | O_CLOEXEC;

// Disks without owners refuse all this, and have nothing to keep private.
void inherit_access(int descriptor, const GStatBuf& earlier) {
  const bool same_group = fchown(descriptor, earlier.st_uid, earlier.st_gid) == 0 ||
                          fchown(descriptor, -1, earlier.st_gid) == 0;
  fchmod(descriptor, earlier.st_mode & (same_group ? 0777 : 0707));
}
#endif

}  // namespace

Error cannot_write(const fs::path& path, const std::string& cause) {
  return {Fault::kFile,
          format(_("Cannot write “%s”: %s."), display_name(path).c_str(), cause.c_str())};
}

Error exists_already(const fs::path& path) {
  return {Fault::kFile, format(_("“%s” exists already. It is replaced only on request (--force)."),
                               display_name(path).c_str())};
}

bool name_is_taken(const fs::path& path) {
  std::error_code missing;
  return fs::exists(fs::symlink_status(path, missing));
}

PendingFile::PendingFile(const fs::path& path, WriteRules rules, const std::string& suffix)
    : path_(path), target_(rules.replace ? through_links(path) : path), rules_(rules) {
  GStatBuf earlier;
  const bool exists = g_stat(target_.string().c_str(), &earlier) == 0;
  if (exists && !S_ISREG(earlier.st_mode)) throw cannot_write(path, _("it is not a plain file"));
  // Not named after the file, whose name may be as long as a name can be.
  std::string name = (target_.parent_path() / (".facesketch-XXXXXX" + suffix)).string();
  descriptor_ = g_mkstemp_full(name.data(), kOpenFlags, exists || rules.owner_only ? 0600 : 0666);
  if (descriptor_ < 0) throw cannot_write(path, g_strerror(errno));
  temporary_ = name;
  if (exists && !rules.owner_only) inherit_access(descriptor_, earlier);
}

PendingFile::~PendingFile() {
  if (descriptor_ >= 0) close(descriptor_);
  std::error_code renamed;
  fs::remove(temporary_, renamed);
}

void PendingFile::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t count =
        ::write(descriptor_, bytes.data(), std::min<size_t>(bytes.size(), INT_MAX));
    if (count < 0) throw cannot_write(path_, g_strerror(errno));
    bytes.remove_prefix(count);
  }
}

void PendingFile::commit() {
  // Windows renames no file that is open.
  if ((rules_.replace && name_is_taken(target_) && g_fsync(descriptor_) != 0) ||
      close(std::exchange(descriptor_, -1)) != 0) {
    throw cannot_write(path_, g_strerror(errno));
  }
  std::error_code error;
  if (!rules_.replace) {
    // Unlike renaming, linking fails if the name is taken. Memory cards have no links.
    fs::create_hard_link(temporary_, target_, error);
    if (!error) return;
    if (name_is_taken(target_)) throw exists_already(path_);
  }
  fs::rename(temporary_, target_, error);
  if (error) throw cannot_write(path_, error.message());
}

void write_file(const fs::path& path, std::string_view bytes, WriteRules rules) {
  PendingFile file(path, rules);
  file.write(bytes);
  file.commit();
}

void prepare_folder(const fs::path& folder) {
  const fs::path named = folder.empty() ? "." : folder;
  std::error_code error;
  fs::create_directories(named, error);
  if (error) throw cannot_write(named, error.message());
  if (g_access(named.string().c_str(), W_OK) != 0) throw cannot_write(named, g_strerror(errno));
}

}  // namespace facesketch
