// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/image/vips.h"

#include <mutex>

#include "core/base/error.h"
#include "core/base/installation.h"
#include "core/base/text.h"

namespace facesketch {
namespace {

// The archive brings libvips's modules, and the decoders that ImageMagick and libheif load.
void use_bundled_modules() {
  const std::filesystem::path own = program_folder() / "lib";
  std::error_code missing;
  if (!std::filesystem::exists(own / "coders", missing)) return;
  g_setenv("VIPSHOME", program_folder().string().c_str(), TRUE);
  g_setenv("MAGICK_CODER_MODULE_PATH", (own / "coders").string().c_str(), TRUE);
  g_setenv("LIBHEIF_PLUGIN_PATH", (own / "heif").string().c_str(), TRUE);
}

// Above its threshold libvips would unpack a picture into a temporary file, which may not be
// writable and is no place for people's faces. Only its command-line options can raise that.
void keep_pictures_in_memory() {
  g_autoptr(GOptionContext) context = g_option_context_new(nullptr);
  GOptionGroup* group = g_option_group_new("vips", "", "", nullptr, nullptr);
  vips_add_option_entries(group);
  g_option_context_set_main_group(context, group);
  g_auto(GStrv) words = g_strsplit("facesketch --vips-disc-threshold=64g", " ", 0);
  g_option_context_parse_strv(context, &words, nullptr);
}

}  // namespace

void start_vips() {
  static std::once_flag once;
  std::call_once(once, [] {
    use_bundled_modules();
    // Its warnings name no file, and what matters of them comes back as a failure.
    g_log_set_handler(
        "VIPS", G_LOG_LEVEL_WARNING, [](const char*, GLogLevelFlags, const char*, void*) {},
        nullptr);
    if (vips_init("facesketch") != 0) {
      throw Error(Fault::kFile, format(_("Picture files need libvips, which cannot be loaded: %s."),
                                       printable(vips_error_buffer()).c_str()));
    }
    keep_pictures_in_memory();
    vips_cache_set_max(0);
    vips_concurrency_set(1);
  });
}

}  // namespace facesketch
