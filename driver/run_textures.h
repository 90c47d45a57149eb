#pragma once

#include "driver/run_values.h"
#include "ir/run/textures.h"

/// The "textures" and "samplers" of `refract run`, which are described in WebGPU's words.
namespace refract {

// Each reader is false if it reported an error.

/// Fills all but the bytes.
bool read_texture(ir::Module& module, const JsonValue& json, const ir::Resource& resource,
                  ir::Texture& texture);
bool read_texels(ir::Module& module, ir::Memory& memory, const JsonValue& json, const ir::Texture& texture);
bool read_sampler(ir::Module& module, const JsonValue& json, ir::Sampler& sampler);

void write_texels(ir::Module& module, ir::Memory& memory, Json& json, const ir::Texture& texture);

}  // namespace refract
