// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/search/search_options.h"

#include "core/base/text.h"

namespace facesketch {

OptionTable option_table(IndexOptions& options) {
  return {
      {.name = "matcher",
       .label = N_("_Matcher"),
       .help = N_("How faces are compared: the most accurate way, or as one of the papers does"),
       .field = field(options, &IndexOptions::matcher),
       .choices = {{"best", N_("Best")},
                   {"knda", N_("Kernel discriminant (Liu 2005)")},
                   {"src", N_("Sparse representation (Wang 2011)")}},
       .tier = Tier::kAdvanced},
      {.name = "aligned",
       .label = N_("Photos are already ali_gned"),
       .help = N_("The photos are cropped as the style's examples were, so no face is looked for"),
       .field = field(options, &IndexOptions::aligned),
       .tier = Tier::kAdvanced},
  };
}

OptionTable option_table(SearchOptions& options) {
  const auto photos = [](const char* name, const char* label, const char* help,
                         std::string& names) {
    return Option{.name = name,
                  .label = label,
                  .help = help,
                  .field = field(names),
                  .placeholder = "PHOTO",
                  .tier = Tier::kOwn,
                  .lifetime = Lifetime::kOneRun,
                  .repeats = true};
  };
  return {
      {.name = "top",
       .label = N_("Ca_ndidates"),
       .help = N_("How many faces to list"),
       .field = field(options, &SearchOptions::top),
       .valid = {1, kMaxCandidates},
       .slider = {1, 200}},
      {.name = "eyes",
       .label = N_("_Eyes"),
       .help = N_("The centres of the sketch's eyes in pixels, the one on the left first. Without "
                  "them, the largest face is taken"),
       .field = eyes_field(options.eyes),
       .placeholder = "X1,Y1,X2,Y2",
       .tier = Tier::kOwn,
       .lifetime = Lifetime::kOnePicture},
      {.name = "aligned",
       .label = N_("Already ali_gned"),
       .help = N_("The sketch is cropped as the style's examples were, so no face is looked for"),
       .field = field(options, &SearchOptions::aligned),
       .tier = Tier::kAdvanced},
      {.name = "ignore",
       .label = N_("Ignore"),
       .help = N_("Parts to leave out of the comparison, between commas: hair, forehead, brows, "
                  "glasses, eyes, ears, nose, moustache, mouth, beard, chin"),
       .field = field(options, &SearchOptions::ignore),
       .placeholder = "PARTS",
       .tier = Tier::kMore,
       .lifetime = Lifetime::kOnePicture,
       .repeats = true,
       .suggestions = {"", "hair", "glasses", "beard", "hair,glasses,beard"}},
      {.name = "combine",
       .label = N_("All the sketches show one person"),
       .help = N_("Give one list for all the sketches; in GIMP, for the visible layers of the "
                  "selected group"),
       .field = field(options, &SearchOptions::combine),
       .tier = Tier::kMore,
       .lifetime = Lifetime::kOnePicture},
      photos("more-like", N_("More like"),
             N_("Move the list towards this photo of the gallery, which resembles the person. "
                "PHOTO#2 is its second face"),
             options.more_like),
      photos("reject", N_("Rule out"),
             N_("Leave out this photo of the gallery, and with --person all of that person"),
             options.reject),
  };
}

OptionTable option_table(RecordOptions& options) {
  OptionTable table = {
      {.name = "records",
       .label = N_("Table f_ile"),
       .help =
           N_("A table about the photos, as CSV, with a column that holds each one's name or path"),
       .field = field(options, &RecordOptions::records),
       .placeholder = "FILE.csv",
       .text = TextKind::kTable},
      {.name = "where",
       .label = N_("_Where"),
       .help = N_(
           "Keep the photos that have COLUMN=VALUE or COLUMN=LOW..HIGH, or drop those with "
           "COLUMN!=VALUE. Those for which it is not known are kept. Part several with semicolons"),
       .field = field(options, &RecordOptions::where),
       .placeholder = "CONDITION",
       .repeats = true},
      {.name = "person",
       .label = N_("Person"),
       .help = N_("The column that says who is shown. Each person is then listed once, by "
                  "their best photo"),
       .field = field(options, &RecordOptions::person),
       .placeholder = "COLUMN"},
      {.name = "show",
       .label = N_("Also show"),
       .help = N_("More columns for the report and the JSON, between commas. Otherwise they have "
                  "only those that the search used"),
       .field = field(options, &RecordOptions::show),
       .placeholder = "COLUMNS",
       .repeats = true},
      {.name = "file-column",
       .label = N_("File names"),
       .help = N_("The column that holds each photo's name or path"),
       .field = field(options, &RecordOptions::file_column),
       .placeholder = "NAME"},
      {.name = "encoding",
       .label = N_("Encoding"),
       .help = N_("The table's encoding, such as windows-1252, if it is not UTF-8 or UTF-16"),
       .field = field(options, &RecordOptions::encoding),
       .placeholder = "NAME",
       .suggestions = {"", "windows-1252", "windows-1250", "windows-1251", "gb18030", "cp932"}},
      {.name = "date-order",
       .label = N_("Date order"),
       .help = N_(
           "Whether the table's dates have the day or the month first, where none of them tells"),
       .field = field(options, &RecordOptions::date_order),
       .choices = {{"auto", N_("As the column shows")},
                   {"dmy", N_("Day first")},
                   {"mdy", N_("Month first")}}},
      {.name = "unknown",
       .label = N_("Unknown"),
       .help = N_("What the table writes where it does not know, beside NULL, N/A, unknown and the "
                  "like. Part several with semicolons"),
       .field = field(options, &RecordOptions::unknown),
       .placeholder = "TEXT",
       .repeats = true}};
  // None is remembered: a filter that is left over from another case would hide people.
  for (Option& option : table) {
    option.tier = Tier::kOwn;
    option.lifetime = Lifetime::kOneRun;
  }
  return table;
}

std::string matcher_name(MatcherKind kind) {
  IndexOptions options{.matcher = kind};
  return value_text(find_option(option_table(options), "matcher").value());
}

std::string flags_of(const IndexOptions& options) {
  return "--matcher " + matcher_name(options.matcher) + (options.aligned ? " --aligned" : "");
}

std::string flags_of(const SearchOptions& options) {
  SearchOptions second_look{.eyes = {}, .more_like = options.more_like, .reject = options.reject};
  const std::string photos = options_text(option_table(second_look));
  return "--top " + std::to_string(options.top) + (options.aligned ? " --aligned" : "") +
         (options.eyes ? " --eyes " + eyes_text(options.eyes) : "") +
         (options.ignore.empty()
              ? ""
              : " --ignore " + joined(split(options.ignore, ",; "), ",", std::identity())) +
         (options.combine ? " --combine" : "") + (photos.empty() ? "" : " " + photos);
}

std::string flags_of(RecordOptions options) { return options_text(option_table(options)); }

}  // namespace facesketch
