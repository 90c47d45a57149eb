[[vk::image_format("r8ui")]] RWBuffer<uint> Bytes;

[numthreads(1, 1, 1)]
void main() {
  InterlockedAdd(Bytes[0], 1);  // error: [atomic-on-packed-format]
}
