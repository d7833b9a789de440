// SPDX-License-Identifier: GPL-3.0-or-later
// The main function of a recipe that makes one path from another.
#pragma once

#include <cstdio>
#include <exception>
#include <filesystem>

namespace facesketch {

inline int recipe_main(int argc, char** argv, const char* usage,
                       void (*make)(const std::filesystem::path&, const std::filesystem::path&)) {
  if (argc != 3) {
    std::fprintf(stderr, "usage: %s\n", usage);
    return 2;
  }
  try {
    make(argv[1], argv[2]);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
  return 0;
}

}  // namespace facesketch
