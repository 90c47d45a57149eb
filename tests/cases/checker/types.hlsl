struct Pair {
  int first, second;
};
struct Later;
namespace Tools {}

vector<float, 5> wide;       // error: [component-count]
vector<Pair, 2> pairs;       // error: 'vector' takes a scalar type and a size [builtin-type-arguments]
Texture2D<float4x4> sheets;  // error: 'Texture2D' takes a scalar or vector type
ConstantBuffer<int> number;  // error: 'ConstantBuffer' takes a struct
unsigned float magnitude;    // error: [bad-type-modifier]
uint16_t small;              // error: [needs-16bit-types]
float none[0];               // error: an array cannot have 0 elements [array-size]
float huge[1 << 30];         // error: [array-size]
static float open[];         // error: [needs-length]
Later later;                 // error: [bad-value-type]
void takes(void nothing) {}  // error: [bad-value-type]
typedef void Nothings[2];    // error: [bad-value-type]
int length;
float sized[length];  // error: [not-constant]
// note@-2: 'static const'
static const uint size = sizeof(Texture2D);  // error: [no-size]

struct Wrong : Later {  // error: [bad-base]
  int given = 1;        // error: [bad-field]
  uint bits : 33;       // error: [bad-bit-field]
  float fraction : 3;   // error: [bad-bit-field]
};
struct Vast {
  float a[1 << 28];
  float b;  // error: [struct-too-large]
};
enum Fraction : float { Half };  // error: [bad-enum-base]
