[[vk::constant_id(3)]] const int Steps = 1;
[[vk::constant_id(3)]] const float Scale = 1;  // error: 'Scale' shares constant id 3 with 'Steps', whose type or default differs [constant-id-clash]
RWStructuredBuffer<float> Out;

[numthreads(1, 1, 1)]
void main() {
  Out[0] = Steps * Scale;
}
