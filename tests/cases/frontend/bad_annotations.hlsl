Texture2D a : register(tx);  // error: [malformed-register]
Texture2D b : register(t0, t1);  // error: [malformed-register]
Texture2D c : register(t4294967296);  // error: [malformed-register]
Texture2D d : register(t0) : register(t1);  // error: [conflicting-register]
Texture2D e : regster(t0);  // error: expected 'register' or 'packoffset'
cbuffer Block {
  float f : packoffset(c0.q);  // error: [malformed-packoffset]
  float g : packoffset(b1);  // error: [malformed-packoffset]
  float h : packoffset(c1) : packoffset(c2);  // warning: [packoffset-overridden]
}
