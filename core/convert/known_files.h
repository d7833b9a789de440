// SPDX-License-Identifier: GPL-3.0-or-later
// The user's own folder, and where the files are that results were made with. A recipe may be
// passed on, so it holds only a key, and that folder holds the path.
#pragma once

#include <filesystem>
#include <string>

namespace facesketch {

// It is outside GIMP's profile, so it serves the command and every version of GIMP.
std::filesystem::path user_folder();

inline std::filesystem::path styles_folder() { return user_folder() / "styles"; }

// Returns the key.
std::string remember_file(const std::filesystem::path& file);

// Empty if the key is not known here, or the file is no longer there.
std::filesystem::path recall_file(const std::string& key);

}  // namespace facesketch
