#pragma once

#include "support/base.h"

namespace refract::ir {

enum class BufferLayout : u8 { Direct3D, Vulkan, OpenGL, Scalar };

/// `-fvk-b-shift amount space` and its kin.
struct RegisterShift {
  char register_class = 0;
  u32 amount = 0;
  u32 space = 0;
  bool is_for_all_spaces = false;
};

struct ArraySize {
  string_view name;
  u32 length = 0;
};

struct ImageFormat {
  string_view name;
  string_view format;
};

/// What OpenGL draws to. A window's rows run upwards, and Direct3D's textures' downwards.
enum class GlSurface : u8 { Either, Canvas, Texture };

/// The flags that passes read.
struct Options {
  u8 optimization = 1;
  BufferLayout layout = BufferLayout::Direct3D;
  bool checks_bounds = true;
  bool inverts_y = false;
  bool subtracts_draw_bases = false;
  bool has_loose_uniforms = false;
  GlSurface gl_surface = GlSurface::Either;
  u8 msl_version = 24;  // In tenths.
  bool has_line_directives = false;
  bool is_ieee_strict = false;
  bool has_single_lane_waves = false;
  List<RegisterShift> shifts;
  bool has_globals_binding = false;
  u32 globals_binding = 0;
  u32 globals_set = 0;
  List<ArraySize> array_sizes;
  List<string_view> layered_arrays;
  List<string_view> shader_samplers;
  bool keeps_unused_resources = false;
  bool minifies = false;
  List<ImageFormat> image_formats;

  /// From `--array-size`; zero if it does not name the resource.
  u32 given_length(string_view name) const {
    u32 length = 0;
    for (const ArraySize& size : array_sizes) {
      if (size.name == name) length = size.length;
    }
    return length;
  }
};

}  // namespace refract::ir
