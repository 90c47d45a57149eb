// Usage: node bench/kernels.mjs
// Runs Refract's WGSL for each kernel in bench/kernels beside WGSL written directly for the same job, on Dawn.
import assert from 'node:assert/strict';
import { readProjectFile, refract } from '../tests/harness/compiler.mjs';
import { openDawn, vulkanDriver } from '../tests/targets/webgpu/driver.mjs';
import { median } from './timing.mjs';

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
const rounds = 41;

process.env.VK_ICD_FILENAMES = vulkanDriver();
// One thread of a CPU driver is steadier than several.
process.env.LP_NUM_THREADS = '1';
// Exported so that it is never collected, which would take the device with it.
export const gpu = openDawn(['disable-dawn-features=timestamp_quantization']);
const adapter = await gpu.requestAdapter();
assert.ok(adapter, 'WebGPU has no adapter');
const device = await adapter.requestDevice({ requiredFeatures: ['timestamp-query'] });
const querySet = device.createQuerySet({ type: 'timestamp', count: 2 });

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
  const stamps = makeBuffer(GPUBufferUsage.QUERY_RESOLVE | GPUBufferUsage.COPY_SRC, new Uint32Array(4));
  const run = async () => {
    await submit((encoder) => {
      const pass = encoder.beginComputePass({
        timestampWrites: { querySet, beginningOfPassWriteIndex: 0, endOfPassWriteIndex: 1 },
      });
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, group);
      pass.dispatchWorkgroups(...groups);
      pass.end();
      encoder.resolveQuerySet(querySet, 0, 2, stamps, 0);
    });
    const [start, end] = new BigUint64Array(await read(stamps));
    return Number(end - start) / 1e6;
  };
  let copies = 0;
  const parse = async () => {
    const start = performance.now();
    // The comment defeats Dawn's cache of modules.
    device.createShaderModule({ code: `${code}// ${copies++}` });
    return performance.now() - start;
  };
  return { run, parse, output };
}

/** @param {GPUBuffer} buffer */
async function read(buffer) {
  const copy = device.createBuffer({
    size: buffer.size,
    usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST,
  });
  await submit((encoder) => encoder.copyBufferToBuffer(buffer, 0, copy, 0, buffer.size));
  await copy.mapAsync(GPUMapMode.READ);
  return copy.getMappedRange().slice(0);
}

/** The first action's time, and each other's over it. Medians of turns, so that noise falls on all alike.
 * @param {(() => Promise<number>)[]} actions
 */
async function race(actions) {
  /** @type {number[][]} */
  const turns = [];
  for (let round = 0; round < rounds; round++) {
    /** @type {number[]} */
    const times = [];
    for (const action of actions) times.push(await action());
    turns.push(times.map((time, i) => (i === 0 ? time : time / times[0])));
  }
  return actions.map((_, i) => median(turns.map((turn) => turn[i])));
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
  const [expected, ...results] = await Promise.all(
    versions.map(async ({ output }) => new Float32Array(await read(output))),
  );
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
    `  ${name.padEnd(16)} ${direct.toFixed(1).padStart(6)} ms: ${checked.toFixed(2)}x, ` +
      `${unchecked.toFixed(2)}x unchecked, ${parsing[1].toFixed(2)}x in Tint`,
  );
}
device.destroy();
// Dawn keeps the event loop alive.
process.exit(0);
