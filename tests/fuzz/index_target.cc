// SPDX-License-Identifier: GPL-3.0-or-later
// Reads an index and, if it is accepted, uses all that it holds.
#include <array>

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
  static const Model model = read_model(source_file("tests/fixtures/version1/liu2005.fsm"));
  static const ScratchFolder folder;
  const Index index = read_index(file);
  write_index(folder / "copy.fsi", index.origin, index.entries);
  CV_Assert(read_index(folder / "copy.fsi").faces == index.faces);

  // Searching runs a network, so only some inputs are searched, to keep the rate up.
  if (std::hash<std::string>()(index.checksum) % 8 != 0) return;
  IndexOrigin origin = index.origin;
  origin.fingerprint = make_matcher(model, origin.options.matcher)->fingerprint();
  // Paths are moved into the scratch folder so that no file outside the test is opened.
  std::vector<IndexEntry> entries = index.entries;
  std::vector<std::string> paths(entries.size());
  for (size_t i = 0; i < entries.size(); ++i) {
    entries[i].path = paths[i] = (folder.path() / std::to_string(i)).string();
  }
  write_index(folder / "copy.fsi", origin, entries);
  const Gallery gallery(model, {folder / "copy.fsi", folder / "copy.fsi"});
  const SearchOptions options{.top = 3, .aligned = true, .eyes = {}};
  const Ranking ranking = gallery.search(std::array{make_query(sketch, options, model.frame)});
  const Search search{{{"sketch", sketch, ranking.sketch_eyes}}, options, ranking};
  for (const Candidate& candidate : ranking.candidates) {
    CV_Assert(std::isfinite(candidate.score) && portrait(sketch, candidate.eyes, 16).cols == 16);
  }
  write_report(folder / "report.html", gallery.facts(), {search}, {});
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
