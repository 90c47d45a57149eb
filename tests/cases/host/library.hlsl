// flags: -T lib_6_3
// targets: wgsl
// variant: -O2 --minify
// wgsl contains: fn brighten(
// wgsl lacks: @fragment
// reflection entryPoints.0: {"stage": "library", "bindings": [{"name": "Look"}]}
// reflection entryPoints.0.wgsl.exports: [{"name": "brighten"}, {"name": "filter", "spelling": "filter_"}]
cbuffer Look { float exposure; };

float helper(float x) { return x * exposure; }
float unused(float x) { return x; }

export float3 brighten(float3 color) { return color * helper(2); }
export void filter(inout float value) { value = saturate(value); }
