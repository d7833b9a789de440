// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/search/report.h"

#include <opencv2/core.hpp>
#include <utility>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/parallel.h"
#include "core/base/safe_write.h"
#include "core/base/text.h"
#include "core/image/filters.h"
#include "core/image/picture_file.h"

namespace facesketch {
namespace {

constexpr int kPortraitWidth = 240;
constexpr double kLongestSketchSide = 1600;

// The policy lets the page load and run nothing.
constexpr std::string_view kHead = R"(<!DOCTYPE html>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
body { font: 15px/1.45 sans-serif; color: #1b1b1b; background: #fff; max-width: 68rem;
       margin: 1.5rem auto; padding: 0 1rem; overflow-wrap: anywhere;
       print-color-adjust: exact; -webkit-print-color-adjust: exact }
aside { border: 2px solid #9a6700; background: #fff8e5; padding: 0 1rem }
header { display: flex; flex-wrap: wrap; gap: 1.5rem; align-items: start }
header img { max-height: 20rem; max-width: 100%; border: 1px solid #bbb }
header table { flex: 1 1 24rem }
main { display: grid; grid-template-columns: repeat(auto-fill, minmax(19rem, 1fr)); gap: 1.25rem;
       margin-top: 1.5rem }
figure { margin: 0; display: grid; grid-template-columns: 1fr 1fr; gap: 4px;
         align-content: start; break-inside: avoid }
figure img, figure div { width: 100%; aspect-ratio: 4 / 5; background-size: cover;
                         box-sizing: border-box; border: 1px solid #bbb }
figcaption { grid-column: 1 / -1 }
small { display: block; color: #555 }
th { text-align: start; vertical-align: top; padding-inline-end: 1rem; white-space: nowrap }
figure th { white-space: normal; font-size: 13px; min-width: 5rem }
td { font-family: monospace; font-size: 13px }
</style>
)";

// Every text reaches the page through here.
std::string element(const std::string& tag, std::string_view text) {
  g_autofree char* escaped = g_markup_escape_text(printable(text).c_str(), -1);
  return "<" + tag + ">" + escaped + "</" + tag + ">\n";
}

std::string row(const char* name, std::string_view value) {
  return "<tr>" + element("th", name) + element("td", value) + "</tr>\n";
}

// For what people write, which may have several lines.
std::string rows(const char* name, const std::string& text) {
  std::string html;
  for (const std::string& line : split(text, "\r\n")) html += row(std::exchange(name, ""), line);
  return html;
}

// Nothing, if there are no files.
std::string file_list(const std::string& heading, const std::vector<LeftOut>& files) {
  if (files.empty()) return {};
  std::string html = heading + "<ul>\n";
  for (const LeftOut& file : files) html += element("li", file.reason);
  return html + "</ul>\n";
}

std::string data_address(const cv::Mat& picture, const std::string& type) {
  const std::string bytes = encode_picture("picture." + type, picture);
  g_autofree char* text =
      g_base64_encode(reinterpret_cast<const guchar*>(bytes.data()), bytes.size());
  return "data:image/" + type + ";base64," + text;
}

std::string sha256(const void* bytes, size_t size) {
  g_autofree char* text =
      g_compute_checksum_for_data(G_CHECKSUM_SHA256, static_cast<const guchar*>(bytes), size);
  return text;
}

// The sketch is a background, so that the page holds it once however many candidates there are.
std::string candidate_figure(const Candidate& candidate, int rank,
                             const std::string& sketch_class) {
  std::string html = "<figure><div class=\"" + sketch_class + "\"></div>";
  try {
    const cv::Mat3b head = portrait(read_candidate(candidate), candidate.eyes, kPortraitWidth);
    html += "<img alt=\"\" src=\"" + data_address(head, "jpeg") + "\">";
  } catch (const Error& error) {
    html += element("div", error.what());
  }
  const std::string facts = format(
      _("Score %s, face %d, eyes at %s"), score_text(candidate.score).c_str(), candidate.face,
      eyes_text(Eyes{cv::Point(candidate.eyes.left), cv::Point(candidate.eyes.right)}).c_str());
  std::string record;
  for (const auto& [column, cell] : candidate.record) record += rows(column.c_str(), cell);
  return html + "<figcaption>" +
         element("b", std::to_string(rank) + ". " + candidate.file.filename().string()) +
         element("small", facts) + element("small", candidate.file.parent_path().string()) +
         (record.empty() ? "" : "<table>" + record + "</table>") + "</figcaption></figure>\n";
}

std::string sketch_header(const Sketch& drawn, const SearchOptions& options) {
  const cv::Mat3b sketch = drawn.picture.isContinuous() ? drawn.picture : drawn.picture.clone();
  const double scale = std::min(1.0, kLongestSketchSide / std::max(sketch.cols, sketch.rows));
  std::string html = "<header><img alt=\"\" src=\"" +
                     data_address(resized(sketch, scaled(sketch.size(), scale)), "png") +
                     "\"><table>\n";
  html += row(_("Size"), format("%d×%d", sketch.cols, sketch.rows));
  if (!drawn.file.empty()) {
    const FileBytes file = read_file(drawn.file, UINT64_MAX);
    html += row(_("SHA-256 of the file"), sha256(file.bytes.data(), file.bytes.size()));
  }
  html += row(_("SHA-256 of the pixels"), sha256(sketch.data, sketch.total() * sketch.elemSize()));
  html += row(_("Eye points"), eyes_text(drawn.eyes));
  html += row(_("Search options"), flags_of(options));
  return html + "</table></header>\n";
}

std::string search_section(const Search& search, int number, const Progress& progress) {
  const std::string sketch_class = "sketch" + std::to_string(number);
  const std::vector<Candidate>& candidates = search.ranking.candidates;
  std::vector<std::string> figures(candidates.size());
  parallel_for(static_cast<int>(candidates.size()), progress, _("Writing the report"),
               [&](int i) { figures[i] = candidate_figure(candidates[i], i + 1, sketch_class); });

  const cv::Mat3b head =
      portrait(search.sketches.at(0).picture, search.ranking.sketch_eyes, kPortraitWidth);
  std::string html = "<style>." + sketch_class + " { background-image: url(" +
                     data_address(head, "png") + ") }</style>\n" + element("h2", search.name());
  for (const Sketch& sketch : search.sketches) html += sketch_header(sketch, search.options);
  html += "<main>\n";
  for (const std::string& figure : figures) html += figure;
  return html + "</main>\n" +
         file_list(element("h3", _("Photos that are not as they were indexed")),
                   search.ranking.stale);
}

std::string gallery_section(const GalleryFacts& gallery) {
  g_autoptr(GDateTime) now = g_date_time_new_now_utc();
  g_autofree char* time = g_date_time_format(now, "%F %T UTC");
  std::string html = element("h2", _("To repeat this search")) + "<table>\n";
  html += row(_("Program"), "facesketch " FACESKETCH_VERSION);
  html += row(_("Time"), time);
  html += row(_("Model"), gallery.model_name + ", XXH3-128 " + gallery.model_checksum);
  for (const GalleryFacts::Part& part : gallery.parts) {
    html += row(_("Index"), part.index.string() + ", XXH3-128 " + part.checksum);
  }
  html += row(_("Index options"), flags_of(gallery.options));
  html += row(_("Faces searched"), std::to_string(gallery.faces));
  html += row(_("Pictures with a face"), std::to_string(gallery.pictures));
  if (!gallery.records.records.empty()) {
    html += row(_("Records"), gallery.records.records + ", SHA-256 " + gallery.records_sha256);
    html += row(_("Where"), gallery.records.where) + row(_("Person"), gallery.records.person);
    html += row(_("Pictures after the filter"), std::to_string(gallery.kept));
    html += row(_("Of those, kept as unknown"), std::to_string(gallery.unknown));
  }
  html += row(_("Files skipped"), std::to_string(gallery.skipped.size()));
  return html + "</table>\n" + file_list("", gallery.outdated) +
         file_list(element("h2", _("Files that were not searched")), gallery.skipped);
}

}  // namespace

std::string Search::name() const {
  return joined(sketches, " + ", [](const Sketch& sketch) { return sketch.name; });
}

const char* search_caution() {
  return _(
      "These candidates are leads for a person to review, not identifications. The subject "
      "may not be in the gallery. A score only orders the list: it is not a probability.");
}

void write_report(const std::filesystem::path& path, const GalleryFacts& gallery,
                  const std::vector<Search>& searches, const CaseOptions& about, bool replace,
                  const Progress& progress) {
  const char* title = _("Photos ranked against a sketch");
  std::string html = std::string(kHead) + element("title", title) + element("h1", title);
  html += "<aside>" + element("p", search_caution()) +
          element("p", _("This page is not a line-up. Do not show it to a witness: seeing these "
                         "faces can change what they remember.")) +
          "</aside>\n";
  html += "<table>\n";
  html += rows(_("Case"), about.name) + rows(_("Examiner"), about.examiner) +
          rows(_("Notes"), about.notes);
  html += "</table>\n" + element("p", filter_summary(gallery));
  html += element("p", _("Each sketch is shown as it was drawn. Beside a candidate it is only "
                         "turned, scaled and cropped, as the photo is."));
  const auto count = static_cast<double>(searches.size());
  for (int i = 0; i < std::ssize(searches); ++i) {
    html += search_section(searches[i], i + 1, progress.part(i / count, (i + 1) / count));
  }
  write_file(path, html + gallery_section(gallery), {.replace = replace, .owner_only = true});
}

}  // namespace facesketch
