// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/revise/record.h"

#include "core/base/labels.h"
#include "core/base/safe_write.h"
#include "core/base/text.h"

namespace facesketch::revise {
namespace {

std::string warning_of(const std::string& text) {
  return "<aside>" + html_element("p", text) + "</aside>\n";
}

// A line for each option that is not as it was, with each scale as one.
std::string changes_between(ReviseOptions before, ReviseOptions after) {
  const auto table_of = [](ReviseOptions& options) {
    OptionTable table = option_table(options.revision.scales) + option_table(options);
    std::erase_if(table,
                  [](const Option& option) { return option.name == std::string_view("set"); });
    return table;
  };
  const OptionTable old_table = table_of(before);
  std::string lines;
  for (const Option& option : table_of(after)) {
    const OptionValue old = find_option(old_table, option.name).value();
    if (old == option.value()) continue;
    lines += format("%s: %s → %s\n", option.name, value_text(old).c_str(),
                    value_text(option.value()).c_str());
  }
  return lines;
}

std::string version_section(const Version& version, const Version& before, const cv::Mat3b& picture,
                            const std::string& source_hash) {
  std::string html;
  if (version.number > before.number + 1) {
    html += warning_of(
        format(_("Versions between %d and %d have been deleted."), before.number, version.number));
  }
  html += "<section>" + html_element("h2", format(_("Version %d"), version.number));
  if (pixels_sha256(picture) != version.result_hash) {
    html += warning_of(_("This picture has been changed since it was kept."));
  }
  if (source_hash != version.source_hash) {
    html += warning_of(_("It was made from a source that differs from the one above."));
  }
  const Seen& seen = version.seen;
  return html + "<header>" + html_picture(picture, "png", kAlteredLabel) +
         html_table(
             html_rows(_("Kept"), version.time) +
             html_rows(_("Changed"), changes_between(before.options, version.options)) +
             html_rows(_("All settings"), options_text(version.options)) +
             html_rows(_("Variations shown"),
                       seen.variations > 0 ? std::to_string(seen.variations) : "") +
             html_rows(_("Also shown as"), seen.synthetic_photo ? _("a synthetic photo") : "") +
             html_rows(_("SHA-256 of the source"), version.source_hash) +
             html_rows(_("SHA-256 as kept"), version.result_hash)) +
         "</header></section>\n";
}

}  // namespace

void write_record(const std::filesystem::path& path, const Record& record, bool replace,
                  const Progress& progress) {
  std::string html =
      "<aside>" + html_element("p", kAlteredLabel) +
      html_element("p",
                   _("Each version shows a recollection or an estimate. It is a lead, and not an "
                     "identification. Scales are in standard deviations.")) +
      "</aside>\n" + html_table(case_rows(record.about) + program_rows());
  html += html_element("h2", _("Source")) + "<header>" + html_picture(record.source, "png") +
          html_table(html_rows(_("Layer"), record.source_name) + picture_rows(record.source)) +
          "</header>\n";
  for (const std::string& reason : record.unreadable) html += warning_of(reason);
  const std::string source_hash = pixels_sha256(record.source);
  Version before;
  for (size_t i = 0; i < record.versions.size(); ++i) {
    progress.report(static_cast<double>(i) / static_cast<double>(record.versions.size()),
                    _("Writing the record"));
    html += version_section(record.versions[i], before, record.picture_of(i), source_hash);
    before = record.versions[i];
  }
  write_file(path,
             html_page(_("Record of a revised face"), "section { break-inside: avoid }\n", html),
             {.replace = replace, .owner_only = true});
}

}  // namespace facesketch::revise
