float depth(float2 uv) { return uv.z; }
