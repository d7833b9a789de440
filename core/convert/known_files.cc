// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/convert/known_files.h"

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/safe_write.h"
#include "core/base/text.h"

namespace facesketch {

namespace {

std::filesystem::path entry_of(const std::string& key) {
  return user_folder() / "known-files" / std::filesystem::path(key).filename();
}

}  // namespace

std::filesystem::path user_folder() {
  return std::filesystem::path(g_get_user_data_dir()) / "facesketch";
}

std::string remember_file(const std::filesystem::path& file) {
  const std::string path = std::filesystem::absolute(file).string();
  std::string key = sha256_of(path);
  try {
    prepare_folder(entry_of(key).parent_path());
    write_file(entry_of(key), path, {.replace = true, .owner_only = true});
  } catch (const Error&) {
    return {};  // so the file is asked for when it is needed again
  }
  return key;
}

std::filesystem::path recall_file(const std::string& key) {
  g_autofree char* path = nullptr;
  g_file_get_contents(entry_of(key).string().c_str(), &path, nullptr, nullptr);
  return path != nullptr && g_file_test(path, G_FILE_TEST_IS_REGULAR) != FALSE ? path : "";
}

}  // namespace facesketch
