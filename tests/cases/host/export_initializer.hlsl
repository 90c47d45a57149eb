// flags: -T lib_6_3
float scale;
static float doubled = scale * 2;  // error: [export-initializer]
export float get() { return doubled; }
