#pragma once

#include "driver/request.h"
#include "support/context.h"

namespace refract {

/// Fills `request` from a command line without the program's name. False if it reported an error.
bool parse_arguments(Context& context, List<string_view> arguments, FileSystem& files, Request& request);

/// What `--help` prints.
string_view help_text(Arena& arena);

}  // namespace refract
