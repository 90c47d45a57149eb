#pragma once

#include "driver/translation.h"
#include "support/sources.h"

namespace refract {

/// What `--dump trace` prints, for the playground: as JSON, the IR after each pass and then the code, with
/// the line of `path` that each of their lines came from.
string_view trace(Sources& sources, string_view path, Target target, Lowering lower);

}  // namespace refract
