// Legal code that is probably not what was meant.
#define CHECK(value) value == 2
#define NONE 0

void forget(out float x, out float y) { y = 1; }  // warning: the output 'x' is never given a value [parameter-usage]

[numthreads(1, 1, 1)]
void main(uint n : SV_GroupIndex) {
  int whole = 2.5;  // warning: 2.5 loses its fraction as a 'int' [literal-conversion]
  n /= 0;  // warning: [division-by-zero]
  if (n = 1) {}  // warning: [parentheses]
  n == 2;  // warning: the result of '==' is not used [unused-comparison]
  if (n > 3);  // warning: [empty-body]
  [unrol] for (int i = 0; i < 2; ++i) {}  // warning: did you mean 'unroll'? [unknown-attributes]

  whole = 2.0 + (int)2.5;
  whole = 2.0;
  if (NONE > 0) n /= NONE;
  if ((n = 1)) {}
  CHECK(n);
  [UNROLL] [loop] [fastopt] for (int j = 0; j < 2; ++j) {}
}
