#pragma once

#include "driver/request.h"
#include "driver/translation.h"
#include "support/json_reader.h"

namespace refract {

/// `refract run`: interprets the entry point or function that `lower` gives, on the buffers and
/// arguments in `input`, and gives any trace and then the results as JSON. docs/run.md has the format.
string_view run_shader(const Request& request, const Sources& sources, const JsonValue& input,
                       Lowering lower);

}  // namespace refract
