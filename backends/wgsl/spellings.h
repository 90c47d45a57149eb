#pragma once

#include "backends/common/namer.h"
#include "ir/ir.h"

namespace refract::wgsl {

/// As `backend::Spellings` describes.
string_view spelling_of(const ir::Inst* inst);

backend::NamingRules naming_rules();

}  // namespace refract::wgsl
