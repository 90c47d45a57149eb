#pragma once

#include "support/base.h"

namespace refract {

/// `Glsl` is the lowest GLSL ES version that has the module's stages.
enum class Target : u8 { Wgsl, Msl, Glsl, GlslEs300, GlslEs310, Glsl330, Glsl450 };

/// As `--target` spells them.
inline constexpr string_view kTargetNames[] = {"wgsl",       "msl",      "glsl",    "glsl-es300",
                                               "glsl-es310", "glsl-330", "glsl-450"};

constexpr string_view name_of(Target target) { return kTargetNames[static_cast<u8>(target)]; }
constexpr bool is_glsl(Target target) { return target >= Target::Glsl; }

}  // namespace refract
