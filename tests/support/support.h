// SPDX-License-Identifier: GPL-3.0-or-later
// What the test suites share: scratch folders, reference data, sample portraits and expectations.
#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <functional>
#include <initializer_list>
#include <opencv2/core/mat.hpp>
#include <string>
#include <vector>

#include "core/base/error.h"
#include "core/estimate/synthesiser.h"

namespace facesketch {

// A new empty folder, removed with all it holds at the end of the scope.
class ScratchFolder {
 public:
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  // A path inside it, whose parent folders have been made.
  std::filesystem::path operator/(const std::filesystem::path& relative) const;

  // Makes files that each hold their own name.
  void touch(const std::vector<std::string>& names) const;

  // The files in a subfolder and below it, in order.
  [[nodiscard]] std::vector<std::string> listing(const std::filesystem::path& subfolder = {}) const;

 private:
  std::filesystem::path path_;
};

// A path in the checkout.
std::filesystem::path source_file(const std::filesystem::path& relative);

// A path in ../shared/data. A test that uses it starts with SKIP_WITHOUT_SHARED_DATA().
std::filesystem::path shared_data(const std::filesystem::path& relative = {});

#define SKIP_WITHOUT_SHARED_DATA()                           \
  if (!std::filesystem::exists(::facesketch::shared_data())) \
  GTEST_SKIP() << "needs the reference data in ../shared/data"

// Public-domain portraits: Eileen Collins (NASA, 512x512) and Grace Hopper (US Navy, 512x600).
std::filesystem::path astronaut_file();
std::filesystem::path hopper_file();

const Synthesiser& starter(Direction direction = Direction::kToSketch);

std::string file_bytes(const std::filesystem::path& path);

// The mean absolute difference of two pictures. Throws if their sizes or types differ.
double mean_difference(const cv::Mat& first, const cv::Mat& second);

// Succeeds if `text` holds each of `words`.
testing::AssertionResult mentions(const std::string& text,
                                  std::initializer_list<std::string> words);

// Succeeds if `call` throws an Error of that fault whose message holds each of `words`.
testing::AssertionResult fails_with(const std::function<void()>& call, Fault fault,
                                    std::initializer_list<std::string> words = {});

}  // namespace facesketch
