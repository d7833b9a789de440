// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/revise/population.h"

#include <cmath>
#include <opencv2/core.hpp>

#include "core/base/archive.h"
#include "core/base/installation.h"
#include "core/revise/scales.h"

namespace facesketch::revise {
namespace {

constexpr FileKind kPopulationFile{"FSKPOPUL", 1};

std::string cohort_entry(int cohort, const char* name) {
  return "cohort-" + std::to_string(cohort) + "/" + name;
}

// A child changes by the logarithm of its age, and an adult by the year. Past the last cohort the
// change goes on.
template <typename Member>
cv::Mat between_cohorts(const Population& all, int age, Sex sex, Member Cohort::*member) {
  int step = 1;
  while (step + 1 < std::ssize(kCohortAges) && kCohortAges[step] < age) ++step;
  const auto clock = [&](int years) { return step <= kYoungAdults ? std::log(years) : years; };
  const double older = (clock(age) - clock(kCohortAges[step - 1])) /
                       (clock(kCohortAges[step]) - clock(kCohortAges[step - 1]));
  const double male = sex == Sex::kUnknown ? 0.5 : static_cast<double>(sex == Sex::kMale);
  cv::Mat sum;
  for (const bool is_older : {false, true}) {
    for (const bool is_male : {false, true}) {
      cv::Mat share;
      cv::Mat(all.cohorts[cohort_number(is_older ? step : step - 1, is_male)].*member)
          .convertTo(share, CV_32F, (is_older ? older : 1 - older) * (is_male ? male : 1 - male));
      sum = sum.empty() ? share : sum + share;
    }
  }
  return sum;
}

}  // namespace

Shape Population::shape_at(int age, Sex sex) const {
  return between_cohorts(*this, age, sex, &Cohort::shape);
}

cv::Mat1f Population::log_skin_at(int age, Sex sex) const {
  return (between_cohorts(*this, age, sex, &Cohort::skin) - kCheekByte) / kBytesPerLog;
}

cv::Mat3f Population::bust_at(int age, Sex sex) const {
  return between_cohorts(*this, age, sex, &Cohort::bust) / 255;
}

const Population& population() {
  static const Population all = [] {
    const Archive archive = read_archive(data_file("population.fsa"), kPopulationFile).archive;
    const auto picture = [&](const std::string& name, int type, const Sheet& sheet) {
      return archive.array(name, type, sheet.size().height, sheet.size().width);
    };
    Population read{archive.array("usual", CV_32FC2, mesh_sites(), 1),
                    archive.array("depths", CV_32F, static_cast<int>(sites().size()), 1)};
    for (int i = 0; i < kCohorts; ++i) {
      read.cohorts[i] = {archive.array(cohort_entry(i, "shape"), CV_32FC2, mesh_sites(), 1),
                         picture(cohort_entry(i, "skin"), CV_8U, kSkinSheet),
                         picture(cohort_entry(i, "bust"), CV_8UC3, kBustSheet)};
    }
    read.deviations = archive.array("deviations", CV_32F, kScales, 1);
    read.variation = archive.array("variation", CV_32F, kScales, kScales);
    return read;
  }();
  return all;
}

void write_population(const std::filesystem::path& path, const Population& all) {
  const auto column = [](const auto& values) {
    return cv::Mat(values).reshape(0, static_cast<int>(values.size()));
  };
  Archive archive{{{"usual", column(all.usual)},
                   {"depths", column(all.depths)},
                   {"deviations", column(all.deviations)},
                   {"variation", all.variation}},
                  {}};
  for (int i = 0; i < kCohorts; ++i) {
    archive.arrays[cohort_entry(i, "shape")] = column(all.cohorts[i].shape);
    archive.arrays[cohort_entry(i, "skin")] = all.cohorts[i].skin;
    archive.arrays[cohort_entry(i, "bust")] = all.cohorts[i].bust;
  }
  write_archive(path, kPopulationFile, archive, {.replace = true});
}

}  // namespace facesketch::revise
