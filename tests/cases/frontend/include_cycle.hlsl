#include "include_cycle.hlsl"  // error: [include-too-deep]
