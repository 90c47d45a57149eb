// Draws a shader's three vertices on WebGPU and WebGL2, binding its constant buffers from reflection alone.
/** @import { Shader } from '../types/index.js' */
/** @typedef {Shader['reflection']} Json */
/** @typedef {(values: Record<string, number[]>) => void} Draw */

/** The vertex and the pixel entry point. @param {Shader} shader @returns {Json[]} */
function stagesOf({ reflection }) {
  const stages = ['vertex', 'pixel'].map((stage) =>
    reflection.entryPoints.find((/** @type {Json} */ entry) => entry.stage === stage),
  );
  if (!stages.every(Boolean)) throw new Error('Needs a vertex and a pixel shader.');
  const isFed = stages[0].inputs.every((/** @type {Json} */ input) => input.isSystemValue);
  const isConstant = (/** @type {Json} */ slot) =>
    slot.wgsl?.buffer?.type === 'uniform' || slot.glsl?.kind === 'uniform-block';
  if (!isFed || !stages.every(({ bindings }) => bindings.every(isConstant))) {
    throw new Error('Cannot supply vertices, textures or storage.');
  }
  return stages;
}

/** @param {Json[]} stages @returns {Json[]} */
const slotsOf = (stages) => [
  ...new Map(stages.flatMap(({ bindings }) => bindings).map((slot) => [slot.name, slot])).values(),
];

/** A constant buffer's contents: zeros, but for the members that `values` names. @param {Json} slot @param {Record<string, number[]>} values */
function contentsOf({ bufferSize, layout }, values) {
  const floats = new Float32Array(Math.ceil(bufferSize / 16) * 4);
  for (const { name, offset, size } of layout.members) {
    if (Object.hasOwn(values, name)) floats.set(values[name].slice(0, size / 4), offset / 4);
  }
  return floats;
}

/** @type {Promise<GPUDevice | undefined> | undefined} */
let requestedDevice;

/** @param {HTMLCanvasElement} canvas @param {Shader} shader @returns {Promise<Draw>} */
export async function prepareWebGpu(canvas, shader) {
  const stages = stagesOf(shader);
  requestedDevice ??= navigator.gpu?.requestAdapter().then((adapter) => adapter?.requestDevice());
  const device = await requestedDevice;
  const context = canvas.getContext('webgpu');
  if (!device || !context) throw new Error('Not available in this browser.');
  const format = navigator.gpu.getPreferredCanvasFormat();
  context.configure({ device, format });

  const module = device.createShaderModule({ code: shader.code });
  const pipeline = await device.createRenderPipelineAsync({
    layout: 'auto',
    vertex: { module, entryPoint: stages[0].wgsl.name },
    fragment: { module, entryPoint: stages[1].wgsl.name, targets: [{ format }] },
  });
  const usage = GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST;
  const buffers = slotsOf(stages).map((slot) => ({
    slot,
    buffer: device.createBuffer({ size: contentsOf(slot, {}).byteLength, usage }),
  }));
  const groups = [...new Set(buffers.map(({ slot }) => slot.wgsl.group))].map((index) => {
    const entries = buffers
      .filter(({ slot }) => slot.wgsl.group === index)
      .map(({ slot, buffer }) => ({ binding: slot.wgsl.binding, resource: { buffer } }));
    return { index, group: device.createBindGroup({ layout: pipeline.getBindGroupLayout(index), entries }) };
  });

  return (values) => {
    for (const { slot, buffer } of buffers) device.queue.writeBuffer(buffer, 0, contentsOf(slot, values));
    const encoder = device.createCommandEncoder();
    const view = context.getCurrentTexture().createView();
    const pass = encoder.beginRenderPass({ colorAttachments: [{ view, loadOp: 'clear', storeOp: 'store' }] });
    pass.setPipeline(pipeline);
    for (const { index, group } of groups) pass.setBindGroup(index, group);
    pass.draw(3);
    pass.end();
    device.queue.submit([encoder.finish()]);
  };
}

/** @param {HTMLCanvasElement} canvas @param {Shader} shader @returns {Promise<Draw>} */
export async function prepareWebGl2(canvas, shader) {
  const stages = stagesOf(shader);
  const gl = canvas.getContext('webgl2', { alpha: false, antialias: false });
  if (!gl) throw new Error('Not available in this browser.');

  const program = gl.createProgram();
  for (const { name, stage } of stages) {
    const compiled = /** @type {WebGLShader} */ (
      gl.createShader(stage === 'vertex' ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER)
    );
    gl.shaderSource(compiled, shader.entryPoints[name]);
    gl.compileShader(compiled);
    gl.attachShader(program, compiled);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(gl.getProgramInfoLog(program) ?? '');
  const buffers = slotsOf(stages).map((slot) => {
    gl.uniformBlockBinding(program, gl.getUniformBlockIndex(program, slot.glsl.name), slot.glsl.binding);
    return { slot, buffer: gl.createBuffer() };
  });

  return (values) => {
    gl.useProgram(program);
    for (const { name, role } of stages.flatMap(({ glsl }) => glsl.uniforms)) {
      if (role === 'canvas-height') gl.uniform1f(gl.getUniformLocation(program, name), canvas.height);
    }
    for (const { slot, buffer } of buffers) {
      gl.bindBufferBase(gl.UNIFORM_BUFFER, slot.glsl.binding, buffer);
      gl.bufferData(gl.UNIFORM_BUFFER, contentsOf(slot, values), gl.DYNAMIC_DRAW);
    }
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  };
}

/** One canvas and the note beneath it. */
export class Preview {
  /** @type {Draw | undefined} */
  #draw;
  #latest = 0;

  /** @param {HTMLCanvasElement} canvas @param {typeof prepareWebGpu} prepare */
  constructor(canvas, prepare) {
    this.canvas = canvas;
    this.prepare = prepare;
    this.note = /** @type {HTMLOutputElement} */ (canvas.parentElement?.querySelector('output'));
    const frame = (/** @type {number} */ milliseconds) => {
      this.#draw?.({ Time: [milliseconds / 1000], Resolution: [canvas.width, canvas.height] });
      requestAnimationFrame(frame);
    };
    requestAnimationFrame(frame);
  }

  /** @param {() => Shader} compile */
  async update(compile) {
    const turn = ++this.#latest;
    const [outcome] = await Promise.allSettled([(async () => this.prepare(this.canvas, compile()))()]);
    if (turn !== this.#latest) return;
    this.#draw = outcome.status === 'fulfilled' ? outcome.value : undefined;
    this.note.value = outcome.status === 'rejected' ? outcome.reason.message : '';
    this.canvas.classList.toggle('stale', !this.#draw);
  }
}
