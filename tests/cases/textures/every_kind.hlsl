// Every method gives valid code on every kind of texture.
// flags: -T ps_6_8
// variant: -DTEXTURE=Texture1D -DAXES=1 -DLAYERS=0
// variant: -DTEXTURE=Texture1DArray -DAXES=1 -DLAYERS=1
// variant: -DTEXTURE=Texture2DArray -DAXES=2 -DLAYERS=1
// variant: -DTEXTURE=Texture3D -DAXES=3 -DLAYERS=0
// variant: -DT=half2 -enable-16bit-types
#include "every_method.hlsli"
