// SPDX-License-Identifier: GPL-3.0-or-later
// Prints a line for each picture that shows a face: its path, then x and y of each landmark of the
// largest face, with tabs between.
//
//     landmarks PICTURE...

#include <cstdio>
#include <span>

#include "core/base/installation.h"
#include "core/base/text.h"
#include "core/face/faces.h"
#include "core/image/picture_file.h"

int main(int argc, char** argv) {
  using namespace facesketch;
  start_program(argv[0]);
  for (const char* file : std::span(argv + 1, argc - 1)) {
    try {
      const auto text_of = [](cv::Point2f point) {
        return number_text(point.x) + "\t" + number_text(point.y);
      };
      std::printf("%s\t%s\n", file,
                  joined(largest_face(read_picture(file)).landmarks, "\t", text_of).c_str());
    } catch (const std::exception& error) {
      std::fprintf(stderr, "%s: %s\n", file, error.what());
    }
  }
  return 0;
}
