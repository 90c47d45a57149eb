// Usage: node bench/kernels.mjs
// Runs Refract's WGSL for each kernel in bench/kernels beside WGSL written directly for the same job, on Dawn.
import assert from 'node:assert/strict';
import { readProjectFile, refract } from '../tests/harness/compiler.mjs';
import { openDawn, vulkanDriver } from '../tests/targets/webgpu/driver.mjs';

/** @type {Record<string, { size: number, groups: [number, number] }>} */
const kernels = {
  matrix_multiply: { size: 256, groups: [32, 32] },
  prefix_sum: { size: 1 << 19, groups: [2048, 1] },
  blur: { size: 512, groups: [64, 64] },
  histogram: { size: 1 << 20, groups: [4096, 1] },
  particles: { size: 1 << 19, groups: [8192, 1] },
  shading: { size: 1 << 18, groups: [4096, 1] },
};
const bytes = 16 << 20;
const rounds = 25;

process.env.VK_ICD_FILENAMES = vulkanDriver();
// Exported so that it is never collected, which would take the device with it.
export const gpu = openDawn();
const adapter = await gpu.requestAdapter();
assert.ok(adapter, 'WebGPU has no adapter');
const device = await adapter.requestDevice();

/** @param {number} usage @param {Float32Array<ArrayBuffer> | Uint32Array<ArrayBuffer>} [data] */
function makeBuffer(usage, data) {
  const buffer = device.createBuffer({
    size: data?.byteLength ?? bytes,
    usage: usage | GPUBufferUsage.COPY_DST,
  });
  if (data) device.queue.writeBuffer(buffer, 0, data);
  return buffer;
}

const input = makeBuffer(
  GPUBufferUsage.STORAGE,
  new Float32Array(bytes / 4).map((_, i) => (Math.imul(i, 2654435761) >>> 8) / 2 ** 24),
);

/** @param {(encoder: GPUCommandEncoder) => void} record */
async function submit(record) {
  const encoder = device.createCommandEncoder();
  record(encoder);
  device.queue.submit([encoder.finish()]);
  await device.queue.onSubmittedWorkDone();
}

/** @param {string} code @param {{ size: number, groups: [number, number] }} kernel */
function prepare(code, { size, groups }) {
  const pipeline = device.createComputePipeline({
    layout: 'auto',
    compute: { module: device.createShaderModule({ code }) },
  });
  const output = makeBuffer(GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC);
  const buffers = [makeBuffer(GPUBufferUsage.UNIFORM, new Uint32Array([size, 0, 0, 0])), input, output];
  const group = device.createBindGroup({
    layout: pipeline.getBindGroupLayout(0),
    entries: buffers.map((buffer, binding) => ({ binding, resource: { buffer } })),
  });
  const run = () =>
    submit((encoder) => {
      const pass = encoder.beginComputePass();
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, group);
      pass.dispatchWorkgroups(...groups);
      pass.end();
    });
  let copies = 0;
  // The comment defeats Dawn's cache of modules.
  const parse = async () => device.createShaderModule({ code: `${code}// ${copies++}` });
  return { run, parse, output };
}

/** @param {GPUBuffer} buffer */
async function read(buffer) {
  const copy = makeBuffer(GPUBufferUsage.MAP_READ);
  await submit((encoder) => encoder.copyBufferToBuffer(buffer, 0, copy, 0, bytes));
  await copy.mapAsync(GPUMapMode.READ);
  return new Float32Array(copy.getMappedRange().slice(0));
}

/** The least time of each, taking turns so that noise falls on all alike. @param {(() => Promise<unknown>)[]} actions */
async function race(actions) {
  const least = actions.map(() => Infinity);
  for (let round = 0; round < rounds; round++) {
    for (const [i, action] of actions.entries()) {
      const start = performance.now();
      await action();
      least[i] = Math.min(least[i], performance.now() - start);
    }
  }
  return least;
}

console.log(
  `Generated WGSL against WGSL written directly, on ${adapter.info.description} (targets: 1.10x, 1.03x unchecked, 1.20x in Tint)`,
);
for (const [name, kernel] of Object.entries(kernels)) {
  const generated = [[], ['--bounds', 'unchecked']].map(
    (flags) => refract(['-T', 'cs_6_0', `bench/kernels/${name}.hlsl`, ...flags]).stdout,
  );
  const versions = [readProjectFile(`bench/kernels/${name}.wgsl`), ...generated].map((code) =>
    prepare(code, kernel),
  );
  const [direct, checked, unchecked] = await race(versions.map(({ run }) => run));
  const parsing = await race(versions.map(({ parse }) => parse));
  const [expected, ...results] = await Promise.all(versions.map(({ output }) => read(output)));
  assert.ok(
    expected.some((value) => value !== 0),
    `${name} wrote nothing`,
  );
  for (const result of results) {
    assert.ok(
      expected.every((value, i) => Math.abs(value - result[i]) <= 1e-3 * Math.abs(value)),
      `${name} gives other values`,
    );
  }
  console.log(
    `  ${name.padEnd(16)} ${direct.toFixed(1).padStart(6)} ms: ${(checked / direct).toFixed(2)}x, ` +
      `${(unchecked / direct).toFixed(2)}x unchecked, ${(parsing[1] / parsing[0]).toFixed(2)}x in Tint`,
  );
}
device.destroy();
// Dawn keeps the event loop alive.
process.exit(0);
