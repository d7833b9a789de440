// SPDX-License-Identifier: GPL-3.0-or-later
#include "plugin/call/known_files.h"

#include "core/base/archive.h"
#include "core/base/safe_write.h"
#include "core/image/picture_file.h"
#include "plugin/call/call.h"
#include "plugin/call/styles.h"

namespace facesketch::plugin {
namespace fs = std::filesystem;

namespace {

fs::path entry_of(const std::string& key) {
  return styles_folder().parent_path() / "known-files" / fs::path(key).filename();
}

}  // namespace

std::string remember_file(const fs::path& file) {
  const std::string path = fs::absolute(file).string();
  g_autofree char* key = g_compute_checksum_for_string(G_CHECKSUM_SHA256, path.c_str(), -1);
  // Without the entry, a redraw asks for the file.
  attempt([&] {
    prepare_folder(entry_of(key).parent_path());
    write_file(entry_of(key), path, {.replace = true, .owner_only = true});
  });
  return key;
}

fs::path recall_file(const std::string& key) {
  g_autofree char* path = nullptr;
  g_file_get_contents(entry_of(key).string().c_str(), &path, nullptr, nullptr);
  return path != nullptr && g_file_test(path, G_FILE_TEST_IS_REGULAR) != FALSE ? path : "";
}

fs::path keep_picture(const cv::Mat3b& picture, const std::string& name) {
  fs::path file = styles_folder().parent_path() / "pictures" / checksum_of_arrays({picture}) /
                  fs::path(name).filename().replace_extension(".png");
  prepare_folder(file.parent_path());
  write_picture(file, picture, {}, {.replace = true, .owner_only = true});
  return file;
}

}  // namespace facesketch::plugin
