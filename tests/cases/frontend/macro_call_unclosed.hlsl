#define ID(a) a
static float x = ID(1;  // error: [unclosed-macro-call]
