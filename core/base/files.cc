// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/base/files.h"

#include <fcntl.h>
#include <glib/gstdio.h>

#include <cerrno>

#include "core/base/error.h"
#include "core/base/text.h"

namespace facesketch {
namespace {

namespace fs = std::filesystem;

Error cannot_write(const fs::path& path, const std::string& cause) {
  return {Fault::kFile,
          format(_("Cannot write “%s”: %s."), display_name(path).c_str(), cause.c_str())};
}

Error cannot_read(const fs::path& path, const std::string& cause) {
  return {Fault::kFile,
          format(_("Cannot read “%s”: %s."), display_name(path).c_str(), cause.c_str())};
}

// GLib's messages end with the system's words, after the name of a temporary file.
std::string cause_of(const GError& error) {
  const std::string message = error.message;
  const size_t colon = message.rfind(": ");
  return colon == std::string::npos ? message : message.substr(colon + 2);
}

fs::path program_folder() {
  std::error_code unknown;
  const fs::path program = fs::read_symlink("/proc/self/exe", unknown);
  if (!unknown) return program.parent_path();
  const char* name = g_get_prgname();
  g_autofree char* found = name != nullptr ? g_find_program_in_path(name) : nullptr;
  return found != nullptr ? fs::canonical(found, unknown).parent_path() : fs::path();
}

struct Installation {
  fs::path data;
  fs::path catalogues;
};

Installation find_installation() {
  const fs::path home = program_folder();
  std::error_code missing;
  for (const fs::path& place : {home / "data", home.parent_path() / "share" / "facesketch"}) {
    const fs::path data = fs::canonical(place, missing);
    if (!missing) return {data, data.parent_path() / "locale"};
  }
  for (fs::path build = home; build.has_relative_path(); build = build.parent_path()) {
    if (fs::exists(build / "meson-info", missing)) return {build / "models", build / "po"};
  }
  return {home / "data", home / "locale"};
}

}  // namespace

void write_file(const fs::path& path, std::string_view bytes, Readers readers) {
  std::error_code missing;
  fs::path target = path;
  if (fs::exists(path, missing)) {
    // The new file is renamed into place, which must not replace a device or a link.
    if (!fs::is_regular_file(path, missing)) throw cannot_write(path, _("it is not a plain file"));
    target = fs::canonical(path, missing);
    // Recent versions of GLib give the new file the permissions of the old one.
    if (readers == Readers::kOwner) {
      std::error_code refused;
      fs::permissions(target, fs::perms::owner_read | fs::perms::owner_write, refused);
      if (refused) throw cannot_write(path, refused.message());
    }
  }
  const auto whole = static_cast<GFileSetContentsFlags>(G_FILE_SET_CONTENTS_CONSISTENT |
                                                        G_FILE_SET_CONTENTS_ONLY_EXISTING);
  g_autoptr(GError) error = nullptr;
  if (g_file_set_contents_full(target.string().c_str(), bytes.data(),
                               static_cast<gssize>(bytes.size()), whole,
                               readers == Readers::kOwner ? 0600 : 0666, &error) == FALSE) {
    throw cannot_write(path, cause_of(*error));
  }
}

void prepare_folder(const fs::path& folder) {
  const fs::path named = folder.empty() ? "." : folder;
  std::error_code error;
  fs::create_directories(named, error);
  if (error) throw cannot_write(named, error.message());
  if (g_access(named.string().c_str(), W_OK) != 0) throw cannot_write(named, g_strerror(errno));
}

MappedFile map_file(const fs::path& path, std::uint64_t max_bytes) {
  std::error_code failure;
  const std::uintmax_t size = fs::file_size(path, failure);
  if (failure) throw cannot_read(path, failure.message());
  if (size == 0)
    throw Error(Fault::kDamaged, format(_("“%s” is empty."), display_name(path).c_str()));
  if (size > max_bytes) {
    g_autofree char* found = g_format_size_full(size, G_FORMAT_SIZE_IEC_UNITS);
    g_autofree char* limit = g_format_size_full(max_bytes, G_FORMAT_SIZE_IEC_UNITS);
    throw Error(Fault::kLimit, format(_("“%s” is too large: it has %s, and the limit is %s."),
                                      display_name(path).c_str(), found, limit));
  }
  g_autoptr(GError) error = nullptr;
  GMappedFile* file = g_mapped_file_new(path.string().c_str(), FALSE, &error);
  if (file == nullptr) throw cannot_read(path, cause_of(*error));
  return {{g_mapped_file_get_contents(file), g_mapped_file_get_length(file)},
          std::shared_ptr<GMappedFile>(file, g_mapped_file_unref)};
}

fs::path data_file(std::string_view name) {
  static const fs::path folder = find_installation().data;
  fs::path file = folder / name;
  std::error_code missing;
  if (!fs::exists(file, missing)) {
    throw Error(Fault::kFile, format(_("“%s” is missing. Install facesketch again."),
                                     display_name(file).c_str()));
  }
  return file;
}

void bind_translations() {
  bindtextdomain(GETTEXT_PACKAGE, find_installation().catalogues.string().c_str());
  bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
}

}  // namespace facesketch
