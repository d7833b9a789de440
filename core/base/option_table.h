// SPDX-License-Identifier: GPL-3.0-or-later
// The options of conversion and training, each declared once. A table is tied to the struct that it
// was made from: setting an option sets that struct's field.
#pragma once

#include "core/base/option.h"
#include "core/base/options.h"

namespace facesketch {

OptionTable option_table(ConvertOptions& options);
OptionTable option_table(TrainOptions& options);

// Without the options that have no effect in this direction.
OptionTable option_table(ConvertOptions& options, Direction direction);

// The argument of set_threads.
OptionTable threads_table(int& threads);

// The argument of OutputGuard.
Option force_option(bool& force);

// Throw Fault::kUsage, naming the option, the value and the rule.
void validate(ConvertOptions options);
void validate(TrainOptions options);

// Eye centres as "X1,Y1,X2,Y2"; no eyes are the empty text.
Field eyes_field(std::optional<Eyes>& eyes);
std::string eyes_text(const std::optional<Eyes>& eyes);
std::optional<Eyes> parse_eyes(const std::string& text);

}  // namespace facesketch
