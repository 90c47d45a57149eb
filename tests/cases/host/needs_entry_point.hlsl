// flags: -T lib_6_3
// targets: wgsl
static float nearest = 1.#INF;  // error: [needs-entry-point]
export float approach(float x) { return nearest = min(nearest, x); }
