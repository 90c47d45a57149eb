#pragma once

#include "driver/outputs.h"

namespace refract {

/// What `axis` is in variant number `variant`. The last axis changes fastest.
string_view variant_value(List<VariantAxis> axes, u32 variant, u32 axis);

/// Makes the files of a variant build from each variant's outputs, in which equal outputs are one object.
List<Output> merge_variant_outputs(Context& context, const Request& request,
                                   List<List<const Output*>> variants);

}  // namespace refract
