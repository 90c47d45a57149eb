// Each mistake gets one error, and parsing goes on.
struct Light {
  float3 color  // error: expected ';' after 'color' [syntax]
};

struct Fog {
  float density;
}  // error: expected ';' after '}'

float4 tint;

struct Sun {
  float3 direction;
}  // error: expected ';' after '}'

static const float kScale = 2;

float statements(float x) {
  float y = x * ;  // error: expected an expression before ';'
  y = min(x, y;  // error: expected ')' before ';'
  if (x > 0 {  // error: expected ')' before '{'
    y = 1;
  } else {
    y = 2;
  }
  for (int i = 0; i < 4 i++) y += i;  // error: expected ';' before 'i'
  float pair[2] = {1 2}, other;  // error: expected '}' before '2'
  y = pair[0;  // error: expected ']' before ';'
  y = x ? 1;  // error: expected ':' before ';'
  y = float;  // error: 'float' is a type, not a value
  do y++; until (y > 3);  // error: expected 'while' before 'until'
  else y = 0;
  float for = 1;  // error: expected a name before 'for'
  return y  // error: expected ';' after 'y'
}

float two names;  // error: expected ';' before 'names'
void reference(float& x) {}  // error: HLSL has no pointers or references
void unnamed(Missing) {}  // error: 'Missing' is not a type
template <typename... Types> void many();  // error: HLSL has no variadic templates
}  // error: expected a declaration before '}'

void unclosed() {  // note: to match this '{'
  return;  // error: expected '}' at the end of the file
