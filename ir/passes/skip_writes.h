#pragma once

#include "ir/builder.h"

/// For passes that keep a discarded pixel from writing.
namespace refract::ir {

/// Whether `inst` writes a buffer or a texture, before or after `lower_buffers`.
bool writes_resource(const Inst* inst);

/// Puts `write` in a branch that runs only while the private bool `flag` is false. `builder` is ahead of it.
void skip_if_set(Builder& builder, Global* flag, Inst* write);

}  // namespace refract::ir
