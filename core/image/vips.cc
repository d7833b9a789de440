// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/image/vips.h"

#include <gmodule.h>

#include "core/base/error.h"
#include "core/base/installation.h"
#include "core/base/text.h"

namespace facesketch {
namespace {

Error not_installed() {
  return {Fault::kFile, format(_("Picture files need libvips, which cannot be loaded: %s."),
                               printable(g_module_error()).c_str())};
}

void* symbol_in(GModule* library, const char* name) {
  void* symbol = nullptr;
  if (g_module_symbol(library, name, &symbol) == FALSE) throw not_installed();
  return symbol;
}

GModule* start_vips() {
  // The archive brings its own libvips, with its modules and the ImageMagick coders that it uses.
  const std::filesystem::path own = program_folder() / "lib" / FACESKETCH_LIBVIPS;
  std::error_code missing;
  const bool bundled = std::filesystem::exists(own, missing);
  if (bundled) {
    g_setenv("VIPSHOME", program_folder().string().c_str(), TRUE);
    g_setenv("MAGICK_CODER_MODULE_PATH", (own.parent_path() / "coders").string().c_str(), TRUE);
  }
  GModule* library =
      g_module_open(bundled ? own.string().c_str() : FACESKETCH_LIBVIPS, G_MODULE_BIND_LAZY);
  if (library == nullptr) throw not_installed();
  // Its warnings name no file, and what matters of them comes back as a failure.
  g_log_set_handler(
      "VIPS", G_LOG_LEVEL_WARNING, [](const char*, GLogLevelFlags, const char*, void*) {}, nullptr);
  const auto set = [&](const char* setter, int value) {
    reinterpret_cast<void (*)(int)>(symbol_in(library, setter))(value);
  };
  if (reinterpret_cast<decltype(&vips_init)>(symbol_in(library, "vips_init"))("facesketch") != 0) {
    throw not_installed();
  }
  set("vips_cache_set_max", 0);
  set("vips_concurrency_set", 1);
  return library;
}

}  // namespace

void* vips_symbol(const char* name) {
  static GModule* const library = start_vips();
  return symbol_in(library, name);
}

}  // namespace facesketch
