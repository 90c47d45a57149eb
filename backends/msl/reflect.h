#pragma once

#include "backends/common/reflector.h"

namespace refract::msl {

/// `names` has the printed name of each of `Module::entries`.
Reflector* make_reflector(ir::Module& module, List<Name> names);

}  // namespace refract::msl
