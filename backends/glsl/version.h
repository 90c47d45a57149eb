#pragma once

#include "support/base.h"

namespace refract::glsl {

enum class Version : u8 { Es300, Es310, V330, V450 };

constexpr bool is_es(Version version) { return version <= Version::Es310; }

/// Whether it has compute shaders, storage blocks, images and the integer built-ins that came with them.
constexpr bool has_compute(Version version) { return version == Version::Es310 || version == Version::V450; }

/// The version of the same family that `has_compute`.
constexpr Version with_compute(Version version) { return is_es(version) ? Version::Es310 : Version::V450; }

/// As `--target` spells it.
constexpr string_view target_name(Version version) {
  constexpr string_view kNames[] = {"glsl-es300", "glsl-es310", "glsl-330", "glsl-450"};
  return kNames[static_cast<u8>(version)];
}

/// As `#version` spells it.
constexpr string_view directive_name(Version version) {
  constexpr string_view kNames[] = {"300 es", "310 es", "330", "450"};
  return kNames[static_cast<u8>(version)];
}

}  // namespace refract::glsl
