// targets: wgsl
[shader("vertex")]
void main(uint id : SV_InstanceID,
          [[vk::builtin("PointSize")]] out float size : PSIZE,  // warning: [point-size-ignored]
          out uint layer : SV_RenderTargetArrayIndex) {        // error: [unsupported-system-value]
  size = 4;
  layer = id;
}
