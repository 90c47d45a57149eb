[[vk::binding(0)]] cbuffer Job {
  uint size;
};
