// SPDX-License-Identifier: GPL-3.0-or-later
// Finding the pictures in folders.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

namespace facesketch {

inline constexpr int kMaxFolderDepth = 32;

struct LeftOut {
  std::filesystem::path file;
  std::string reason;  // a whole sentence, which names the file
};

// `reason` with the name of the file that it is about.
LeftOut failure_of(const std::filesystem::path& file, const std::string& reason);

struct FoundPicture {
  std::filesystem::path path;
  std::filesystem::path relative;  // to the folder that was named; for a named file, its name
};

struct FoundPictures {
  std::vector<FoundPicture> pictures;
  std::vector<LeftOut> left_out;     // what is missing, unreadable or nested too deep
  std::vector<LeftOut> passed_over;  // pictures in folders, in formats that are not read
  // The real paths of the folders that could be listed, by whether there is anything in them.
  std::set<std::filesystem::path> filled_folders;
  std::set<std::filesystem::path> empty_folders;
};

// Each input in turn: a file as it is, and a folder's pictures, with those of its subfolders, by
// name. Hidden files, other kinds of file and the subfolder `except` are passed over. Links are
// followed, and nothing is listed twice.
FoundPictures find_pictures(const std::vector<std::filesystem::path>& inputs,
                            const std::filesystem::path& except = {});

// The nearest folder above an absolute path that exists.
std::filesystem::path nearest_folder(const std::filesystem::path& file);

// Whether the folder holds nothing but clutter, as the mount point of a disk that is away does.
bool is_empty_folder(const std::filesystem::path& folder);

}  // namespace facesketch
