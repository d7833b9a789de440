// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/search/report.h"

#include <algorithm>
#include <opencv2/core.hpp>

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/base/safe_write.h"
#include "core/base/text.h"

namespace facesketch {
namespace {

constexpr int kPortraitWidth = 240;

constexpr std::string_view kStyle = R"(
main { display: grid; grid-template-columns: repeat(auto-fill, minmax(19rem, 1fr)); gap: 1.25rem;
       margin-top: 1.5rem }
figure { margin: 0; display: grid; grid-template-columns: 1fr 1fr; gap: 4px;
         align-content: start; break-inside: avoid }
figure img, figure div { width: 100%; aspect-ratio: 4 / 5; background-size: cover;
                         box-sizing: border-box; border: 1px solid #bbb }
figcaption { grid-column: 1 / -1 }
aside.sketch { margin-bottom: 1rem }
ol b { margin-inline-start: 1rem }
figure th { white-space: normal; font-size: 13px; min-width: 5rem }
)";

// Nothing, if there are no files.
std::string file_list(const std::string& heading, const std::vector<LeftOut>& files) {
  if (files.empty()) return {};
  std::string html = heading + "<ul>\n";
  for (const LeftOut& file : files) html += html_element("li", file.reason);
  return html + "</ul>\n";
}

// Empty if nothing was said.
std::string opinion_text(const Opinion& opinion) {
  std::vector<std::string> said;
  if (opinion.resembles) said.emplace_back(_("Resembles the person."));
  if (opinion.ruled_out) said.emplace_back(_("Ruled out."));
  if (!opinion.note.empty()) said.push_back(opinion.note);
  return joined(said, " ", std::identity());
}

// The sketch is a background, so that the page holds it once however many candidates there are.
std::string candidate_figure(const Candidate& candidate, int rank,
                             const std::string& sketch_class) {
  std::string html = "<figure><div class=\"" + sketch_class + "\"></div>";
  try {
    const Picture photo = read_candidate(candidate);
    html += html_picture(portrait(photo.pixels, candidate.eyes, kPortraitWidth), "jpeg",
                         label_of(provenance_of(photo.comment)));
  } catch (const Error& error) {
    html += html_element("div", error.what());
  }
  const std::string facts = format(
      _("Score %s, face %d, eyes at %s"), score_text(candidate.score).c_str(), candidate.face,
      eyes_text(Eyes{cv::Point(candidate.eyes.left), cv::Point(candidate.eyes.right)}).c_str());
  std::string record = html_rows(_("Said of it"), opinion_text(candidate.opinion));
  for (const auto& [column, cell] : candidate.record) record += html_rows(column.c_str(), cell);
  return html + "<figcaption>" +
         html_element("b", std::to_string(rank) + ". " + candidate.file.filename().string()) +
         html_element("small", facts) +
         html_element("small", candidate.file.parent_path().string()) + html_table(record) +
         "</figcaption></figure>\n";
}

std::string sketch_header(const Sketch& drawn, const SearchOptions& options) {
  const std::string note = drawn.note();
  return (note.empty() ? "" : "<aside class=\"sketch\">" + html_element("p", note) + "</aside>") +
         "<header>" + html_picture(drawn.picture, "png", label_of(drawn.provenance)) +
         html_table(picture_rows(drawn.picture, drawn.file) +
                    html_rows(_("Eye points"), eyes_text(drawn.eyes)) +
                    html_rows(_("Search options"), flags_of(options))) +
         "</header>\n";
}

std::string earlier_rounds(const std::vector<Round>& rounds) {
  std::string html;
  int number = 0;
  for (const Round& round : rounds) {
    html += html_element("h3", format(_("Round %d: who was listed, and what was said"), ++number));
    html += html_table(html_rows(_("Search options"), round.options)) + "<ol>\n";
    for (const Candidate& candidate : round.candidates) {
      const std::string said = opinion_text(candidate.opinion);
      html +=
          "<li>" +
          html_element("span", candidate.name() +
                                   (candidate.person.empty() ? "" : " (" + candidate.person + ")"));
      html += (said.empty() ? "" : html_element("b", said)) + "</li>\n";
    }
    html += "</ol>\n";
  }
  return html;
}

std::string search_section(const Search& search, int number, const Progress& progress) {
  const std::string sketch_class = "sketch" + std::to_string(number);
  const std::vector<Candidate>& candidates = search.ranking.candidates;
  std::vector<std::string> figures(candidates.size());
  parallel_for(static_cast<int>(candidates.size()), progress, _("Writing the report"),
               [&](int i) { figures[i] = candidate_figure(candidates[i], i + 1, sketch_class); });

  const Sketch& first = search.sketches.at(0);
  const cv::Mat3b head = portrait(first.picture, search.ranking.sketch_eyes, kPortraitWidth);
  std::string html = "<style>." + sketch_class + " { background-image: url(" +
                     data_address(head, "png", label_of(first.provenance)) + ") }</style>\n" +
                     html_element("h2", search.name());
  for (const Sketch& sketch : search.sketches) html += sketch_header(sketch, search.options);
  const std::vector<Round>& earlier = search.ranking.earlier;
  if (!earlier.empty()) {
    html += html_element("h3", format(_("Round %d"), static_cast<int>(earlier.size()) + 1));
    html += html_element("p",
                         _("This list follows what was said of the earlier ones below. A witness "
                           "who has seen these faces may remember them in place of the person's."));
  }
  html += "<main>\n";
  for (const std::string& figure : figures) html += figure;
  return html + "</main>\n" + earlier_rounds(earlier) +
         file_list(html_element("h3", _("Photos that are not as they were indexed")),
                   search.ranking.stale);
}

std::string gallery_section(const GalleryFacts& gallery) {
  std::string html = html_element("h2", _("To repeat this search")) + "<table>\n" + program_rows();
  html += html_rows(_("Model"), gallery.model_name + ", XXH3-128 " + gallery.model_checksum);
  for (const GalleryFacts::Part& part : gallery.parts) {
    html += html_rows(_("Index"), part.index.string() + ", XXH3-128 " + part.checksum);
  }
  html += html_rows(_("Index options"), flags_of(gallery.options));
  html += html_rows(_("Faces searched"), std::to_string(gallery.faces));
  html += html_rows(_("Pictures with a face"), std::to_string(gallery.pictures));
  if (!gallery.records.records.empty()) {
    html +=
        html_rows(_("Records"), gallery.records.records + ", SHA-256 " + gallery.records_sha256);
    html += html_rows(_("Record options"), flags_of(gallery.records));
    html += html_rows(_("Pictures after the filter"), std::to_string(gallery.filter.kept));
    html += html_rows(_("Of those, kept as unknown"), std::to_string(gallery.filter.unknown));
  }
  html += html_rows(_("Files skipped"), std::to_string(gallery.skipped.size()));
  return html + "</table>\n" + file_list("", gallery.outdated) +
         file_list(html_element("h2", _("Files that were not searched")), gallery.skipped);
}

}  // namespace

void write_report(const std::filesystem::path& path, const GalleryFacts& gallery,
                  const std::vector<Search>& searches, const CaseOptions& about, bool replace,
                  const Progress& progress) {
  std::string html = "<aside>" + html_element("p", search_caution()) +
                     html_element("p", witness_caution()) + "</aside>\n";
  html += html_table(case_rows(about)) + html_element("p", filter_summary(gallery.filter));
  const bool all_drawn = std::ranges::all_of(searches, [](const Search& search) {
    return std::ranges::count(search.sketches, Provenance::kDrawn, &Sketch::provenance) ==
           std::ssize(search.sketches);
  });
  html += html_element(
      "p", all_drawn ? _("Each sketch is shown as it was drawn. Beside a candidate it is only "
                         "turned, scaled and cropped, as the photo is.")
                     : _("Beside a candidate, the picture that was searched with is only turned, "
                         "scaled and cropped, as the photo is."));
  const auto count = static_cast<double>(searches.size());
  for (int i = 0; i < std::ssize(searches); ++i) {
    html += search_section(searches[i], i + 1, progress.part(i / count, (i + 1) / count));
  }
  write_file(
      path, html_page(_("Photos ranked against a sketch"), kStyle, html + gallery_section(gallery)),
      {.replace = replace, .owner_only = true});
}

}  // namespace facesketch
