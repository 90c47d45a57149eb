// flags: --override Count=-3 --override Scale=0.5 --override Enabled=true --override Missing=1
// warning@any: no specialization constant 'Missing'
// wgsl lacks: override
[[vk::constant_id(0)]] const int Count = 1;
[[vk::constant_id(1)]] const float Scale = 1;
[[vk::constant_id(2)]] const bool Enabled = false;
RWStructuredBuffer<float> Out;

[numthreads(1, 1, 1)]
void main() {
  Out[0] = Enabled ? Count * Scale : 0;  // expect Out: f32 -1.5
}
