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
  };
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
         (options.eyes ? " --eyes " + eyes_text(options.eyes) : "");
}

}  // namespace facesketch
