#pragma once

#include "support/context.h"
#include "support/sources.h"

namespace refract {

/// Replaces each `@file` with the words in that file, which may name further ones.
/// Quotes group words, `#` starts a comment line, and a backslash escapes only `"`, so Windows paths survive.
List<string_view> expand_response_files(Context& context, List<string_view> arguments, FileSystem& files);

}  // namespace refract
