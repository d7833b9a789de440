// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/cli/command_fixture.h"

#include <unistd.h>

#include <opencv2/imgproc.hpp>

#include "core/image/filters.h"
#include "core/image/picture_file.h"

namespace facesketch {
namespace {

cv::Mat3b halved(const std::filesystem::path& sample) {
  cv::Mat3b picture;
  cv::resize(read_picture(sample), picture, {}, 0.5, 0.5, cv::INTER_AREA);
  return picture;
}

}  // namespace

Finished CommandTest::facesketch(const Words& arguments, const Words& through) const {
  return run_program(through + Words{FACESKETCH_COMMAND} + arguments, folder_.path());
}

testing::AssertionResult CommandTest::ends(int status, const Words& arguments,
                                           std::initializer_list<std::string> words,
                                           const Words& through) const {
  const Finished finished = facesketch(arguments, through);
  if (finished.status == status) return mentions(finished.err, words);
  return testing::AssertionFailure() << "status " << finished.status << ": " << finished.err;
}

Words CommandTest::with_full_disk() {
  return {"env", "--ignore-signal=XFSZ", "prlimit", "--fsize=4096"};
}

Words CommandTest::killed_while_writing() {
  return {"env", "--default-signal=XFSZ", "prlimit", "--fsize=4096", "--core=0"};
}

Words CommandTest::without_privilege() {
  if (geteuid() != 0) return {};
  return {"setpriv", "--bounding-set=-all", "--inh-caps=-all"};
}

Words CommandTest::with_little_memory_and_time() {
  return {"env", "OPENBLAS_NUM_THREADS=1", "prlimit", "--data=250000000", "--cpu=5"};
}

Words CommandTest::with_decimal_comma() const {
  const std::filesystem::path locale = folder_ / ".locales/de_DE";
  EXPECT_EQ(run_program({"localedef", "-i", "de_DE", "-f", "ISO-8859-1", locale}).status, 0);
  Words through = {"env", "LOCPATH=" + locale.parent_path().string(), "LC_ALL=de_DE", "LANGUAGE=C"};
  EXPECT_EQ(run_program(through + Words{"locale", "decimal_point"}).out, ",\n");
  return through;
}

void CommandTest::add_portrait(const std::string& name) const {
  write_picture(folder_ / name, halved(hopper_file()));
}

void CommandTest::add_pairs(const std::string& subfolder) const {
  for (const std::filesystem::path& sample : {hopper_file(), astronaut_file()}) {
    const cv::Mat3b photo = halved(sample);
    write_picture(folder_ / (subfolder / ("photos" / sample.filename())), photo);
    write_picture(folder_ / (subfolder / ("sketches" / sample.filename())), grey_of(photo) + 60);
  }
}

}  // namespace facesketch
