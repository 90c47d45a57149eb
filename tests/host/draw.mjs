// A host for `awkward.hlsl` that knows no slot, offset or format: all come from the generated module.
/** @import { Json } from '../harness/types.js' */

const width = 3;
const zeros = (/** @type {number} */ count) => new Array(count).fill(0);
const unlit = { color: zeros(3), is_on: false, basis: zeros(6) };

/** @type {Record<string, unknown[]>} */
const contents = {
  Frame: [
    {
      weights: [0, 2, 3],
      after_array: 4,
      by_columns: [0, 0, 5, 0, 0, 0, 0, 6, 0],
      after_matrix: 7,
      by_rows: [zeros(4), [0, 8, 0, 0]],
      sun: [unlit, { ...unlit, is_on: true, basis: [0, 0, 0, 9, 0, 0] }],
      last: -10,
    },
  ],
  Lights: [unlit, { ...unlit, color: [0, 0, 11], basis: [0, 0, 12, 0, 0, 0] }],
};
const triangle = [
  [-1, 1],
  [3, 1],
  [-1, -3],
].map((corner) => ({ unused: [9, 9, 9], corner, shade: 30 }));

export const expectedPixels = [2, 3, 4, 5, 6, 7, 8, 9, 1, 11, 12, 20];

/** @param {Json} writer @param {unknown[]} values */
function pack({ size, stride = size, write }, values) {
  const view = new DataView(new ArrayBuffer(stride * values.length));
  for (const [i, value] of values.entries()) write(view, i * stride, value);
  return view.buffer;
}

/** @param {Json} shader @param {string} name */
export const bytesOf = (shader, name) => pack(shader.buffers[name], contents[name]);

/** @param {Json} shader */
export async function drawOnWebGpu(shader) {
  const { requiredFeatures, requiredLimits, bindGroupLayouts } = shader.reflection.wgsl;
  const [vertex, pixel] = shader.reflection.entryPoints;
  const adapter = /** @type {GPUAdapter} */ (await navigator.gpu.requestAdapter());
  const device = await adapter.requestDevice({ requiredFeatures, requiredLimits });
  device.pushErrorScope('validation');
  /** @param {ArrayBuffer} bytes @param {number} usage */
  const upload = (bytes, usage) => {
    const buffer = device.createBuffer({ size: bytes.byteLength, usage: usage | GPUBufferUsage.COPY_DST });
    device.queue.writeBuffer(buffer, 0, bytes);
    return buffer;
  };

  const format = 'rgba8unorm';
  const module = device.createShaderModule({ code: shader.code.wgsl });
  /** @type {GPUBindGroupLayout[]} */
  const layouts = bindGroupLayouts.map((/** @type {Json} */ layout) => device.createBindGroupLayout(layout));
  const pipeline = device.createRenderPipeline({
    layout: device.createPipelineLayout({ bindGroupLayouts: layouts }),
    vertex: { module, entryPoint: vertex.wgsl.name, buffers: vertex.wgsl.vertexBuffers },
    fragment: { module, entryPoint: pixel.wgsl.name, targets: [{ format }] },
  });

  const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
  const texture = device.createTexture({ size: [width, 1], format, usage });
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginRenderPass({
    colorAttachments: [{ view: texture.createView(), loadOp: 'clear', storeOp: 'store' }],
  });
  pass.setPipeline(pipeline);
  pass.setVertexBuffer(0, upload(pack(shader.vertices[vertex.name], triangle), GPUBufferUsage.VERTEX));
  for (const [group, layout] of layouts.entries()) {
    const entries = Object.entries(shader.slots)
      .filter(([, slot]) => slot.wgsl.group === group)
      .map(([name, slot]) => ({
        binding: slot.wgsl.binding,
        resource: { buffer: upload(bytesOf(shader, name), GPUBufferUsage.UNIFORM | GPUBufferUsage.STORAGE) },
      }));
    pass.setBindGroup(group, device.createBindGroup({ layout, entries }));
  }
  pass.draw(triangle.length);
  pass.end();
  const buffer = upload(new ArrayBuffer(width * 4), GPUBufferUsage.MAP_READ);
  encoder.copyTextureToBuffer({ texture }, { buffer }, [width, 1]);
  device.queue.submit([encoder.finish()]);
  const error = await device.popErrorScope();
  if (error) throw new Error(error.message);
  await buffer.mapAsync(GPUMapMode.READ);
  return [...new Uint8Array(buffer.getMappedRange())];
}

/** @param {WebGL2RenderingContext} gl @param {WebGLProgram} program @param {Json} slot @param {ArrayBuffer} bytes */
function bindOnWebGl(gl, program, slot, bytes) {
  if (slot.kind === 'uniform-block') {
    gl.uniformBlockBinding(program, gl.getUniformBlockIndex(program, slot.name), slot.binding);
    gl.bindBufferBase(gl.UNIFORM_BUFFER, slot.binding, gl.createBuffer());
    gl.bufferData(gl.UNIFORM_BUFFER, bytes, gl.STATIC_DRAW);
    return;
  }
  // The one data texture stays on the unit that every sampler starts with.
  const words = new Uint32Array(bytes);
  const format = Reflect.get(gl, slot.internalFormat);
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.texImage2D(gl.TEXTURE_2D, 0, format, words.length, 1, 0, gl.RED_INTEGER, gl.UNSIGNED_INT, words);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
}

/** @param {Json} shader */
export function drawOnWebGl(shader) {
  const canvas = new OffscreenCanvas(width, 1);
  const gl = /** @type {WebGL2RenderingContext} */ (canvas.getContext('webgl2', { antialias: false }));
  const program = gl.createProgram();
  for (const { name, glsl } of shader.reflection.entryPoints) {
    const kind = glsl.stage === 'vertex' ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER;
    const stage = /** @type {WebGLShader} */ (gl.createShader(kind));
    gl.shaderSource(stage, shader.code.glsl[name]);
    gl.compileShader(stage);
    gl.attachShader(program, stage);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(`${gl.getProgramInfoLog(program)}`);
  gl.useProgram(program);

  for (const [name, slot] of Object.entries(shader.slots))
    bindOnWebGl(gl, program, slot.glsl, bytesOf(shader, name));
  for (const { glsl } of shader.reflection.entryPoints) {
    for (const { name, role, resource } of glsl.uniforms) {
      const location = gl.getUniformLocation(program, name);
      if (role === 'canvas-height') gl.uniform1f(location, canvas.height);
      if (role === 'byte-length') gl.uniform1ui(location, bytesOf(shader, resource.name).byteLength);
    }
  }

  const [vertex] = shader.reflection.entryPoints;
  const [{ arrayStride, attributes }] = vertex.glsl.vertexBuffers;
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, pack(shader.vertices[vertex.name], triangle), gl.STATIC_DRAW);
  for (const { location, size, type, isInteger, offset } of attributes) {
    gl.enableVertexAttribArray(location);
    if (isInteger) gl.vertexAttribIPointer(location, size, Reflect.get(gl, type), arrayStride, offset);
    else gl.vertexAttribPointer(location, size, Reflect.get(gl, type), false, arrayStride, offset);
  }
  gl.drawArrays(gl.TRIANGLES, 0, triangle.length);
  const pixels = new Uint8Array(width * 4);
  gl.readPixels(0, 0, width, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return [...pixels];
}
