struct Counter {
  static const int start = 1;
  int next();
};
const int Counter::start = 2;         // error: [no-such-static]
int Counter::next(int step) { return step; }  // error: [no-such-declaration]

float twice(float x) { return 2 * x; }
float twice(float y) { return y + y; }  // error: [function-redefinition]
int half_of(int x);
float half_of(int x);  // error: [result-differs]

bool operator==(Counter a, Counter b) { return true; }  // error: [bad-operator]

[[vk::constant_id(0)]] const float2 scale = 1;  // error: [bad-specialization-constant]
[[vk::binding(-1)]] Texture2D map;              // error: [attribute-arguments]
_Static_assert(sizeof(float3) == 16, "padded");  // error: static assertion failed: padded [static-assert]

void locals() {
  groupshared int shared_count;  // error: [bad-storage]
  auto list = {1, 2};            // error: [misplaced-list]
  auto unknown;                  // error: [cannot-deduce]
}
