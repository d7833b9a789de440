// SPDX-License-Identifier: GPL-3.0-or-later
// How faces vary and age: averages and statistics of generated faces, installed with the program.
#pragma once

#include <array>
#include <filesystem>

#include "core/photo/photo_options.h"
#include "core/revise/shape.h"
#include "core/revise/sheet.h"

namespace facesketch::revise {

inline constexpr int kYoungest = 3;
inline constexpr int kOldest = 85;
inline constexpr int kUsualAge = 30;  // of someone whose age is not given

// There is a cohort of each sex at each of these ages, but for the first, which both share.
inline constexpr std::array<int, 5> kCohortAges = {3, 14, 27, 50, 78};
inline constexpr int kYoungAdults = 2;  // steps in those ages
inline constexpr int kMiddleAged = 3;
inline constexpr int kCohorts = 2 * kCohortAges.size() - 1;
constexpr int cohort_number(int step, bool male) {
  return step == 0 ? 0 : 2 * step - (male ? 0 : 1);
}

inline const Sheet kSkinSheet{{-1.5F, -1.6F, 3, 4.5F}, 128};
inline const Sheet kBustSheet{{-2.2F, -2.3F, 4.4F, 5.5F}, 20};

// A byte of skin is kCheekByte plus kBytesPerLog times the logarithm of its ratio to the cheeks.
inline constexpr double kCheekByte = 190;
inline constexpr double kBytesPerLog = 80;
inline constexpr double kBlackLevel = 20;  // added before the logarithm, so shadows count less

// The pictures are bent to the population's usual shape.
struct Cohort {
  Shape shape;     // of the mesh, from the front and at rest
  cv::Mat1b skin;  // on kSkinSheet, with no hair over it
  cv::Mat3b bust;  // on kBustSheet: how many have skin, cloth and hair there
};

struct Population {
  Shape usual;                // of the mesh
  std::vector<float> depths;  // of every site
  std::array<Cohort, kCohorts> cohorts{};
  std::vector<float> deviations{};  // how much of each scale's pattern is one standard deviation
  cv::Mat1f variation{};            // takes independent normal numbers to the scales of a face

  // Between the nearest cohorts.
  [[nodiscard]] Shape shape_at(int age, Sex sex) const;
  [[nodiscard]] cv::Mat1f log_skin_at(int age, Sex sex) const;
  [[nodiscard]] cv::Mat3f bust_at(int age, Sex sex) const;
};

// Read once. Throws if the file is missing or damaged.
const Population& population();

void write_population(const std::filesystem::path& path, const Population& all);

}  // namespace facesketch::revise
