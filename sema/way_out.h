#pragma once

#include "support/base.h"

namespace refract::sema {

/// What to do instead of a built-in that no target has, given any text that names it. May be empty.
string_view way_out(string_view refused);

}  // namespace refract::sema
