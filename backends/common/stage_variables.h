#pragma once

#include "ir/stage.h"

/// Steps of legalizing stage variables that targets with entry-point signatures share.
namespace refract::backend {

/// Makes a located bool a `u32` and an integer varying flat, and drops interpolation where it means nothing.
void settle_stage_variable(ir::Module& module, const ir::EntryPoint& entry, ir::Global* global);

/// Marks both sources of a dual-source blend and gives them one type, or marks neither.
void pair_blend_sources(ir::Module& module, const ir::EntryPoint& pixel);

/// Reads the members of a struct of thread ids from the inputs, so that the struct is not built.
void read_members_directly(const ir::EntryPoint& compute);

}  // namespace refract::backend
