#pragma once

#include "backends/common/namer.h"
#include "ir/ir.h"

namespace refract::msl {

backend::NamingRules naming_rules();

string_view scalar_name(ir::Scalar scalar);

/// As `backend::Spellings` asks.
string_view spelling_of(const ir::Module& module, const ir::Inst* inst);

/// The type of a texture or sampler global, or of each in an array: `texture2d<float, access::write>`.
void append_handle_type(Text& out, const ir::Module& module, const ir::Global& global);

}  // namespace refract::msl
