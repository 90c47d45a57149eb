namespace Lighting {
static const float Ambient = 0.1;
}
struct Surface {
  float roughness;
  static float fallback() { return roughness; }  // error: [needs-object]
  float shine() { return 1 - roughness; }
};
typedef float Real;
int count;
float count;  // error: 'count' is already defined in this scope [redefinition]
// note@-2: the first definition is here
using namespace Surface;  // error: [not-a-namespace]

void names(Surface surface) {
  float brightness = 1;
  float a = brightnes;  // error: 'brightnes' is not declared [undeclared-name]
  // note@any: did you mean 'brightness'?
  float b = Lighting::Ambiant;  // error: 'Lighting::Ambiant' is not declared
  // note@any: did you mean 'Ambient'?
  float c = surface.rougness;  // error: 'rougness' is not a member of 'Surface' [no-such-member]
  float d = names;             // error: [not-a-value]
  float e = Real::zero;        // error: [not-a-scope]
  float f = Surface::shine();  // error: [method-needs-object]
  // An operand that is already in error causes no more.
  float g = (brightnes + 1).x * sin(a);  // error: 'brightnes' is not declared
  struct Local {
    float get() { return brightness; }  // error: [outer-local]
  };
}
