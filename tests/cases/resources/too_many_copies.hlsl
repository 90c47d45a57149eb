// Each level passes on one more choice of three, so the last would need 3^9 copies.
// targets: wgsl
// error@any: [too-many-copies]
typedef ByteAddressBuffer B;
B X, Y, Z;
RWByteAddressBuffer Out;

#define PARAMETERS B a, B b, B c, B d, B e, B f, B g, B h, B i
#define SHIFTED a, b, c, d, e, f, g, h
#define LEVEL(name, next) \
  uint name(PARAMETERS) { return next(X, SHIFTED) + next(Y, SHIFTED) + next(Z, SHIFTED); }

uint l0(PARAMETERS) { return a.Load(0); }
LEVEL(l1, l0) LEVEL(l2, l1) LEVEL(l3, l2) LEVEL(l4, l3) LEVEL(l5, l4) LEVEL(l6, l5) LEVEL(l7, l6) LEVEL(l8, l7) LEVEL(l9, l8)

[numthreads(1, 1, 1)]
void main() { Out.Store(0, l9(X, X, X, X, X, X, X, X, X)); }
