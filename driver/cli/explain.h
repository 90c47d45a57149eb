#pragma once

#include "support/base.h"

namespace refract {

/// `refract explain CODE`: prints that code's section of docs/diagnostics.md. False if it has none.
bool explain(string_view code);

}  // namespace refract
