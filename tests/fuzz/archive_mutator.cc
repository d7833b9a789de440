// SPDX-License-Identifier: GPL-3.0-or-later
// Mutates archives entry by entry. Bytes chosen at random would nearly always be harmless pixels,
// and seldom the few settings and shapes that a reader must check.
#include <algorithm>
#include <array>
#include <climits>
#include <opencv2/core.hpp>

#include "core/base/archive.h"
#include "tests/fuzz/target.h"
#include "tests/support/support.h"

extern "C" size_t LLVMFuzzerMutate(std::uint8_t* data, size_t size, size_t max_size);

namespace facesketch {
namespace {

constexpr size_t kMagicBytes = 8;
constexpr size_t kTableBytes = 4096;

double awkward_number(cv::RNG& random, double old) {
  const std::array numbers = {
      0.0, 1.0,  -1.0,  1e-30,   1e-4,    255.0,   1e4,     -1e4,
      1e9, 3e38, -3e38, old + 1, old - 1, old * 2, old / 2, random.uniform(0.0, 64.0)};
  return std::clamp(numbers[random(numbers.size())], -3e38, 3e38);
}

cv::Mat mutated(const cv::Mat& old, cv::RNG& random) {
  cv::Mat array = old.clone();
  if (array.empty()) return cv::Mat::zeros(1, 1, old.type());
  const cv::Mat values = array.reshape(1, 1);
  const int at = random.uniform(0, values.cols);
  const double number = awkward_number(random, cv::sum(values.col(at))[0]);
  const auto resized = [&](int side) { return std::max(0, side + random.uniform(-side, 3)); };
  switch (random(10)) {
    case 0:
      return cv::repeat(array, 3, 1).rowRange(0, resized(array.rows));
    case 1:
      return cv::repeat(array, 1, 3).colRange(0, resized(array.cols));
    case 2:
      return array.reshape(1);
    case 3:
      cv::Mat(values).setTo(number);
      return array;
    case 4:
      LLVMFuzzerMutate(array.data, values.cols * values.elemSize(),
                       values.cols * values.elemSize());
      return array;
    default:
      values.col(at).setTo(number);
      return array;
  }
}

void mutate_text(std::string& text) {
  const size_t size = text.size();
  text.resize(size + 16);
  text.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(text.data()), size, text.size()));
}

void mutate(Archive& archive, cv::RNG& random) {
  // Small arrays hold the settings, so each of their values gets a turn of its own.
  std::vector<std::string> turns;
  for (const auto& [name, array] : archive.arrays) {
    turns.insert(turns.end(), array.total() <= 16 ? array.total() + 1 : 2, name);
  }
  const size_t turn = random(turns.size() + archive.texts.size() + 1);
  if (turn < turns.size()) {
    archive.arrays[turns[turn]] = mutated(archive.arrays[turns[turn]], random);
    if (random(30) == 0) archive.arrays.erase(turns[turn]);
  } else if (turn - turns.size() < archive.texts.size()) {
    mutate_text(std::next(archive.texts.begin(), static_cast<int>(turn - turns.size()))->second);
  }
}

// Empty if the bytes are no archive.
std::string with_an_entry_mutated(const std::uint8_t* data, size_t size, cv::RNG& random) {
  const std::string magic(data, data + std::min(size, kMagicBytes));
  try {
    ArchiveFile file = read_archive(sealed_fuzz_file(data, size), {magic, INT_MAX});
    mutate(file.archive, random);
    const std::filesystem::path path = fuzz_file("");
    write_archive(path, {magic, file.version}, file.archive, {});
    return file_bytes(path);
  } catch (const std::exception&) {
    return "";
  }
}

}  // namespace
}  // namespace facesketch

extern "C" size_t LLVMFuzzerCustomMutator(std::uint8_t* data, size_t size, size_t max_size,
                                          unsigned int seed) {
  using namespace facesketch;
  cv::RNG random(seed);
  const unsigned way = random(8);
  if (way == 0 && size > kTableBytes) {
    LLVMFuzzerMutate(data, kTableBytes, kTableBytes);
    return size;
  }
  const std::string bytes = way > 1 ? with_an_entry_mutated(data, size, random) : "";
  if (bytes.empty() || bytes.size() > max_size) return LLVMFuzzerMutate(data, size, max_size);
  std::ranges::copy(bytes, data);
  return bytes.size();
}
