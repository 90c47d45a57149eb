// flags: -T lib_6_3
export float4 fetch(Texture2D map) { return map.Load(0); }  // error: [bad-export]
