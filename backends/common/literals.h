#pragma once

#include "ir/ir.h"

namespace refract::backend {

/// The shortest text that reads back as this finite float, always with a point or an exponent, and
/// never past its type's range. It has no suffix.
void append_float(Text& out, const ir::Constant& value);

/// In hexadecimal if it looks like a mask or a hash's constant. It has no suffix.
void append_integer(Text& out, const ir::Constant& value, bool is_mask);

/// The scalar that fills all of a vector, or null.
ir::Constant* repeated_scalar(ir::Module& module, ir::Constant* vector);

}  // namespace refract::backend
