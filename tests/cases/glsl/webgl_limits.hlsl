// targets: glsl-es300 glsl-es310
// flags: -T ps_6_0
struct A { float x; };
struct B { A a; };
struct C { B b; };
struct D { C c; };
struct E { D d; };  // error(glsl-es300): has no structs or arrays of arrays that nest more than 4 deep

float4 main(nointerpolation int i : INDEX) : SV_Target {
  float fits[16383];
  float large[16384];  // error(glsl-es300): has no variables or constants of 64 KiB or more
  E e = (E)0;
  if (i > 0) e.d.c.b.a.x = 1;
  fits[i] = large[i] = e.d.c.b.a.x;
  return fits[0] + large[0];
}
