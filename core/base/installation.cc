// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/base/installation.h"

#include "core/base/error.h"
#include "core/base/memory.h"
#include "core/base/text.h"

namespace facesketch {
namespace {

namespace fs = std::filesystem;

std::string started_as;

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
  return {home / "data", home / "locale"};
}

}  // namespace

void start_program(const char* name) {
  prepare_heap();
  started_as = name;
  bindtextdomain(GETTEXT_PACKAGE, find_installation().catalogues.string().c_str());
  bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
}

fs::path program_folder() {
  std::error_code unknown;
  const fs::path program = fs::read_symlink("/proc/self/exe", unknown);
  if (!unknown) return program.parent_path();
  g_autofree char* found = g_find_program_in_path(started_as.c_str());
  return found != nullptr ? fs::canonical(found, unknown).parent_path() : fs::path();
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

}  // namespace facesketch
