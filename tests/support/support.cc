// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/support.h"

#include <glib.h>

#include <algorithm>
#include <fstream>
#include <iterator>
#include <opencv2/core.hpp>

#include "core/model/model_file.h"

namespace facesketch {

namespace fs = std::filesystem;

ScratchFolder::ScratchFolder() {
  g_autofree char* made = g_dir_make_tmp("facesketch-test-XXXXXX", nullptr);
  if (made == nullptr) throw std::runtime_error("cannot make a scratch folder");
  path_ = fs::canonical(made);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path ScratchFolder::operator/(const fs::path& relative) const {
  fs::path result = path_ / relative;
  fs::create_directories(result.parent_path());
  return result;
}

void ScratchFolder::touch(const std::vector<std::string>& names) const {
  for (const std::string& name : names) std::ofstream(*this / name) << name;
}

std::vector<std::string> ScratchFolder::listing(const fs::path& subfolder) const {
  std::vector<std::string> names;
  const fs::path top = path_ / subfolder;
  if (!fs::exists(top)) return names;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(top)) {
    if (!entry.is_directory()) names.push_back(entry.path().lexically_relative(top));
  }
  std::ranges::sort(names);
  return names;
}

fs::path source_file(const fs::path& relative) { return FACESKETCH_SOURCE_ROOT / relative; }

fs::path shared_data(const fs::path& relative) {
  return source_file("../shared/data" / relative).lexically_normal();
}

fs::path astronaut_file() { return source_file("samples/astronaut.png"); }

fs::path hopper_file() { return source_file("samples/grace_hopper.jpg"); }

const Synthesiser& starter(Direction direction) {
  static const Synthesiser to_sketch(read_model({}), Direction::kToSketch);
  static const Synthesiser to_photo(to_sketch.model(), Direction::kToPhoto);
  return direction == Direction::kToSketch ? to_sketch : to_photo;
}

std::string file_bytes(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  return {std::istreambuf_iterator<char>(file), {}};
}

double mean_difference(const cv::Mat& first, const cv::Mat& second) {
  if (first.empty() || first.size() != second.size() || first.type() != second.type()) {
    throw std::invalid_argument("the pictures are empty, or differ in size or type");
  }
  return cv::norm(first, second, cv::NORM_L1) / static_cast<double>(first.total()) /
         first.channels();
}

testing::AssertionResult mentions(const std::string& text,
                                  std::initializer_list<std::string> words) {
  for (const std::string& word : words) {
    if (text.find(word) == std::string::npos) {
      return testing::AssertionFailure() << "no “" << word << "” in: " << text;
    }
  }
  return testing::AssertionSuccess();
}

testing::AssertionResult fails_with(const std::function<void()>& call, Fault fault,
                                    std::initializer_list<std::string> words) {
  try {
    call();
  } catch (const Error& error) {
    const std::string message = error.what();
    if (error.fault() != fault) return testing::AssertionFailure() << "another fault: " << message;
    return mentions(message, words);
  }
  return testing::AssertionFailure() << "nothing was thrown";
}

}  // namespace facesketch
