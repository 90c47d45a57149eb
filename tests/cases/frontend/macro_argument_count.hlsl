#define MIX(a, b) ((a) + (b))  // note: 'MIX' is defined here
static float x = MIX(1);  // error: macro 'MIX' takes 2 arguments, but was given 1 [macro-argument-count]
