// SPDX-License-Identifier: GPL-3.0-or-later
// Reads an index and, if it is accepted, uses all that it holds.
#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/image/picture_file.h"
#include "core/model/model_file.h"
#include "core/search/index_file.h"
#include "core/search/report.h"
#include "tests/fuzz/target.h"
#include "tests/support/support.h"

namespace facesketch {
namespace {

void use(const std::filesystem::path& file) {
  static const cv::Mat3b sketch = read_picture(source_file("tests/fixtures/version1/sketch.png"));
  static Model model = read_model(source_file("tests/fixtures/version1/liu2005.fsm"));
  static const ScratchFolder folder;
  const Index index = read_index(file);
  write_index(folder / "copy.fsi", index.origin, index.entries);
  CV_Assert(read_index(folder / "copy.fsi").faces == index.faces);

  // Searching runs a network, so only some inputs are searched, to keep the rate up.
  if (std::hash<std::string>()(index.checksum) % 8 != 0) return;
  model.checksum = index.origin.model_checksum;
  const Gallery gallery(model, {file, file});
  const SearchOptions options{.top = 3, .aligned = true, .eyes = {}};
  const Ranking ranking = gallery.search(sketch, options);
  // The paths are cleared so that no file outside the test is opened.
  Search search{"sketch", sketch, options, ranking};
  for (Candidate& candidate : search.ranking.candidates) {
    CV_Assert(std::isfinite(candidate.score) && portrait(sketch, candidate.eyes, 16).cols == 16);
    candidate.file.clear();
  }
  write_report(folder / "report.html", gallery.facts(), {search});
}

}  // namespace
}  // namespace facesketch

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, size_t size) {
  using namespace facesketch;
  set_threads(1);
  try {
    use(sealed_fuzz_file(data, size));
  } catch (const Error&) {
    return 0;
  }
  return 0;
}
