// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/image/html_page.h"

#include <algorithm>
#include <utility>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/image/filters.h"
#include "core/image/picture_file.h"

namespace facesketch {
namespace {

constexpr double kLongestEmbeddedSide = 1600;

// The policy lets the page load and run nothing.
constexpr std::string_view kPageHead = R"(<!DOCTYPE html>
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
small { display: block; color: #555 }
th { text-align: start; vertical-align: top; padding-inline-end: 1rem; white-space: nowrap }
td { font-family: monospace; font-size: 13px }
)";

}  // namespace

OptionTable option_table(CaseOptions& options) {
  const auto noted = [](const char* name, const char* label, std::string& text) {
    return Option{.name = name,
                  .label = label,
                  .help = N_("This goes into the report"),
                  .field = field(text),
                  .placeholder = "TEXT",
                  .tier = Tier::kOutput,
                  .lifetime = Lifetime::kOneRun};
  };
  return {noted("case", N_("Case"), options.name),
          noted("examiner", N_("Examiner"), options.examiner),
          noted("notes", N_("Notes"), options.notes)};
}

std::string html_page(const char* title, std::string_view style, std::string_view body) {
  return std::string(kPageHead).append(style) + "</style>\n" + html_element("title", title) +
         html_element("h1", title).append(body);
}

std::string html_element(const std::string& tag, std::string_view text) {
  g_autofree char* escaped = g_markup_escape_text(printable(text).c_str(), -1);
  return "<" + tag + ">" + escaped + "</" + tag + ">\n";
}

std::string html_rows(const char* name, const std::string& text) {
  std::string html;
  for (const std::string& line : split(text, "\r\n")) {
    html += "<tr>" + html_element("th", std::exchange(name, ""));
    html += html_element("td", line) + "</tr>\n";
  }
  return html;
}

std::string html_table(const std::string& rows) {
  return rows.empty() ? "" : "<table>\n" + rows + "</table>\n";
}

std::string data_address(const cv::Mat& picture, const std::string& type,
                         const std::string& comment) {
  const std::string bytes = encode_picture("picture." + type, picture, {comment});
  g_autofree char* text =
      g_base64_encode(reinterpret_cast<const guchar*>(bytes.data()), bytes.size());
  return "data:image/" + type + ";base64," + text;
}

std::string html_picture(const cv::Mat& picture, const std::string& type,
                         const std::string& comment) {
  const double scale = std::min(1.0, kLongestEmbeddedSide / std::max(picture.cols, picture.rows));
  return R"(<img alt="" src=")" +
         data_address(resized(picture, scaled(picture.size(), scale)), type, comment) + "\">";
}

std::string case_rows(const CaseOptions& about) {
  return html_rows(_("Case"), about.name) + html_rows(_("Examiner"), about.examiner) +
         html_rows(_("Notes"), about.notes);
}

std::string program_rows() {
  g_autoptr(GDateTime) now = g_date_time_new_now_utc();
  g_autofree char* time = g_date_time_format(now, "%F %T UTC");
  return html_rows(_("Program"), "facesketch " FACESKETCH_VERSION) + html_rows(_("Time"), time);
}

std::string pixels_sha256(const cv::Mat& picture) {
  const cv::Mat pixels = picture.isContinuous() ? picture : picture.clone();
  return sha256_of({pixels.ptr<char>(), pixels.total() * pixels.elemSize()});
}

std::string picture_rows(const cv::Mat& picture, const std::filesystem::path& file) {
  std::string html = html_rows(_("Size"), format("%d×%d", picture.cols, picture.rows));
  if (!file.empty())
    html += html_rows(_("SHA-256 of the file"), sha256_of(read_file(file, UINT64_MAX).bytes));
  return html + html_rows(_("SHA-256 of the pixels"), pixels_sha256(picture));
}

}  // namespace facesketch
