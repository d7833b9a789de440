// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/photo/photo_options.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <algorithm>

namespace facesketch {
namespace {

Option described(const char* name, const char* label, const char* help, OptionalColour& colour,
                 std::vector<const char*> swatches) {
  Option option = colour_option(name, label, help, colour, Tier::kMain);
  option.suggestions = std::move(swatches);
  option.needs_colour = true;
  // A description belongs to one drawing, and must not pass to the next case.
  option.lifetime = Lifetime::kOnePicture;
  return option;
}

// Its numbers count through the swatches.
Option skin_option(OptionalColour& skin) {
  Option option = described(
      "skin", N_("Skin"),
      N_("The colour of the cheeks, or a number from 1 for the palest to 10 for the darkest"), skin,
      {"#eed0be", "#e6c0a8", "#dcb092", "#ce9e7c", "#bc8a68", "#a57452", "#8c5e40", "#704832",
       "#543628", "#3c2820"});
  option.placeholder = "1..10|COLOUR";
  option.field.set = [&skin, swatches = option.suggestions](const OptionValue& value) {
    std::string text = std::get<std::string>(value);
    if (!text.empty() && g_ascii_isdigit(text[0])) {
      int number = 1;
      Option{"skin", "", "", field(number, 1), {1, 10}}.set_text(text);
      text = swatches.at(number - 1);
    }
    skin = parse_colour(text, "skin");
  };
  return option;
}

// Witnesses' words, which CSS lacks or uses for far brighter colours.
Option with_words(Option option, const std::vector<std::string>& words) {
  option.field.set = [set = option.field.set, words,
                      swatches = option.suggestions](const OptionValue& value) {
    std::string word = folded(std::get<std::string>(value));
    if (word == "blonde") word = "blond";
    if (word == "gray") word = "grey";
    const auto found = std::ranges::find(words, word);
    set(found == words.end() ? value
                             : OptionValue(std::string(swatches.at(found - words.begin()))));
  };
  return option;
}

Option hair_option(const char* name, const char* label, const char* help, OptionalColour& colour) {
  return with_words(
      described(name, label, help, colour,
                {"#1c1816", "#4e3626", "#6e3622", "#a2542a", "#b89c72", "#94928e", "#dcd9d2"}),
      {"black", "brown", "auburn", "red", "blond", "grey", "white"});
}

Option folded_away(Option option) {
  option.tier = Tier::kMore;
  return option;
}

Option case_option(std::string& name) {
  constexpr int kLongest = 80;  // characters, which the caption can still show legibly
  Option option{.name = "case",
                .label = N_("Case"),
                .help = N_("The case’s name or number, which is shown in the caption"),
                .field = field(name),
                .placeholder = "TEXT",
                .tier = Tier::kMore,
                .lifetime = Lifetime::kOnePicture};
  option.field.set = [&name](const OptionValue& value) {
    const auto& text = std::get<std::string>(value);
    if (g_utf8_strlen(printable(text).c_str(), -1) > kLongest) {
      throw Error(Fault::kUsage,
                  format(_("The caption has room for a case of at most %d characters."), kLongest));
    }
    name = text;
  };
  return option;
}

}  // namespace

OptionTable option_table(PhotoOptions& options) {
  return {
      {.name = "colour",
       .label = N_("_In colour"),
       .help = N_("Use colour. A drawing does not say what colour anyone is, so what is not "
                  "described gets a middling one"),
       .field = field(options, &PhotoOptions::colour),
       .needs_colour = true},
      skin_option(options.skin),
      hair_option("hair", N_("Hair"),
                  N_("The colour of the hair, or black, brown, auburn, red, blond, grey or white"),
                  options.hair),
      folded_away(hair_option(
          "beard-colour", N_("Beard"),
          N_("The colour of a beard or moustache that is drawn, if it is not the hair’s"),
          options.beard)),
      with_words(
          described("eye-colour", N_("Eye colour"),
                    N_("The colour of the irises, or black, brown, hazel, green, blue or grey"),
                    options.eyes,
                    {"#241812", "#4c2e1c", "#70582e", "#586c48", "#5c748c", "#727c82"}),
          {"black", "brown", "hazel", "green", "blue", "grey"}),
      folded_away(described("clothes-colour", N_("Clothes"),
                            N_("The colour of the clothes, and of a hat or a hood"),
                            options.clothes,
                            {"#222224", "#787c82", "#e4e4e2", "#283454", "#486c9c", "#44583c",
                             "#942c2c", "#64482f"})),
      {.name = "age",
       .label = N_("Age"),
       .help = N_("In years, which the skin then shows; 0 is unknown"),
       .field = field(options, &PhotoOptions::age),
       .valid = {1, 120},
       .lifetime = Lifetime::kOnePicture},
      {.name = "sex",
       .label = N_("Sex"),
       .help = N_("Changes the skin's texture a little, and no shape"),
       .field = field(options, &PhotoOptions::sex),
       .choices = {{"unknown", N_("Unknown")}, {"female", N_("Female")}, {"male", N_("Male")}},
       .lifetime = Lifetime::kOnePicture},
      {.name = "caption",
       .label = N_("Caption"),
       .help = N_("Add a line that says that this is a synthetic image made from a drawing"),
       .field = field(options, &PhotoOptions::caption)},
      case_option(options.case_name),
  };
}

}  // namespace facesketch
