// SPDX-License-Identifier: GPL-3.0-or-later
// Working through many picture files in bounded memory, going on past those that fail.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "core/base/error.h"
#include "core/base/progress.h"
#include "core/image/folder.h"

namespace facesketch {

// The size up to which each thread may hold a picture that it only looks at.
std::int64_t pixels_for_each_thread();

struct PictureWork {
  std::string stage;
  std::int64_t largest_shared = pixels_for_each_thread();
  // The progress is silent unless the picture is worked on alone.
  std::function<void(int index, const Progress&)> work;
  // Hears, on any thread, why a file failed. The message names the file.
  std::function<void(int index, const Error&)> failed;
};

// Pictures of up to `largest_shared` pixels are worked on several at once. Larger ones, and any for
// which the memory ran out, follow one by one on the caller's thread. Only cancelling and wrong
// options stop the whole.
void for_each_picture(const std::vector<std::filesystem::path>& files, const PictureWork& job,
                      const Progress& progress);

}  // namespace facesketch
