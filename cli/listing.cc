// SPDX-License-Identifier: GPL-3.0-or-later
#include "cli/listing.h"

#include "core/base/text.h"

namespace facesketch::cli {
namespace {

std::string table(const std::vector<Search>& searches) {
  std::string text;
  for (const Search& search : searches) {
    text += printable(search.name()) + "\n";
    text += format("%5s %9s %5s  %s\n", _("rank"), _("score"), _("face"), _("file"));
    int rank = 0;
    for (const Candidate& candidate : search.ranking.candidates) {
      text +=
          format("%5d %9s %5d  %s\n", ++rank, score_text(candidate.score).c_str(), candidate.face,
                 (display_name(candidate.file) +
                  (candidate.person.empty() ? "" : "  (" + printable(candidate.person) + ")"))
                     .c_str());
    }
    text += "\n";
  }
  return searches.empty() ? text : text + search_caution() + "\n";
}

std::string csv_cell(const std::string& text) {
  if (text.find_first_of(",;\" ") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + "\"";
}

// A spreadsheet runs a cell that starts with =, +, - or @, even in quotes, and reads "007" or "1-2"
// as a number or a date.
bool is_no_plain_text(const std::string& text) {
  // Some take the wide forms of those signs too.
  g_autofree char* plain = g_utf8_normalize(text.c_str(), -1, G_NORMALIZE_ALL);
  if (plain == nullptr || std::string_view(plain).find_first_of("=+-@ ") == 0) return true;
  for (const char* at = plain; *at != '\0'; at = g_utf8_next_char(at)) {
    if (g_unichar_isalpha(g_utf8_get_char(at)) != FALSE) return false;
  }
  return true;
}

// With "./" in front, it is text and still names the same file.
std::string csv_path(const std::string& path) {
  std::string text = printable(path);
  if (is_no_plain_text(text) && std::filesystem::path(path).is_relative()) text.insert(0, "./");
  return csv_cell(text);
}

std::string csv(const std::vector<Search>& searches, bool with_people) {
  std::string text = with_people ? "probe,rank,file,score,person\n" : "probe,rank,file,score\n";
  for (const Search& search : searches) {
    int rank = 0;
    for (const Candidate& candidate : search.ranking.candidates) {
      text += csv_path(search.name()) + "," + std::to_string(++rank) + "," +
              csv_path(candidate.file.string()) + "," + score_text(candidate.score);
      const std::string person = printable(candidate.person);
      if (with_people)
        text += ',' + csv_cell((!person.empty() && is_no_plain_text(person) ? "'" : "") + person);
      text += '\n';
    }
  }
  return text;
}

// A byte that is not UTF-8 becomes a lone surrogate, from which Python restores it.
std::string json_string(const std::string& text) {
  std::string json = "\"";
  for (const char* at = text.c_str(); *at != '\0';) {
    const gunichar character = g_utf8_get_char_validated(at, -1);
    if (g_unichar_validate(character) == FALSE) {
      json += format("\\udc%02x", static_cast<unsigned char>(*at++));
      continue;
    }
    const std::string bytes(at, g_utf8_next_char(at) - at);
    const bool plain = character > 0xffff || (bytes == printable(bytes) && character != '<');
    if (character == '"' || character == '\\') json += '\\';
    json += plain ? bytes : format("\\u%04x", character);
    at += bytes.size();
  }
  return json + "\"";
}

std::string json_record(const Record& record) {
  if (record.empty()) return {};
  return R"(, "record": {)" +
         joined(record, ", ",
                [](const auto& cell) {
                  return json_string(cell.first) + ": " + json_string(cell.second);
                }) +
         "}";
}

std::string json(const std::vector<Search>& searches) {
  std::string rows;
  for (const Search& search : searches) {
    int rank = 0;
    for (const Candidate& candidate : search.ranking.candidates) {
      rows += rows.empty() ? "\n" : ",\n";
      rows += format(
          R"(  {"probe": %s, "rank": %d, "file": %s, "score": %s, "face": %d, "eyes": [%s]%s})",
          json_string(search.name()).c_str(), ++rank, json_string(candidate.file.string()).c_str(),
          score_text(candidate.score).c_str(), candidate.face, eyes_text(candidate.eyes).c_str(),
          json_record(candidate.record).c_str());
    }
  }
  return "[" + rows + "\n]\n";
}

}  // namespace

std::string listing(const std::vector<Search>& searches, ListFormat list_format, bool with_people) {
  if (list_format == ListFormat::kCsv) return csv(searches, with_people);
  return list_format == ListFormat::kJson ? json(searches) : table(searches);
}

}  // namespace facesketch::cli
