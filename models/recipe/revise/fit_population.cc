// SPDX-License-Identifier: GPL-3.0-or-later
// Learns population.fsa. DATA holds generated-faces, generated-varied and generated-parts.
//
//     fit-population DATA COHORTS OUTPUT

#include <cstdio>
#include <fstream>

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/image/picture_file.h"
#include "models/recipe/revise/member.h"

namespace facesketch::revise {
namespace {

namespace fs = std::filesystem;

// An average of fewer could show one of them.
constexpr size_t kLeastMembers = 18;

std::vector<Member> read_members(const fs::path& data, std::ifstream list) {
  std::vector<Member> members;
  int cohort = -1;
  for (std::string line; std::getline(list, line);) {
    if (line.starts_with('=')) ++cohort;
    if (line.starts_with('=') || line.starts_with('#')) continue;
    for (const std::string& name : split(line, " ")) {
      const char* folder =
          name.find("male_") == std::string::npos ? "generated-varied" : "generated-faces";
      members.push_back(
          {data / folder / (name + ".jpg"), data / "generated-parts" / (name + ".png"), cohort});
    }
  }
  parallel_for(static_cast<int>(members.size()),
               [&](int i) { members[i].face = largest_face(read_picture(members[i].photo)); });
  return members;
}

void fit(const std::vector<Member>& members, const fs::path& output) {
  Population all = fit_shapes(members);
  parallel_for(kCohorts, [&](int cohort) {
    std::vector<Member> own = members;
    std::erase_if(own, [&](const Member& member) { return member.cohort != cohort; });
    if (own.size() < kLeastMembers) throw std::runtime_error("a cohort is too small");
    average_pictures(own, all.usual, all.cohorts[cohort]);
  });
  write_population(output, all);
}

}  // namespace
}  // namespace facesketch::revise

int main(int argc, char** argv) {
  using namespace facesketch::revise;
  if (argc != 4) {
    std::fputs("usage: fit-population DATA COHORTS OUTPUT\n", stderr);
    return 2;
  }
  try {
    fit(read_members(argv[1], std::ifstream(argv[2])), argv[3]);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
  return 0;
}
