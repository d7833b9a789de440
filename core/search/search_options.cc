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
  };
}

// None is remembered: a filter that is left over from another case would hide people.
OptionTable option_table(RecordOptions& options) {
  return {{.name = "records",
           .label = N_("Records"),
           .help = N_(
               "A table about the photos, as CSV. Its column “file” holds each one's name or path"),
           .field = field(options, &RecordOptions::records),
           .placeholder = "FILE.csv",
           .tier = Tier::kMore,
           .lifetime = Lifetime::kOneRun,
           .text = TextKind::kTable},
          {.name = "where",
           .label = N_("Where"),
           .help = N_("Keep the photos that have COLUMN=VALUE or COLUMN=LOW..HIGH, and those for "
                      "which it is not known. Part several with semicolons"),
           .field = field(options, &RecordOptions::where),
           .placeholder = "CONDITION",
           .tier = Tier::kMore,
           .lifetime = Lifetime::kOneRun,
           .repeats = true},
          {.name = "person",
           .label = N_("Person"),
           .help = N_("The column that says who is shown. Each person is then listed once, by "
                      "their best photo"),
           .field = field(options, &RecordOptions::person),
           .placeholder = "COLUMN",
           .tier = Tier::kMore,
           .lifetime = Lifetime::kOneRun}};
}

std::string matcher_name(MatcherKind kind) {
  IndexOptions options{.matcher = kind};
  return value_text(find_option(option_table(options), "matcher").value());
}

std::string flags_of(const IndexOptions& options) {
  return "--matcher " + matcher_name(options.matcher) + (options.aligned ? " --aligned" : "");
}

std::string flags_of(const SearchOptions& options) {
  return "--top " + std::to_string(options.top) + (options.aligned ? " --aligned" : "") +
         (options.eyes ? " --eyes " + eyes_text(options.eyes) : "") +
         (options.ignore.empty()
              ? ""
              : " --ignore " + joined(split(options.ignore, ",; "), ",", std::identity())) +
         (options.combine ? " --combine" : "");
}

}  // namespace facesketch
