// SPDX-License-Identifier: GPL-3.0-or-later
// Finding the pictures in folders.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace facesketch {

inline constexpr int kMaxFolderDepth = 32;

struct LeftOut {
  std::filesystem::path file;
  std::string reason;  // a whole sentence, which names the file
};

struct FoundPicture {
  std::filesystem::path path;
  std::filesystem::path relative;  // to the folder that was named; for a named file, its name
};

struct FoundPictures {
  std::vector<FoundPicture> pictures;
  std::vector<LeftOut> left_out;  // what is missing, unreadable or nested too deep
};

// Each input in turn: a file as it is, and a folder's pictures, with those of its subfolders, by
// name. Hidden files, other kinds of file and the subfolder `except` are passed over. Links are
// followed, and nothing is listed twice.
FoundPictures find_pictures(const std::vector<std::filesystem::path>& inputs,
                            const std::filesystem::path& except = {});

}  // namespace facesketch
