// SPDX-License-Identifier: GPL-3.0-or-later
// Prints the processor milliseconds of the dialog's drafts on one thread: the first, which finds
// the face, and then the median for a scale by itself and with all else in use.
//
//     time-drafts PICTURE

#include <algorithm>
#include <cstdio>
#include <ctime>

#include "core/base/installation.h"
#include "core/base/parallel.h"
#include "core/image/picture_file.h"
#include "core/revise/interview.h"

int main(int argc, char** argv) {
  using namespace facesketch;
  if (argc != 2) return 2;
  start_program(argv[0]);
  set_threads(1);
  try {
    revise::Interview interview({read_picture(argv[1])});
    const auto milliseconds = [&](const revise::Revision& revision) {
      const std::clock_t start = std::clock();
      interview.draft({revision}, {{400, 480}});
      return 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    };
    std::printf("%.0f", milliseconds({}));
    for (const revise::Revision& rest :
         {revise::Revision(),
          {.age_to = 70, .beard = revise::Beard::kFull, .glasses = revise::Glasses::kDark}}) {
      std::vector<double> times;
      for (int i = 0; i < revise::kScales; ++i) {
        revise::Revision revision = rest;
        revision.scales[i] = 2;
        times.push_back(milliseconds(revision));
      }
      std::ranges::sort(times);
      std::printf(" %.0f", times[times.size() / 2]);
    }
    std::puts("");
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
  return 0;
}
