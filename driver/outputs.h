#pragma once

#include "driver/request.h"
#include "driver/translation.h"
#include "include/refract.h"

namespace refract {

/// See `refract_output`.
struct Output {
  refract_output_kind kind = REFRACT_OUTPUT_OTHER;
  string_view path;
  string_view text;
  string_view target;
  string_view entry;
};

/// Defines a C array of `bytes`.
void append_byte_array(Text& header, string_view name, string_view bytes);

/// Adds the code, and `-Fh`'s header. Several files are named after `-Fo`'s: `a.wgsl`, `a.VSMain.glsl`.
void add_code_outputs(const Request& request, List<Translation> translations, Vec<Output>& outputs);

/// `--name-map`: for each piece of code, what `--minify` made of its names.
Output name_map(Arena& arena, const Request& request, List<Translation> translations);

/// The depfile: a Make rule that says that the `outputs` that are files need `dependencies`.
/// Of a variant build's it names only the manifest, as a build system cannot foresee the rest.
Output make_rule(Context& context, const Request& request, List<Output> outputs,
                 List<string_view> dependencies);

}  // namespace refract
