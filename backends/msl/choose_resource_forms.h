#pragma once

#include "ir/ir.h"
#include "ir/resource.h"

/// Which of Metal's kinds of argument can stand for a resource, given what the shader does with it.
namespace refract::msl {

/// Runs `legalize_resources`, keeping the arrays that Metal can index: those of samplers and read-only
/// textures, and any other that has a variable index and whose elements need no more than one argument each.
void legalize_resource_arrays(ir::Module& module);

/// Runs `textures_to_buffers` on those that `can_be_texture` refuses.
void keep_textures_in_buffers(ir::Module& module);

/// Whether Metal lets a shader use a writable texture in this way.
bool can_be_texture(const ir::Module& module, const ir::Resource& resource, ir::TextureUse use);

/// Whether every access must be an atomic, which is all that threadgroups share before Metal 3.2.
bool is_shared_by_atomics(const ir::Module& module, const ir::Resource& resource, const ir::TextureUse& use);

}  // namespace refract::msl
