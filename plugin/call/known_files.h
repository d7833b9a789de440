// SPDX-License-Identifier: GPL-3.0-or-later
// Where the files are that results were made with. An image may be passed on, so it holds only a
// key, and the user's own data folder holds the path.
#pragma once

#include <filesystem>
#include <opencv2/core/mat.hpp>
#include <string>

namespace facesketch::plugin {

// Returns the key.
std::string remember_file(const std::filesystem::path& file);

// Empty if the key is not known here, or the file is no longer there.
std::filesystem::path recall_file(const std::string& key);

// Saves a copy of an open image's picture, for an option that takes a file.
std::filesystem::path keep_picture(const cv::Mat3b& picture, const std::string& name);

}  // namespace facesketch::plugin
