struct Ray {
  float3 origin;
};
float trace(Ray ray) { return 0; }                // note: this one needs 'Ray' for argument 1
float trace(float3 from, float3 to) { return 0; }  // note: this one has 2 parameters
float mix(int a, float b) { return 0; }
float mix(float a, int b) { return 1; }

void calls(float x) {
  trace(x);   // error: no 'trace' takes (float) [no-matching-function]
  mix(x, x);  // error: [ambiguous-call]
}
