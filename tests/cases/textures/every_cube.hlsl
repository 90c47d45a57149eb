// Every method gives valid code on cubes and arrays of them.
// flags: -T ps_6_8
// variant: -DTEXTURE=TextureCubeArray -DLAYERS=1
#ifndef TEXTURE
#define TEXTURE TextureCube
#define LAYERS 0
#endif
#define AXES 3
#define CUBE
#include "every_method.hlsli"
