namespace Near {
static const int kRange = 1;  // note: it could be this
static const int kShared = 2;
typedef int Count;
int twice(int x) { return x * 2; }
}
namespace Far {
static const int kRange = 100;  // note: or this
using Near::kShared;
typedef int Count;
float twice(float x) { return x * 2; }
}
using namespace Near;
using namespace Far;

int agreed(Count x) { return twice(x) + kShared + Far::kRange; }
int hidden(int kRange) { return kRange; }
int disputed() { return kRange; }  // error: [ambiguous-name]
